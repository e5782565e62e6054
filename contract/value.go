package contract

import (
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/employee/employee/internal/base/strictjson"
)

// Kind is the type of a [Value], by its JSON Schema name.
type Kind string

// The kinds of value.
const (
	Null    Kind = "null"
	Boolean Kind = "boolean"
	Number  Kind = "number"
	String  Kind = "string"
	Array   Kind = "array"
	Object  Kind = "object"
)

// Value is one field of a contract, with aliases and merges resolved. Its
// methods treat nil as a field that is absent.
type Value struct {
	Kind Kind
	// Key is the value's name in its object.
	Key string
	// Text is a string as typed, "true" or "false", or a number with all its digits.
	Text string
	// Items are the elements of an array or the members of an object, in order.
	Items []Value

	parent    *Value
	index     int
	node, key *yaml.Node
}

// Get returns an object's member, or nil.
func (v *Value) Get(key string) *Value {
	if v != nil && v.Kind == Object {
		for i := range v.Items {
			if v.Items[i].Key == key {
				return &v.Items[i]
			}
		}
	}
	return nil
}

// String returns Text.
func (v *Value) String() string {
	if v == nil {
		return ""
	}
	return v.Text
}

// Strings returns the Text of each item.
func (v *Value) Strings() []string {
	if len(v.items()) == 0 {
		return nil
	}
	texts := make([]string, len(v.Items))
	for i := range v.Items {
		texts[i] = v.Items[i].Text
	}
	return texts
}

// Line returns the line that the value or its key starts on.
func (v *Value) Line() int {
	switch {
	case v == nil:
		return 0
	case v.key != nil:
		return v.key.Line
	}
	return v.node.Line
}

// Path returns the field's name, such as "scope.in_scope[0]".
func (v *Value) Path() string {
	switch {
	case v == nil || v.parent == nil:
		return ""
	case v.key == nil:
		return v.parent.Path() + "[" + strconv.Itoa(v.index) + "]"
	case v.parent.parent == nil:
		return v.Key
	}
	return v.parent.Path() + "." + v.Key
}

func (v *Value) items() []Value {
	if v == nil {
		return nil
	}
	return v.Items
}

func (v *Value) find(path string) *Value {
	for v != nil && path != "" {
		if rest, indexed := strings.CutPrefix(path, "["); indexed {
			digits, rest, _ := strings.Cut(rest, "]")
			i, err := strconv.Atoi(digits)
			if err != nil || v.Kind != Array || i < 0 || i >= len(v.Items) {
				return nil
			}
			v, path = &v.Items[i], strings.TrimPrefix(rest, ".")
			continue
		}
		end := strings.IndexAny(path, ".[")
		if end < 0 {
			end = len(path)
		}
		v, path = v.Get(path[:end]), strings.TrimPrefix(path[end:], ".")
	}
	return v
}

// descend follows keys and indexes as far as they lead.
func (v *Value) descend(steps []string) *Value {
	for _, step := range steps {
		next := v.Get(step)
		if v.Kind == Array {
			next = v.find("[" + step + "]")
		}
		if next == nil {
			break
		}
		v = next
	}
	return v
}

// MarshalJSON keeps the order of keys and the digits of numbers.
func (v *Value) MarshalJSON() ([]byte, error) { return v.appendJSON(nil), nil }

func (v *Value) appendJSON(out []byte) []byte {
	switch {
	case v == nil || v.Kind == Null:
		return append(out, "null"...)
	case v.Kind == String:
		return appendQuoted(out, v.Text)
	case v.Kind != Array && v.Kind != Object:
		return append(out, v.Text...)
	}
	brackets := "[]"
	if v.Kind == Object {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i := range v.Items {
		if i > 0 {
			out = append(out, ',')
		}
		if v.Kind == Object {
			out = append(appendQuoted(out, v.Items[i].Key), ':')
		}
		out = v.Items[i].appendJSON(out)
	}
	return append(out, brackets[1])
}

func appendQuoted(out []byte, s string) []byte {
	quoted, _ := strictjson.Marshal(s) // A string always encodes.
	return append(out, quoted...)
}
