package diff

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/entry"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/internal/policy/compare"
)

// version is an agent as it is on one side.
type version struct {
	agent *contract.Contract
	// top is the directory that is compared, or "" for the agent's own.
	top string
}

// placeOf returns a directory in terms that mean the same on both sides.
// The root is the one that names it, or "".
func (v version) placeOf(dir, root string) string {
	top := cmp.Or(v.top, filepath.Dir(v.agent.Path))
	relative, err := filepath.Rel(top, dir)
	if err != nil || filepath.IsAbs(root) {
		return filepath.ToSlash(dir)
	}
	// The root of a linked file has its links resolved, and the top may be below a link too.
	if root != "" && filepath.IsAbs(top) && !filepath.IsLocal(relative) {
		if direct, err := filepath.Rel(paths.Resolve(top), dir); err == nil && strings.Count(direct, "..") < strings.Count(relative, "..") {
			relative = direct
		}
	}
	return filepath.ToSlash(relative)
}

// side is a file as one agent has it.
type side struct {
	layer       *contract.Contract
	isInherited bool
	root, home  string
}

func (v version) sideOf(layer *contract.Contract) side {
	// A base that is compared by itself counts as inherited too.
	s := side{layer: layer, isInherited: layer != v.agent || layer.Enforcement.Base}
	if layer != nothing() {
		s.root = v.placeOf(policy.RootOf(v.agent, layer), cmp.Or(layer.Enforcement.Root, v.agent.Enforcement.Root))
		s.home = v.placeOf(policy.HomeOf(layer), layer.Enforcement.Root)
	}
	return s
}

// nothing stands in for a parent that one side lacks.
var nothing = sync.OnceValue(func() *contract.Contract {
	c, err := contract.Parse([]byte("enforcement: {base: true}"))
	if err != nil {
		panic(err)
	}
	return c
})

// comparison compares an agent file by file. As every layer is asked, the agent has not
// gained by a change to one file if another still holds it to the same.
type comparison struct {
	before, after version
	// paired has every file of either side, the agent's own first.
	paired []pair
	hide   func(string) string
	*memo
}

// memo keeps what was found between two files, as many agents have the same bases.
type memo struct {
	found   map[crossing][]compare.Change
	entries entry.Cache
}

func newMemo() *memo { return &memo{found: map[crossing][]compare.Change{}} }

// pair is one file on both sides.
type pair struct{ before, after *contract.Contract }

type crossing struct {
	before, after side
	field         string
}

// pairs matches the parents by their paths, and those that are left by their content or their names.
func (c *comparison) pairs() []pair {
	pairs := []pair{{c.before.agent, c.after.agent}}
	gone, added := slices.Clone(c.before.agent.Ancestors()), slices.Clone(c.after.agent.Ancestors())
	byName := func(_, layer *contract.Contract) string { return filepath.Base(layer.Path) }
	byContent := func(_, layer *contract.Contract) string { return compare.Canonical(layer.Field("")) }
	for _, key := range []func(agent, layer *contract.Contract) string{(*contract.Contract).NameOf, byContent, byName} {
		added = slices.DeleteFunc(added, func(is *contract.Contract) bool {
			at := slices.IndexFunc(gone, func(was *contract.Contract) bool {
				return key(c.before.agent, was) == key(c.after.agent, is)
			})
			if at >= 0 {
				pairs = append(pairs, pair{gone[at], is})
				gone = slices.Delete(gone, at, at+1)
			}
			return at >= 0
		})
	}
	for _, was := range gone {
		pairs = append(pairs, pair{was, nothing()})
	}
	for _, is := range added {
		pairs = append(pairs, pair{nothing(), is})
	}
	return pairs
}

func (c *comparison) diffOf(before, after side) *compare.Diff {
	d := &compare.Diff{
		Before: before.layer, After: after.layer, BeforeIsInherited: before.isInherited, AfterIsInherited: after.isInherited, Entries: &c.entries,
	}
	if before.layer != nothing() && after.layer != nothing() {
		d.BeforeRoot, d.AfterRoot, d.BeforeHome, d.AfterHome = before.root, after.root, before.home, after.home
	}
	return d
}

// fieldsOf returns every field that has a comparison of its own, by its path.
var fieldsOf = sync.OnceValue(func() map[string]policy.Field {
	fields := map[string]policy.Field{}
	for _, field := range slices.Concat(policy.Fields(nothing(), nothing()), proseGrants) {
		fields[field.Path] = field
	}
	return fields
})

func (c *comparison) changesIn(p pair) (changes []compare.Change) {
	isOwn := p.before == c.before.agent
	comesOrGoes := p.before == nothing() || p.after == nothing()
	before, after := c.before.sideOf(p.before), c.after.sideOf(p.after)
	for _, name := range fieldNames() {
		field := fieldsOf()[name]
		if field.IsSummed && !isOwn || field.IsTerm && field.Rule != "" && comesOrGoes { // Terms come and go with their rules.
			continue
		}
		found := slices.Clone(c.between(before, after, name))
		if field.IsSummed {
			for i := range found {
				c.traceToParent(&found[i])
			}
		} else {
			c.weigh(p, field, found)
		}
		changes = append(changes, found...)
	}
	changes = append(changes, c.between(before, after, prose)...)
	if !isOwn {
		for i := range changes {
			changes[i].File = c.fileOf(p)
		}
	}
	return changes
}

