package condition

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/base/exact"
)

// function is one whose arguments are plain values.
type function struct {
	parameters []kind
	// repeats is set if the last parameter may be given any number of times.
	repeats bool
	result  kind
	apply   func(r *run, args []value) (value, error)
}

var functions = sync.OnceValue(func() map[string]function {
	return map[string]function{
		"len":        {[]kind{text | list | object}, false, number, length},
		"lower":      onText(strings.ToLower),
		"upper":      onText(strings.ToUpper),
		"trim":       onText(strings.TrimSpace),
		"trimPrefix": trimming(strings.TrimPrefix),
		"trimSuffix": trimming(strings.TrimSuffix),
		"hasPrefix":  textCheck(strings.HasPrefix),
		"hasSuffix":  textCheck(strings.HasSuffix),
		"split":      {[]kind{text, text}, false, list, split},
		"string":     {[]kind{text | number | boolean}, false, text, asText},
		"float":      {[]kind{text | number}, false, number, asNumber},
		"int":        {[]kind{text | number}, false, number, asWholeNumber},
		"abs":        {[]kind{number}, false, number, absolute},
		"floor":      {[]kind{number}, false, number, rounding(func(rest exact.Number) bool { return rest.Cmp(exact.Number{}) < 0 })},
		"ceil":       {[]kind{number}, false, number, rounding(func(rest exact.Number) bool { return rest.Cmp(exact.Number{}) > 0 })},
		"round":      {[]kind{number}, false, number, rounding(isHalfOrMore)},
		"min":        {[]kind{number | list}, true, number, extreme(-1)},
		"max":        {[]kind{number | list}, true, number, extreme(1)},
		"concat":     {[]kind{list}, true, list, concat},
		"uniq":       {[]kind{list}, false, list, unique},
		"first":      {[]kind{list}, false, anything &^ absent, func(_ *run, args []value) (value, error) { return itemAt(args[0], 0) }},
		"last":       {[]kind{list}, false, anything &^ absent, func(_ *run, args []value) (value, error) { return itemAt(args[0], len(args[0].items)-1) }},
		"keys":       {[]kind{object}, false, list, members(func(key, _ gjson.Result) gjson.Result { return key })},
		"values":     {[]kind{object}, false, list, members(func(_, item gjson.Result) gjson.Result { return item })},
		"now":        {nil, false, number, func(r *run, _ []value) (value, error) { return secondsOf(r.request.Now()), nil }},
		"date":       {[]kind{text}, false, number, date},
		"duration":   {[]kind{text}, false, number, duration},
	}
})

func (c *compiler) call(node ast.Node, name string, arguments []ast.Node) expression {
	if fold, isPredicate := folds[name]; isPredicate {
		return c.overItems(node, fold, arguments)
	}
	if slices.Contains(factFunctions, name) {
		return c.fact(node, name, arguments)
	}
	f, isKnown := functions()[name]
	if !isKnown {
		all := slices.Concat(factFunctions, slices.Sorted(maps.Keys(folds)), slices.Sorted(maps.Keys(functions())))
		return c.fail(node, name+" is not a known function", nearest(name, all))
	}
	if len(arguments) < len(f.parameters) || len(arguments) > len(f.parameters) && !f.repeats {
		return c.fail(node, fmt.Sprintf("%s takes %s, not %d", name, english.Count(len(f.parameters), "argument"), len(arguments)), "")
	}
	c.condition.ReadsClock = c.condition.ReadsClock || name == "now"
	wanted := func(i int) kind { return f.parameters[min(i, len(f.parameters)-1)] }
	operands := make([]expression, len(arguments))
	for i, argument := range arguments {
		operands[i] = c.compileAs(argument, wanted(i))
	}
	c.checkTime(name, arguments)
	return expression{kinds: f.result, eval: func(r *run) (value, error) {
		args, err := evalAll(r, operands, wanted)
		for _, arg := range args {
			err = r.spend(4*arg.weight() + stepsPerItem*len(arg.items))
		}
		if err != nil {
			return value{}, err
		}
		v, err := f.apply(r, args)
		if err != nil {
			return value{}, fmt.Errorf("in %s, %w", node, err)
		}
		return v, nil
	}}
}

// onText leaves the tool's name what it is, so that lower(tool) matches as tool does.
func onText(apply func(string) string) function {
	return function{[]kind{text}, false, text, func(_ *run, args []value) (value, error) {
		result := args[0]
		result.text = apply(result.text)
		return result, nil
	}}
}

func trimming(trim func(s, part string) string) function {
	return function{[]kind{text, text}, false, text, func(_ *run, args []value) (value, error) {
		return textOf(trim(args[0].text, args[1].text)), nil
	}}
}

func textCheck(test func(s, part string) bool) function {
	return function{[]kind{text, text}, false, boolean, func(r *run, args []value) (value, error) {
		return booleanOf(r.testText(test, args[0], args[1].text)), nil
	}}
}

func length(_ *run, args []value) (value, error) {
	count := len(args[0].items)
	switch args[0].kind {
	case text:
		count = utf8.RuneCountInString(args[0].text)
	case object:
		for range gjson.Parse(args[0].text).ForEach {
			count++
		}
	}
	return intOf(count), nil
}

