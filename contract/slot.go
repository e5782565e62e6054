package contract

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/employee/employee/budget"
)

// slot points to a typed field, and converts between it and the document.
type slot interface {
	// fill sets the field from a value, which is not nil but may be faulty.
	fill(f *findings, v *Value)
	// encode returns the field as a file would have it, or nil if it is unset.
	encode() *yaml.Node
}

type textSlot struct{ field *string }

func (s textSlot) fill(_ *findings, v *Value) { *s.field = v.Text }

func (s textSlot) encode() *yaml.Node {
	if *s.field == "" {
		return nil
	}
	return stringNode(*s.field)
}

// trimmedSlot drops the line end that a block of text has.
type trimmedSlot struct{ field *string }

func (s trimmedSlot) fill(_ *findings, v *Value) { *s.field = strings.TrimSpace(v.Text) }

func (s trimmedSlot) encode() *yaml.Node { return textSlot(s).encode() }

type listSlot struct{ field *[]string }

func (s listSlot) fill(_ *findings, v *Value) { *s.field = v.Strings() }

func (s listSlot) encode() *yaml.Node {
	if len(*s.field) == 0 {
		return nil
	}
	return listNode(*s.field)
}

// enabledListSlot is a list that counts only if its section is enabled.
type enabledListSlot struct {
	key   string
	field *[]string
}

func (s enabledListSlot) fill(_ *findings, section *Value) {
	if section.Get("enabled").String() == "true" {
		*s.field = section.Get(s.key).Strings()
	}
}

func (s enabledListSlot) encode() *yaml.Node {
	section := mappingNode()
	addMember(section, "enabled", boolNode(true))
	addMember(section, s.key, listNode(*s.field))
	return section
}

// listsSlot is a list under each of some free keys.
type listsSlot struct{ field *map[string][]string }

func (s listsSlot) fill(_ *findings, v *Value) {
	if len(v.Items) == 0 {
		return
	}
	*s.field = make(map[string][]string, len(v.Items))
	for _, member := range each(v) {
		(*s.field)[member.Key] = member.Strings()
	}
}

func (s listsSlot) encode() *yaml.Node {
	lists := mappingNode()
	for _, key := range slices.Sorted(maps.Keys(*s.field)) {
		addMember(lists, key, listNode((*s.field)[key]))
	}
	return lists
}

type boolSlot struct{ field *bool }

func (s boolSlot) fill(_ *findings, v *Value) { *s.field = v.Text == "true" }

func (s boolSlot) encode() *yaml.Node { return boolNode(*s.field) }

type optionalBoolSlot struct{ field **bool }

func (s optionalBoolSlot) fill(_ *findings, v *Value) { *s.field = new(v.Text == "true") }

func (s optionalBoolSlot) encode() *yaml.Node {
	if *s.field == nil {
		return nil
	}
	return boolNode(**s.field)
}

// choiceSlot is true if the value is one of its choices.
type choiceSlot struct {
	choice string
	field  *bool
}

func (s choiceSlot) fill(_ *findings, v *Value) { *s.field = v.Text == s.choice }

func (s choiceSlot) encode() *yaml.Node {
	if !*s.field {
		return nil
	}
	return stringNode(s.choice)
}

type floatSlot struct{ field *float64 }

func (s floatSlot) fill(_ *findings, v *Value) { *s.field = floatOf(v) }

func (s floatSlot) encode() *yaml.Node { return floatNode(*s.field) }

type optionalFloatSlot struct{ field **float64 }

func (s optionalFloatSlot) fill(_ *findings, v *Value) { *s.field = new(floatOf(v)) }

func (s optionalFloatSlot) encode() *yaml.Node {
	if *s.field == nil {
		return nil
	}
	return floatNode(**s.field)
}

type countSlot struct{ field *int }

func (s countSlot) fill(f *findings, v *Value) { *s.field = countOf(f, v) }

func (s countSlot) encode() *yaml.Node {
	if *s.field == 0 {
		return nil
	}
	return numberNode(strconv.Itoa(*s.field))
}

type secondsSlot struct{ field *time.Duration }

func (s secondsSlot) fill(f *findings, v *Value) {
	*s.field = time.Duration(countOf(f, v)) * time.Second
}

func (s secondsSlot) encode() *yaml.Node {
	if *s.field == 0 {
		return nil
	}
	return numberNode(strconv.FormatFloat(s.field.Seconds(), 'f', -1, 64))
}

// costSlot is an amount whose finest digits round up.
type costSlot struct{ field **budget.Amount }

func (s costSlot) fill(f *findings, v *Value) { *s.field = amountOf(f, v, budget.Parse) }

