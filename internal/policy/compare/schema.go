package compare

import (
	"slices"
	"strconv"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/exact"
)

// Tightens reports whether a JSON Schema surely accepts nothing that an earlier one refused.
// It knows bounds, lists of choices and added keywords, and is false when it cannot tell.
func Tightens(before, after *contract.Value) bool {
	if exactly(before) == exactly(after) {
		return true
	}
	if before.Kind != contract.Object || after.Kind != contract.Object {
		return before.Text == "true" || after.Text == "false"
	}
	if hasAnyKeyword(before, entangling) || hasAnyKeyword(after, entangling) {
		return false
	}
	was, is := Members(before), Members(after)
	for _, keyword := range Keys(was, is) {
		isSame := was[keyword] != nil && is[keyword] != nil && exactly(was[keyword]) == exactly(is[keyword])
		if !isSame && !keywordTightens(keyword, was[keyword], is[keyword], before) {
			return false
		}
	}
	return true
}

// entangling are the keywords through which a change in one place can loosen another.
var entangling = []string{"$ref", "$dynamicRef", "$recursiveRef", "unevaluatedProperties", "unevaluatedItems"}

func hasAnyKeyword(v *contract.Value, keywords []string) bool {
	for i := range v.Items {
		if slices.Contains(keywords, v.Items[i].Key) || hasAnyKeyword(&v.Items[i], keywords) {
			return true
		}
	}
	return false
}

func keywordTightens(keyword string, before, after, holder *contract.Value) bool {
	switch keyword {
	case "title", "description", "$comment", "examples", "default":
		return true
	case "$schema", "prefixItems", "patternProperties", "minContains":
		return false
	case "properties":
		return after != nil && propertiesTighten(before, after, holder)
	}
	if before == nil || after == nil {
		return before == nil
	}
	switch keyword {
	case "enum", "type":
		return isSubset(choicesOf(after), choicesOf(before))
	case "required":
		return isSubset(Items(before), Items(after))
	case "items", "additionalProperties", "then", "else", "propertyNames":
		return Tightens(before, after)
	case "allOf", "anyOf":
		return eachTightens(before, after)
	}
	return boundTightens(keyword, before, after)
}

// propertiesTighten counts a new property only where any was accepted before.
func propertiesTighten(before, after, holder *contract.Value) bool {
	was, is := Members(before), Members(after)
	for _, name := range Keys(was, is) {
		switch {
		case is[name] == nil:
			return false
		case was[name] == nil && holder.Get("additionalProperties") != nil:
			return false
		case was[name] != nil && !Tightens(was[name], is[name]):
			return false
		}
	}
	return true
}

func eachTightens(before, after *contract.Value) bool {
	if len(before.Items) != len(after.Items) {
		return false
	}
	for i := range before.Items {
		if !Tightens(&before.Items[i], &after.Items[i]) {
			return false
		}
	}
	return true
}

func choicesOf(v *contract.Value) (choices []string) {
	if v.Kind != contract.Array {
		return []string{exactly(v)}
	}
	for i := range v.Items {
		choices = append(choices, exactly(&v.Items[i]))
	}
	return choices
}

// exactly spells a value so that 1 differs from "1", and the order of a list counts.
func exactly(v *contract.Value) string {
	if len(v.Items) == 0 {
		return string(v.Kind) + strconv.Quote(Canonical(v))
	}
	parts := make([]string, len(v.Items))
	for i := range v.Items {
		parts[i] = strconv.Quote(v.Items[i].Key) + exactly(&v.Items[i])
	}
	if v.Kind == contract.Object {
		slices.Sort(parts)
	}
	return string(v.Kind) + "(" + strings.Join(parts, ",") + ")"
}

func isSubset(few, many []string) bool { return Missing(few, many, strings.Clone) == nil }

func boundTightens(keyword string, before, after *contract.Value) bool {
	was, errBefore := exact.Parse(before.Text)
	is, errAfter := exact.Parse(after.Text)
	if errBefore != nil || errAfter != nil {
		return false
	}
	switch keyword {
	case "maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties", "maxContains":
		return is.Cmp(was) <= 0
	case "minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties":
		return is.Cmp(was) >= 0
	}
	return false
}
