package condition

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/exact"
)

// kind is the type of a value, or the set of those that an expression can have.
type kind uint8

const (
	boolean kind = 1 << iota
	number
	text
	list
	object
	// null is JSON's. absent is nil, and what ?. gives for a key that is missing or null.
	null
	absent

	anything = boolean | number | text | list | object | null | absent
)

func (k kind) String() string {
	var names []string
	for i, name := range [...]string{"true or false", "a number", "text", "a list", "an object", "null", "nil"} {
		if k&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

type value struct {
	kind  kind
	truth bool
	// isTool marks the tool's name, which is compared as tool_access compares one.
	isTool bool
	number exact.Number
	// text is also an object's JSON.
	text  string
	items []value
}

func booleanOf(b bool) value        { return value{kind: boolean, truth: b} }
func numberOf(n exact.Number) value { return value{kind: number, number: n} }
func intOf(n int) value             { return numberOf(exact.Int(int64(n))) }
func textOf(s string) value         { return value{kind: text, text: s} }
func listOf(items []value) value    { return value{kind: list, items: items} }

// weight is the work of reading a value, but for its items.
func (v value) weight() int { return len(v.text)/4 + v.number.Size() }

func (r *run) valueOf(json gjson.Result) (value, error) {
	switch {
	case json.Type == gjson.String:
		return textOf(json.Str), nil
	case json.Type == gjson.Number:
		n, err := exact.Parse(json.Raw)
		return numberOf(n), err
	case json.IsBool():
		return booleanOf(json.Type == gjson.True), nil
	case json.IsObject():
		return value{kind: object, text: json.Raw}, nil
	case json.IsArray():
		return r.itemsOf(json, func(_, item gjson.Result) gjson.Result { return item })
	}
	return value{kind: null}, nil
}

// itemsOf makes a list of something from each member of an array or an object.
func (r *run) itemsOf(json gjson.Result, pick func(key, item gjson.Result) gjson.Result) (value, error) {
	var items []value
	for key, member := range json.ForEach {
		if err := r.spend(stepsPerItem + len(member.Raw)/4); err != nil {
			return value{}, err
		}
		item, err := r.valueOf(pick(key, member))
		if err != nil {
			return value{}, err
		}
		items = append(items, item)
	}
	return listOf(items), nil
}

// member looks up a key. One in another case is an error, as the tool may take it for this one.
func (r *run) member(of value, key string) (v value, found bool, err error) {
	if err := r.spend(of.weight()); err != nil {
		return value{}, false, err
	}
	var name, member gjson.Result
	gjson.Result{Type: gjson.JSON, Raw: of.text}.ForEach(func(k, item gjson.Result) bool {
		r.steps += stepsPerNode
		found = strings.EqualFold(k.Str, key)
		name, member = k, item
		return !found
	})
	switch {
	case !found:
		return value{}, false, nil
	case name.Str != key:
		return value{}, false, fmt.Errorf("the key %q is spelt %q", key, name.Str)
	}
	v, err = r.valueOf(member)
	return v, true, err
}

// canCompare is false for two values that cannot have been meant to meet, such as 5 and "5".
func canCompare(a, b kind) bool { return a&b != 0 || (a|b)&absent != 0 }

func (r *run) equal(a, b value) (bool, error) {
	if err := r.spend(stepsPerNode + min(a.weight(), b.weight())); err != nil {
		return false, err
	}
	switch {
	case a.kind != b.kind:
		return (a.kind|b.kind)&^(null|absent) == 0, nil
	case a.isTool:
		return b.isTool || r.request.IsTool(b.text), nil
	case b.isTool:
		return r.request.IsTool(a.text), nil
	case a.kind == number:
		return a.number.Cmp(b.number) == 0, nil
	case a.kind == list || a.kind == object:
		spellingA, err := r.canonical(a)
		if err != nil {
			return false, err
		}
		spellingB, err := r.canonical(b)
		return spellingA == spellingB, err
	}
	return a.truth == b.truth && a.text == b.text, nil
}

// canonical spells equal values alike. An id is the same whether it comes as 5 or as "5".
func (r *run) canonical(v value) (string, error) {
	if err := r.spend(stepsPerItem + 4*v.weight()); err != nil {
		return "", err
	}
	switch v.kind {
	case boolean:
		return strconv.FormatBool(v.truth), nil
	case number:
		return strconv.Quote(v.number.String()), nil
	case text:
		return strconv.Quote(v.text), nil
	case list:
		parts, err := r.canonicalItems(v.items)
		return "[" + strings.Join(parts, ",") + "]", err
	case object:
		return r.canonicalObject(v)
	}
	return "null", nil
}

func (r *run) canonicalItems(items []value) ([]string, error) {
	parts := make([]string, len(items))
	for i, item := range items {
		var err error
		parts[i], err = r.canonical(item)
		if err != nil {
			return nil, err
		}
	}
	return parts, nil
}

func (r *run) canonicalObject(v value) (string, error) {
	var parts []string
	for key, member := range gjson.Parse(v.text).ForEach {
		item, err := r.valueOf(member)
		if err != nil {
			return "", err
		}
		spelling, err := r.canonical(item)
		if err != nil {
			return "", err
		}
		parts = append(parts, strconv.Quote(key.Str)+":"+spelling)
	}
	slices.Sort(parts)
	return "{" + strings.Join(parts, ",") + "}", nil
}