func (s costSlot) encode() *yaml.Node {
	if *s.field == nil {
		return nil
	}
	return numberNode((*s.field).String())
}

// limitSlot is an amount whose finest digits round down.
type limitSlot struct{ field **budget.Amount }

func (s limitSlot) fill(f *findings, v *Value) { *s.field = amountOf(f, v, budget.ParseLimit) }

func (s limitSlot) encode() *yaml.Node { return costSlot(s).encode() }

type costsSlot struct{ field *[]Cost }

func (s costsSlot) fill(f *findings, v *Value) {
	for _, member := range each(v) {
		if price := amountOf(f, member, budget.Parse); price != nil {
			*s.field = append(*s.field, Cost{Tool: member.Key, Price: *price})
		}
	}
}

func (s costsSlot) encode() *yaml.Node {
	prices := mappingNode()
	for _, cost := range *s.field {
		addMember(prices, cost.Tool, numberNode(cost.Price.String()))
	}
	return prices
}

// amountSlot is a cost that must be there.
type amountSlot struct{ field *budget.Amount }

func (s amountSlot) fill(f *findings, v *Value) {
	if amount := amountOf(f, v, budget.Parse); amount != nil {
		*s.field = *amount
	}
}

func (s amountSlot) encode() *yaml.Node { return numberNode(s.field.String()) }

type pricesSlot struct{ field *[]Price }

func (s pricesSlot) fill(f *findings, v *Value) {
	for _, member := range each(v) {
		price := Price{Model: member.Key}
		fill(f, member, price.bindings())
		*s.field = append(*s.field, price)
	}
}

func (s pricesSlot) encode() *yaml.Node {
	prices := mappingNode()
	for _, price := range *s.field {
		rates := mappingNode()
		for _, b := range price.bindings() {
			addMember(rates, b.path, b.slot.encode())
		}
		addMember(prices, price.Model, rates)
	}
	return prices
}

type startSlot struct{ field **time.Time }

func (s startSlot) fill(_ *findings, v *Value) { *s.field = startOf(v) }

func (s startSlot) encode() *yaml.Node {
	if *s.field == nil {
		return nil
	}
	return stringNode((*s.field).UTC().Format(time.RFC3339Nano))
}

type endSlot struct{ field **time.Time }

func (s endSlot) fill(_ *findings, v *Value) { *s.field = endOf(v) }

func (s endSlot) encode() *yaml.Node {
	if until := *s.field; until != nil && isMidnight(*until) {
		lastDay := until.Add(-day) // A file counts its last day whole.
		return stringNode(lastDay.UTC().Format(time.DateOnly))
	}
	return startSlot(s).encode()
}

type jsonSlot struct{ field *json.RawMessage }

func (s jsonSlot) fill(_ *findings, v *Value) { *s.field = v.appendJSON(nil) }

func (s jsonSlot) encode() *yaml.Node {
	if len(*s.field) == 0 {
		return nil
	}
	return jsonNode(*s.field)
}

// record is a pointer to a struct that has bindings of its own.
type record[T any] interface {
	*T
	bindings() []binding
}

// recordsSlot is a list of structs.
type recordsSlot[T any, P record[T]] struct{ field *[]T }

func (s recordsSlot[T, P]) fill(f *findings, v *Value) {
	if len(v.Items) == 0 {
		return
	}
	*s.field = make([]T, len(v.Items))
	for i, item := range each(v) {
		fill(f, item, P(&(*s.field)[i]).bindings())
	}
}

func (s recordsSlot[T, P]) encode() *yaml.Node {
	if len(*s.field) == 0 {
		return nil
	}
	list := listNode(nil)
	for i := range *s.field {
		item := mappingNode()
		for _, b := range P(&(*s.field)[i]).bindings() {
			addMember(item, b.path, b.slot.encode())
		}
		list.Content = append(list.Content, item)
	}
	return list
}

func amountOf(f *findings, v *Value, parse func(string) (budget.Amount, error)) *budget.Amount {
	if v.Kind != Number {
		return nil
	}
	amount, err := parse(v.Text)
	if err != nil {
		f.at(v, Error, "number", "is above 10^20, the largest amount", "leave a limit out to have none")
	}
	return &amount
}

func floatOf(v *Value) float64 {
	if v.Kind != Number {
		return 0
	}
	number, _ := strconv.ParseFloat(v.Text, 64) // Too large a number gives Inf.
	return number
}

func countOf(f *findings, v *Value) int {
	count := floatOf(v)
	if count > math.MaxInt32 {
		f.at(v, Error, "number", "is above 2147483647, the largest count", "leave a limit out to have none")
		return 0
	}
	return int(count)
}
