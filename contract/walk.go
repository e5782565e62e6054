package contract

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/employee/employee/internal/base/safe"
)

// walker turns parser nodes into Values and checks each against its field.
type walker struct {
	*findings
	aliased map[*yaml.Node]bool
	// incomplete has what lacks a required key. Whether that is a fault is known once all is read.
	incomplete []incompleteValue
}

type incompleteValue struct {
	value *Value
	field *field
}

// walk fills in a value from its node. Under a nil field, anything goes.
func (w *walker) walk(v *Value, f *field) {
	v.node = resolved(v.node)
	if n := v.node; f != nil && n.Style&yaml.TaggedStyle != 0 && !isCoreTag(n.Tag) {
		w.at(v, Error, "syntax", "starts with the tag "+safe.Quote(n.Tag)+", which is not part of its value", "quote this value")
	}
	if f != nil && w.hasBareTag(v.node) {
		w.at(v, Error, "syntax", "starts with !, which YAML takes for a tag and drops", "quote this value")
	}
	switch v.node.Kind {
	case yaml.MappingNode:
		v.Kind = Object
		w.walkMembers(v, f)
	case yaml.SequenceNode:
		v.Kind = Array
		v.Items = make([]Value, len(v.node.Content))
		var items *field
		if f != nil && f.wants() != Object {
			items = f.items.open()
		}
		for i, n := range v.node.Content {
			v.Items[i] = Value{parent: v, index: i, node: n}
			w.walk(&v.Items[i], items)
		}
	default:
		w.readScalar(v, f)
	}
	if f != nil {
		w.conform(v, f)
	}
}

// hasBareTag reports "! x", of which the parser leaves no trace.
func (w *walker) hasBareTag(n *yaml.Node) bool {
	if w.source == nil || n.Kind != yaml.ScalarNode || n.Style&yaml.TaggedStyle != 0 {
		return false
	}
	return strings.HasPrefix(w.source.from(Position{n.Line, n.Column}), "!")
}

func isCoreTag(tag string) bool {
	return slices.Contains([]string{"!!str", "!!int", "!!float", "!!bool", "!!null", "!!map", "!!seq", "!!timestamp"}, tag)
}

func (w *walker) walkMembers(v *Value, f *field) {
	if f.wants() != Object {
		f = nil
	}
	v.Items = make([]Value, 0, len(v.node.Content)/2)
	replaced := w.collect(v, v.node, nil)
	for i := range v.Items {
		member := &v.Items[i]
		child := f.child(member.Key)
		w.walk(member, child)
		if child == nil && f != nil && f.properties != nil {
			w.unknownKey(member, f)
		}
	}
	if f != nil && len(replaced) > 0 && mayHoldRules(f) {
		w.checkReplaced(v, replaced)
	}
}

// collect adds a mapping's members to v: its own, then those that it merges.
// Once a merge has begun, taken holds the keys that v has. It returns the
// merged members that it leaves out for that reason.
func (w *walker) collect(v *Value, mapping *yaml.Node, taken map[string]bool) (replaced []Value) {
	lines := make(map[string]int, len(mapping.Content)/2)
	var merge *Value
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		key := mapping.Content[i]
		name := resolved(key)
		member := Value{Key: name.Value, parent: v, key: key, node: mapping.Content[i+1]}
		firstLine, repeated := lines[member.Key]
		switch {
		case name.Kind != yaml.ScalarNode:
			w.inFile(Position{key.Line, key.Column}, "syntax", "a key must be text", "quote a value that starts with {{")
		case repeated:
			w.atKey(new(member), Error, "duplicate-key", "is already set"+onLine(firstLine), "keep one, with all the entries")
			continue
		case name.Tag == "!!merge":
			merge = new(member)
		case taken[member.Key]:
			replaced = append(replaced, member)
		default:
			v.Items = append(v.Items, member)
			if taken != nil {
				taken[member.Key] = true
			}
		}
		lines[member.Key] = key.Line
	}
	if merge == nil {
		return replaced
	}
	if taken == nil {
		taken = map[string]bool{}
		for key := range lines {
			taken[key] = true
		}
	}
	sources := []*yaml.Node{merge.node}
	if list := resolved(merge.node); list.Kind == yaml.SequenceNode {
		sources = list.Content
	}
	for _, from := range sources {
		from = resolved(from)
		if from.Kind == yaml.MappingNode {
			replaced = append(replaced, w.collect(v, from, taken)...)
		} else {
			w.atKey(merge, Error, "type", "can only merge sets of keys", "")
		}
	}
	return replaced
}

func resolved(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}