func split(r *run, args []value) (value, error) {
	var items []value
	for part := range strings.SplitSeq(args[0].text, args[1].text) {
		if err := r.spend(stepsPerItem); err != nil {
			return value{}, err
		}
		items = append(items, textOf(part))
	}
	return listOf(items), nil
}

func asText(r *run, args []value) (value, error) {
	switch args[0].kind {
	case number:
		return textOf(args[0].number.String()), nil
	case boolean:
		spelling, err := r.canonical(args[0])
		return textOf(spelling), err
	}
	return args[0], nil
}

// asNumber is expr's float, and keeps every digit.
func asNumber(_ *run, args []value) (value, error) {
	if args[0].kind == number {
		return args[0], nil
	}
	n, err := exact.Parse(args[0].text)
	return numberOf(n), err
}

func asWholeNumber(r *run, args []value) (value, error) {
	v, err := asNumber(r, args)
	return numberOf(v.number.Trunc()), err
}

func abs(n exact.Number) exact.Number {
	if n.Cmp(exact.Number{}) < 0 {
		return n.Neg()
	}
	return n
}

func absolute(_ *run, args []value) (value, error) { return numberOf(abs(args[0].number)), nil }

// rounding drops the fraction, and goes one further from zero if the fraction says so.
func rounding(goesOn func(rest exact.Number) bool) func(*run, []value) (value, error) {
	return func(_ *run, args []value) (value, error) {
		whole := args[0].number.Trunc()
		rest, err := args[0].number.Sub(whole)
		if err == nil && goesOn(rest) {
			whole, err = whole.Add(exact.Int(int64(rest.Cmp(exact.Number{}))))
		}
		return numberOf(whole), err
	}
}

func isHalfOrMore(rest exact.Number) bool {
	half, _ := exact.Parse("0.5")
	return abs(rest).Cmp(half) >= 0
}

var errEmpty = errors.New("the list is empty")

func extreme(sign int) func(*run, []value) (value, error) {
	return func(_ *run, args []value) (value, error) {
		var all []value
		for _, arg := range args {
			if arg.kind == number {
				all = append(all, arg)
			}
			all = append(all, arg.items...)
		}
		if len(all) == 0 {
			return value{}, errEmpty
		}
		if at := slices.IndexFunc(all, func(v value) bool { return v.kind != number }); at >= 0 {
			return value{}, fmt.Errorf("an item is %s, not a number", all[at].kind)
		}
		return slices.MaxFunc(all, func(a, b value) int { return sign * a.number.Cmp(b.number) }), nil
	}
}

func concat(_ *run, args []value) (value, error) {
	var items []value
	for _, arg := range args {
		items = append(items, arg.items...)
	}
	return listOf(items), nil
}

func unique(r *run, args []value) (value, error) {
	spellings, err := r.canonicalItems(args[0].items)
	var items []value
	seen := map[string]bool{}
	for i, spelling := range spellings {
		if !seen[spelling] {
			seen[spelling] = true
			items = append(items, args[0].items[i])
		}
	}
	return listOf(items), err
}

func itemAt(of value, index int) (value, error) {
	if len(of.items) == 0 {
		return value{}, errEmpty
	}
	return of.items[index], nil
}

func members(pick func(key, item gjson.Result) gjson.Result) func(*run, []value) (value, error) {
	return func(r *run, args []value) (value, error) { return r.itemsOf(gjson.Parse(args[0].text), pick) }
}

// secondsOf is how a time is held, so that times and durations add and compare as numbers.
func secondsOf(t time.Time) value { return numberOf(exact.Int(t.Unix())) }

func date(r *run, args []value) (value, error) {
	t, err := parseDate(args[0].text, r.request.Now().Location())
	return secondsOf(t), err
}

func parseDate(s string, zone *time.Location) (time.Time, error) {
	for _, layout := range [...]string{time.RFC3339, time.DateOnly, time.DateTime, "2006-01-02T15:04:05", "2006-01-02 15:04:05Z07:00", "2006-01-02T15:04:05Z0700"} {
		if t, err := time.ParseInLocation(layout, s, zone); err == nil {
			return t, nil
		}
	}
	return time.Time{}, errors.New("it is not a date such as 2027-01-31 or 2027-01-31T09:00:00Z")
}

func duration(_ *run, args []value) (value, error) {
	d, err := time.ParseDuration(args[0].text)
	if err != nil {
		return value{}, errors.New(`it is not a duration such as "90m" or "720h"; there is no unit for days`)
	}
	return numberOf(exact.Int(int64(d / time.Second))), nil
}

// checkTime refuses a date or a duration that is written out and cannot be read.
func (c *compiler) checkTime(name string, arguments []ast.Node) {
	if name != "date" && name != "duration" {
		return
	}
	written, isLiteral := arguments[0].(*ast.StringNode)
	if !isLiteral {
		return
	}
	_, err := parseDate(written.Value, time.UTC)
	if name == "duration" {
		_, err = duration(nil, []value{textOf(written.Value)})
	}
	if err != nil {
		c.fail(written, strings.Replace(err.Error(), "it", written.String(), 1), "")
	}
}
