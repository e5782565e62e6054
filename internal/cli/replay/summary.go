package replay

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/cli/logview"
	"github.com/employee/employee/internal/decisionlog"
)

const (
	mostExamples = 3
	// mostTries bounds the work of looking for examples that differ.
	mostTries = 500
	// mostGroups bounds the memory, as a file can name any rules.
	mostGroups = 1000
)

// verdicts are in order of strictness.
var verdicts = []string{decisionlog.Deny, decisionlog.Ask, decisionlog.Watch, decisionlog.Allow}

// Summary counts outcomes, and keeps some examples.
type Summary struct {
	Requests, Changed, Undecidable int

	replay *Replay
	logged int
	groups map[groupKey]*group
}

// groupKey is a change by one entry of one rule, or a reason for doubt.
type groupKey struct{ was, now, rule, matched, doubt string }

type group struct {
	groupKey
	count    int
	why      string
	examples []example
}

type example struct{ place, request string }

// NewSummary returns an empty summary of a replay.
func NewSummary(r *Replay) *Summary { return &Summary{replay: r, groups: map[groupKey]*group{}} }

// Add counts an outcome. A change is counted under each rule that it rests on.
func (s *Summary) Add(o *Outcome) {
	s.Requests++
	if o.Logged != nil {
		s.logged++
	}
	switch {
	case o.Doubt != "":
		s.Undecidable++
		s.count(groupKey{now: undecidable, doubt: o.Doubt}, o)
	case o.Changed():
		s.Changed++
		var counted []groupKey
		for _, reason := range groundsOfChange(o, &o.Now) {
			key := groupKey{was: o.Was(), now: o.Now.Verdict(), rule: reason.Rule, matched: reason.Matched}
			if !slices.Contains(counted, key) {
				counted = append(counted, key)
				s.count(key, o)
			}
		}
	}
}

// groundsOfChange returns the reasons of the stricter decision, which the other lacks.
func groundsOfChange(o *Outcome, now *decisionlog.Decision) []decisionlog.Reason {
	if slices.Index(verdicts, now.Verdict()) < slices.Index(verdicts, o.Was()) {
		return now.Grounds()
	}
	return o.Logged.Grounds()
}

func (s *Summary) count(key groupKey, o *Outcome) {
	g := s.groups[key]
	if g == nil && len(s.groups) == mostGroups {
		return
	}
	if g == nil {
		g = &group{groupKey: key, why: key.doubt}
		s.groups[key] = g
	}
	g.count++
	if len(g.examples) == mostExamples || g.count > mostTries {
		return
	}
	line := s.replay.redacted(o)
	request := logview.Describe(line)
	if !slices.ContainsFunc(g.examples, func(e example) bool { return e.request == request }) {
		g.examples = append(g.examples, example{fmt.Sprintf("%s:%d", filepath.Base(o.File), o.Line), request})
	}
	if g.why != "" {
		return
	}
	grounds := groundsOfChange(o, &line.Decision)
	if at := slices.IndexFunc(grounds, func(r decisionlog.Reason) bool { return r.Rule == key.rule && r.Matched == key.matched }); at >= 0 {
		g.why = grounds[at].Message
	}
}

// Text returns the totals, and then the changes, the most frequent first.
func (s *Summary) Text(screen logview.Screen, notes []string) string {
	var out strings.Builder
	fmt.Fprintln(&out, screen.Paint(console.Bold, s.totals()))
	for _, g := range slices.SortedFunc(maps.Values(s.groups), compareGroups) {
		fmt.Fprintf(&out, "\n%s\n%s\n", s.heading(screen, g), screen.Wrap(g.why, "  "))
		for _, e := range g.examples {
			place := safe.Excerpt(e.place, 200)
			fmt.Fprintf(&out, "    %s  %s\n", screen.Fit(e.request, len(place)+6), screen.Paint(console.Faint, place))
		}
	}
	if len(notes) > 0 {
		fmt.Fprintln(&out)
	}
	for _, note := range notes {
		fmt.Fprintln(&out, screen.Paint(console.Faint, screen.Wrap(note, "")))
	}
	return out.String()
}

func (s *Summary) totals() string {
	if s.Requests == 0 {
		return "No requests to replay."
	}
	what := "changed"
	if s.logged == 0 {
		what = "would be stopped or watched"
	}
	if s.logged == 0 && !slices.ContainsFunc(slices.Collect(maps.Keys(s.groups)), func(k groupKey) bool { return k.now == decisionlog.Watch }) {
		what = "would be stopped"
	}
	totals := fmt.Sprintf("%s replayed: %d %s", english.Count(s.Requests, "request"), s.Changed, what)
	if s.Undecidable > 0 {
		totals += fmt.Sprintf(", %d undecidable", s.Undecidable)
	}
	return totals + "."
}

func (s *Summary) heading(screen logview.Screen, g *group) string {
	if g.doubt != "" {
		return fmt.Sprintf("%d %s", g.count, screen.Paint(console.Bold, undecidable))
	}
	change := screen.Paint(logview.StyleOf(g.now), g.now)
	if s.logged > 0 {
		change = g.was + " → " + change
	}
	return fmt.Sprintf("%d %s: %s", g.count, change, safe.Excerpt(g.rule, 80))
}

func compareGroups(a, b *group) int {
	return cmp.Or(
		cmp.Compare(a.doubt, b.doubt), cmp.Compare(b.count, a.count),
		cmp.Compare(slices.Index(verdicts, a.now), slices.Index(verdicts, b.now)),
		cmp.Compare(a.rule, b.rule), cmp.Compare(a.matched, b.matched), cmp.Compare(a.was, b.was),
	)
}