var fieldNames = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(fieldsOf())) })

// prose stands for all that has no comparison of its own.
const prose = ""

// between returns the changes to one field, which must not be changed.
func (c *comparison) between(before, after side, field string) []compare.Change {
	key := crossing{before, after, field}
	if changes, isKnown := c.found[key]; isKnown {
		return changes
	}
	d := c.diffOf(before, after)
	d.Field = field
	if field == prose {
		compareProse(d, before.layer.Field(""), after.layer.Field(""))
		compareBodies(d, c.hide)
	} else {
		fieldsOf()[field].Compare(d)
	}
	c.found[key] = d.Changes
	return d.Changes
}

// weigh makes neutral each change whose effect another file undoes, as when a rule moves to a base.
func (c *comparison) weigh(p pair, field policy.Field, changes []compare.Change) {
	for i := range changes {
		change := &changes[i]
		switch change.Direction {
		case compare.Widened:
			if other := c.holderOf(change, p, field); other != nil {
				change.Direction, change.HeldBy = compare.Neutral, c.after.nameOf(other)
			}
		case compare.Narrowed:
			for _, other := range c.before.agent.Layers() {
				if other == p.before || c.repeats(change, pair{other, p.after}, field) {
					continue
				}
				if !c.isLoosened(other, change, field) { // Else it held the agent, and does no longer.
					change.HeldBy = c.before.nameOf(other)
				}
				change.Direction = compare.Neutral
				break
			}
		case compare.Review, compare.Neutral:
		}
	}
}

// holderOf returns the file that still holds the agent to what a widening lets go, or nil.
func (c *comparison) holderOf(change *compare.Change, p pair, field policy.Field) *contract.Contract {
	for _, other := range c.after.agent.Layers() {
		if other != p.after && !c.repeats(change, pair{p.before, other}, field) {
			return other
		}
	}
	return nil
}

// isLoosened reports whether a file of the old side has widened in what a change is about, with none to make up for it.
func (c *comparison) isLoosened(was *contract.Contract, change *compare.Change, field policy.Field) bool {
	p := c.paired[slices.IndexFunc(c.paired, func(p pair) bool { return p.before == was })]
	for _, name := range append([]string{field.Path}, field.With...) {
		related := fieldsOf()[name]
		for _, other := range c.between(c.before.sideOf(p.before), c.after.sideOf(p.after), name) {
			if other.Direction != compare.Widened || related.IsItemized && itemOf(&other) != itemOf(change) {
				continue
			}
			if c.holderOf(&other, p, related) == nil {
				return true
			}
		}
	}
	return false
}

// traceToParent gives a change to a summed field the values of the parent that caused it, if the agent's own are as they were.
func (c *comparison) traceToParent(change *compare.Change) {
	if change.Old != change.New {
		return
	}
	changed := slices.DeleteFunc(slices.Clone(c.paired[1:]), func(p pair) bool {
		return p.before.Field(change.Field).String() == p.after.Field(change.Field).String()
	})
	if len(changed) != 1 { // No one value is the cause.
		change.Old, change.New = "", ""
		return
	}
	p := changed[0]
	change.File, change.Old, change.New = c.fileOf(p), p.before.Field(change.Field).String(), p.after.Field(change.Field).String()
	switch {
	case change.New == "":
		change.What += ", as this was removed"
	case change.Old == "":
		change.What += ", as this was added"
	}
}

// fileOf names a parent as the new side does, if that has it.
func (c *comparison) fileOf(p pair) string {
	if p.after == nothing() {
		return c.before.agent.NameOf(p.before)
	}
	return c.after.agent.NameOf(p.after)
}

func (v version) nameOf(layer *contract.Contract) string {
	if layer == v.agent {
		return compare.OwnContract
	}
	return v.agent.NameOf(layer)
}

// repeats reports whether a change, or one that could amount to it, is also found between two other files.
func (c *comparison) repeats(change *compare.Change, p pair, field policy.Field) bool {
	isOfGate := strings.HasPrefix(change.Field, "enforcement.gates")
	// Among restrictions there may be an item that admits, such as an alias of a scope entry.
	admits := field.IsItemized && !isOfGate && (change.Direction == compare.Widened) == (change.Old == "")
	if field.IsTerm || admits { // Another file's terms do nothing for this one's rules.
		return true
	}
	before, after := c.before.sideOf(p.before), c.after.sideOf(p.after)
	for _, name := range field.With {
		if slices.ContainsFunc(c.between(before, after, name), func(other compare.Change) bool { return other.Direction == change.Direction }) {
			return true
		}
	}
	return slices.ContainsFunc(c.between(before, after, field.Path), func(other compare.Change) bool {
		return other.Direction == change.Direction && (!field.IsItemized || itemOf(&other) == itemOf(change))
	})
}

// itemOf returns the entry or the gate that a change is about.
func itemOf(change *compare.Change) string {
	if key, isOfGate := strings.CutPrefix(change.Field, "enforcement.gates."); isOfGate {
		return key[:strings.LastIndexByte(key, '.')]
	}
	return cmp.Or(change.Old, change.New)
}
