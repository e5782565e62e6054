package slip

import (
	"slices"
	"strings"
)

// draft is a version of JSON Schema, by its number or its year.
type draft int

const latestDraft draft = 2020

// holding says what a keyword's value is. It is 0 for a plain value.
type holding uint8

const (
	// note checks nothing, by design.
	note holding = iota + 1
	// ownSchemas apply to the same value as the schema that has them.
	ownSchemas
	// innerSchemas apply to a value's parts.
	innerSchemas
	// namedSchemas is a schema under each of some names.
	namedSchemas
)

// keywordGroup is some keywords that are alike.
type keywordGroup struct {
	names string
	holds holding
	// checks is the one type of value that they look at, or "" for any.
	checks string
	since  draft
}

var keywordGroups = []keywordGroup{
	{names: "type enum $ref"},
	{names: "const", since: 6},
	{names: "$recursiveRef", since: 2019},
	{names: "$dynamicRef", since: 2020},
	{names: "allOf anyOf oneOf not", holds: ownSchemas},
	{names: "if then else", holds: ownSchemas, since: 7},
	{names: "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf", checks: "number"},
	{names: "minLength maxLength pattern format", checks: "string"},
	{names: "contentEncoding contentMediaType", checks: "string", since: 7},
	{names: "minItems maxItems uniqueItems", checks: "array"},
	{names: "minContains maxContains", checks: "array", since: 2019},
	{names: "items additionalItems", holds: innerSchemas, checks: "array"},
	{names: "contains", holds: innerSchemas, checks: "array", since: 6},
	{names: "unevaluatedItems", holds: innerSchemas, checks: "array", since: 2019},
	{names: "prefixItems", holds: innerSchemas, checks: "array", since: 2020},
	{names: "required minProperties maxProperties", checks: "object"},
	{names: "dependentRequired", checks: "object", since: 2019},
	{names: "properties patternProperties dependencies", holds: namedSchemas, checks: "object"},
	{names: "dependentSchemas", holds: namedSchemas, checks: "object", since: 2019},
	{names: "additionalProperties", holds: innerSchemas, checks: "object"},
	{names: "propertyNames", holds: innerSchemas, checks: "object", since: 6},
	{names: "unevaluatedProperties", holds: innerSchemas, checks: "object", since: 2019},
	{names: "$defs definitions", holds: namedSchemas},
	{names: "title description default example examples deprecated readOnly writeOnly $comment", holds: note},
	{names: "$schema $id id $anchor $dynamicAnchor $recursiveAnchor $vocabulary", holds: note},
}

func groupOf(keyword string) (group keywordGroup, known bool) {
	for _, group := range keywordGroups {
		for name := range strings.FieldsSeq(group.names) {
			if name == keyword {
				return group, true
			}
		}
	}
	return keywordGroup{holds: note}, strings.HasPrefix(keyword, "x-")
}

func allKeywords() (names []string) {
	for _, group := range keywordGroups {
		names = slices.AppendSeq(names, strings.FieldsSeq(group.names))
	}
	return names
}

// draftNamed reads the value of $schema. The validator refuses one that names no draft.
func draftNamed(url string) draft {
	switch {
	case strings.Contains(url, "draft-04"):
		return 4
	case strings.Contains(url, "draft-06"):
		return 6
	case strings.Contains(url, "draft-07"):
		return 7
	case strings.Contains(url, "2019-09"):
		return 2019
	}
	return latestDraft
}

// boundsOf names the keywords that limit a type's size.
func boundsOf(kind string) string {
	switch kind {
	case "string":
		return "minLength and maxLength"
	case "array":
		return "minItems and maxItems"
	case "number", "integer":
		return "minimum and maximum"
	}
	return ""
}
