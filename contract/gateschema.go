package contract

import (
	"slices"
	"strings"
)

// The keywords of JSON Schema's drafts, by what their values are.
var (
	holdsSchemas = strings.Fields(`items prefixItems additionalItems unevaluatedItems contains additionalProperties unevaluatedProperties
		propertyNames allOf anyOf oneOf not if then else contentSchema`)
	namesSchemas = strings.Fields(`properties patternProperties dependentSchemas dependencies $defs definitions`)
	keywords     = slices.Concat(holdsSchemas, namesSchemas, strings.Fields(`type enum const required dependentRequired format pattern
		minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems uniqueItems minContains maxContains
		minProperties maxProperties contentEncoding contentMediaType title description default example examples deprecated readOnly writeOnly
		$schema $id id $ref $anchor $comment $dynamicRef $dynamicAnchor $recursiveRef $recursiveAnchor $vocabulary`))
)

// checkKeywords refuses the unknown keywords that JSON Schema ignores, as a
// gate with a misspelt one would pass everything.
func checkKeywords(f *findings, schema *Value) {
	for _, v := range each(schema) {
		switch {
		case schema.Kind == Array || slices.Contains(holdsSchemas, v.Key):
			checkKeywords(f, v)
		case slices.Contains(namesSchemas, v.Key):
			for _, named := range each(v) {
				checkKeywords(f, named)
			}
		case !slices.Contains(keywords, v.Key) && !strings.HasPrefix(v.Key, "x-") && !f.full(Error):
			hint := "put the input's keys under properties:, and start a note of your own with x-"
			if near := nearest(v.Key, keywords); near != "" {
				hint = "did you mean " + near + "?"
			}
			f.atKey(v, Error, "gate", "is not a JSON Schema keyword, so it would check nothing", hint)
		}
	}
}
