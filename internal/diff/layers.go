package diff

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/internal/policy/compare"
)

// version is an agent as it is on one side.
type version struct {
	agent *contract.Contract
	// top is the directory that is compared, or "" for the agent's own.
	top string
}

// rootOf returns where a layer's paths start, in terms that mean the same on both sides.
func (v version) rootOf(layer *contract.Contract) string {
	root := policy.RootOf(v.agent, layer)
	isAbsolute := filepath.IsAbs(cmp.Or(layer.Enforcement.Root, v.agent.Enforcement.Root))
	relative, err := filepath.Rel(cmp.Or(v.top, filepath.Dir(v.agent.Path)), root)
	if err != nil || isAbsolute {
		return filepath.ToSlash(root)
	}
	return filepath.ToSlash(relative)
}

// isInherited is also true of a base that is compared by itself.
func (v version) isInherited(layer *contract.Contract) bool {
	return layer != v.agent || layer.Enforcement.Base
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
	hide          func(string) string
	// crossed keeps what was found between files that are no pair.
	crossed map[crossing][]compare.Change
}

// pair is one file on both sides.
type pair struct{ before, after *contract.Contract }

type crossing struct {
	pair
	field string
}

// pairs matches the parents by their paths, and those that are left by their names.
func (c *comparison) pairs() []pair {
	pairs := []pair{{c.before.agent, c.after.agent}}
	gone, added := slices.Clone(c.before.agent.Ancestors()), slices.Clone(c.after.agent.Ancestors())
	for _, key := range []func(string) string{strings.Clone, path.Base} {
		added = slices.DeleteFunc(added, func(is *contract.Contract) bool {
			at := slices.IndexFunc(gone, func(was *contract.Contract) bool {
				return key(c.before.agent.NameOf(was)) == key(c.after.agent.NameOf(is))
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

func (c *comparison) diffOf(p pair) *compare.Diff {
	d := &compare.Diff{
		Before: p.before, After: p.after,
		BeforeIsInherited: c.before.isInherited(p.before), AfterIsInherited: c.after.isInherited(p.after),
	}
	if p.before != nothing() && p.after != nothing() {
		d.BeforeRoot, d.AfterRoot = c.before.rootOf(p.before), c.after.rootOf(p.after)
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

func (c *comparison) changesIn(p pair) []compare.Change {
	isOwn := p.before == c.before.agent
	d := c.diffOf(p)
	compared := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(fieldsOf())) {
		field := fieldsOf()[name]
		compared[name] = true
		if field.IsSummed && !isOwn {
			continue
		}
		first := len(d.Changes)
		d.Field = name
		field.Compare(d)
		if !field.IsSummed {
			c.weigh(p, field, d.Changes[first:])
		}
	}
	compareProse(d, compared, p.before.Field(""), p.after.Field(""))
	compareBodies(d, c.hide)
	for i := range d.Changes {
		switch {
		case isOwn:
		case p.after == nothing():
			d.Changes[i].File = c.before.agent.NameOf(p.before)
		default:
			d.Changes[i].File = c.after.agent.NameOf(p.after)
		}
	}
	return d.Changes
}

// weigh makes neutral each change whose effect another file undoes, as when a rule moves to a base.
func (c *comparison) weigh(p pair, field policy.Field, changes []compare.Change) {
	for i := range changes {
		change := &changes[i]
		switch change.Direction {
		case compare.Widened:
			for _, other := range c.after.agent.Layers() {
				if other != p.after && !c.repeats(change, pair{p.before, other}, field) {
					change.Direction, change.HeldBy = compare.Neutral, c.after.nameOf(other)
					break
				}
			}
		case compare.Narrowed:
			for _, other := range c.before.agent.Layers() {
				if other != p.before && !c.repeats(change, pair{other, p.after}, field) {
					change.Direction, change.HeldBy = compare.Neutral, c.before.nameOf(other)
					break
				}
			}
		case compare.Review, compare.Neutral:
		}
	}
}

func (v version) nameOf(layer *contract.Contract) string {
	if layer == v.agent {
		return compare.OwnContract
	}
	return v.agent.NameOf(layer)
}

// repeats reports whether a change, or one that could amount to it, is also found between two other files.
func (c *comparison) repeats(change *compare.Change, p pair, field policy.Field) bool {
	if field.IsTerm { // Another file's terms do nothing for this one's rules.
		return true
	}
	for _, name := range field.With {
		if slices.ContainsFunc(c.cross(p, name), func(other compare.Change) bool { return other.Direction == change.Direction }) {
			return true
		}
	}
	return slices.ContainsFunc(c.cross(p, field.Path), func(other compare.Change) bool {
		return other.Direction == change.Direction && (!field.IsItemized || itemOf(&other) == itemOf(change))
	})
}

func (c *comparison) cross(p pair, field string) []compare.Change {
	key := crossing{p, field}
	changes, isKnown := c.crossed[key]
	if !isKnown {
		d := c.diffOf(p)
		d.Field = field
		fieldsOf()[field].Compare(d)
		changes = d.Changes
		c.crossed[key] = changes
	}
	return changes
}

// itemOf returns the entry or the gate that a change is about.
func itemOf(change *compare.Change) string {
	if key, isOfGate := strings.CutPrefix(change.Field, "enforcement.gates."); isOfGate {
		return key[:strings.LastIndexByte(key, '.')]
	}
	return cmp.Or(change.Old, change.New)
}
