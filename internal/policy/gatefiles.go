package policy

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/repo"
	"github.com/employee/employee/internal/call/unknown"
	"github.com/employee/employee/internal/policy/prompt"
	"github.com/employee/employee/runtime/gate"
)

// gatedAreas are the gates' paths, anchored in every git work tree of the contract's repository.
type gatedAreas struct {
	otherTrees []string
	// dirs are the spellings of the contract's directory in all the trees.
	dirs  []string
	globs map[*mountedGate]paths.Globs
}

// currentAreas looks for work trees each time, as one may be added at any moment.
func (r *gateRule) currentAreas() *gatedAreas {
	sys := r.options.System
	otherTrees := repo.InOtherTrees(sys, r.layer.dir)
	if known := r.areas.Load(); known != nil && slices.Equal(known.otherTrees, otherTrees) {
		return known
	}
	links := paths.NewResolver(sys)
	areas := &gatedAreas{otherTrees: otherTrees, dirs: links.Spellings(r.layer.dir), globs: map[*mountedGate]paths.Globs{}}
	for _, dir := range otherTrees {
		areas.dirs = append(areas.dirs, links.Spellings(dir)...)
	}
	for _, g := range r.gates {
		areas.globs[g] = paths.NewGlobs(links, areas.dirs, g.Paths)
	}
	r.areas.Store(areas)
	return areas
}

func (r *gateRule) areasNow(remote bool) *gatedAreas {
	if known := r.areas.Load(); known != nil && remote {
		return known
	}
	return r.currentAreas()
}

// areasFor returns the areas once for an evaluation.
func (r *gateRule) areasFor(e *evaluation) *gatedAreas {
	if e.areasOf != r {
		e.areasOf, e.areas = r, r.areasNow(e.request.Remote)
	}
	return e.areas
}

// nameFor returns the name by which a gate reads a file, or "" if it does not.
func (a *gatedAreas) nameFor(g *mountedGate, spellings []string) string {
	for _, spelling := range spellings {
		end := unknown.End(spelling)
		mayHaveSuffix := strings.HasSuffix(end, g.kind.Suffix) || unknown.In(spelling) && strings.HasSuffix(g.kind.Suffix, end)
		if mayHaveSuffix && (len(g.Paths) == 0 || a.globs[g].Match(spelling)) {
			return relativeTo(a.dirs, spelling)
		}
	}
	return ""
}

// maxUnseen bounds the files that a gate says it cannot see.
const maxUnseen = 5

// checkChanges judges each gated file as it would be afterwards, and only on the
// findings that the call adds.
func (r *gateRule) checkChanges(e *evaluation, g *mountedGate) {
	facts := e.facts
	unseen := 0
	for i := range facts.Changes {
		change := &facts.Changes[i]
		if !facts.Effort.Spend(stepsForChange) {
			return
		}
		isSpeltOut := change.Kind != call.Opaque && change.Kind != call.Copy
		if !change.HasContent() || isJudgedLater(facts, i, g) || g.sources.AnyFile && !isSpeltOut {
			continue
		}
		areas, spellings := r.areasFor(e), facts.Links.Spellings(change.Path)
		for _, spelling := range spellings {
			if !facts.Effort.SpendEach(len(spelling), stepsForPhraseByte+areas.globs[g].Steps()) {
				return
			}
		}
		name := areas.nameFor(g, spellings)
		if name == "" {
			continue
		}
		text, hidden := r.readingOf(e, g, i, name)
		if facts.Effort.IsEmpty() { // The text may be incomplete.
			return
		}
		if hidden != "" && !g.sources.AnyFile && unseen < maxUnseen {
			unseen++
			message := prompt.OneLine(g.Why) + " The gate cannot see " + hidden + " " + safe.Line(name)
			e.addFinding(g, Reason{Rule: g.ID, Effect: Ask, Field: g.field, Message: message}, name, "unknown content")
		}
		if text != nil {
			r.run(e, g, *text)
		}
	}
}

// isJudgedLater reports content that the next change only adds lines to.
func isJudgedLater(facts *call.Facts, index int, g *mountedGate) bool {
	change := &facts.Changes[index]
	spelt := change.Kind == call.Write || change.Kind == call.Append
	return spelt && facts.Continued(index) && (g.kind.WholeFile || strings.HasSuffix(change.Content, "\n"))
}

// readingOf returns what a gate can read of one change, and what is hidden from it.
func (r *gateRule) readingOf(e *evaluation, g *mountedGate, index int, name string) (text *reading, hidden string) {
	const content, edit = "what this writes to", "how this edit would leave"
	change := &e.facts.Changes[index]
	// Where the file cannot be had, the new text is all that there is to go by.
	fragment := &reading{place: name, input: gate.Input{Text: change.Fragment(), Path: name, Fragment: true}, unsure: change.Unsure}
	if change.Kind == call.Cell {
		return fragment, ""
	}
	after, err := e.facts.After(index)
	switch {
	case err == nil:
		return &reading{place: name, input: gate.Input{Text: after, Path: name}, before: r.before(e, g, change), unsure: change.Unsure}, ""
	case change.Kind == call.Opaque || change.Kind == call.Copy:
		return nil, content
	case errors.Is(err, fs.ErrNotExist) && change.From == "": // An edit of a missing file will fail.
		return fragment, ""
	}
	return fragment, edit
}

// before returns the text whose findings are not the call's doing.
func (r *gateRule) before(e *evaluation, g *mountedGate, change *call.Change) string {
	path := change.Path
	if change.Moved {
		if r.areasFor(e).nameFor(g, e.facts.Links.Spellings(change.From)) == "" {
			return "" // It moves in from outside the gate, so all of it is new.
		}
		path = change.From
	}
	text, _ := e.facts.OnDisk(path) // Where it cannot be read, every finding counts as new.
	return text
}
