package gate

import (
	"context"
	"regexp"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/employee/employee/internal/base/effort"
)

// The steps that validation takes. A visit that fails keeps its error until the end.
const (
	stepsForVisit      = 2500
	stepsForComparison = 300
	// stepsForLevel is for each schema above a visit, which the validator searches for a cycle and names in an error.
	stepsForLevel = 100
	// maxLevels is never reached but by a cycle that consumes no input, and the validator reports that.
	maxLevels = 2000
)

// spendOnSchema makes the visits that validation could, and only counts them. The validator
// cannot be stopped, and choices inside choices make its time exponential.
func spendOnSchema(ctx context.Context, schema *jsonschema.Schema, document any) error {
	walk := schemaWalk{meter: effort.From(ctx), patterns: map[*regexp.Regexp]patternCost{}}
	walk.visit(schema, document, 0)
	if walk.meter.IsEmpty() {
		return effort.ErrSpent
	}
	return nil
}

type schemaWalk struct {
	meter    *effort.Meter
	patterns map[*regexp.Regexp]patternCost
	// open are the schemas that are being visited, the outermost first.
	open []*jsonschema.Schema
}

// visit takes a *jsonschema.Schema, and ignores the other things that a keyword may hold.
func (w *schemaWalk) visit(keyword, value any, level int) {
	s, _ := keyword.(*jsonschema.Schema)
	if s == nil || level > maxLevels || !w.meter.Spend(stepsForVisit+level*stepsForLevel) {
		return
	}
	w.open = append(w.open[:level], s)
	level++
	w.meter.SpendEach(len(s.Enum)+len(s.Required)+len(s.Properties)/4, stepsForComparison)
	for _, same := range [...]*jsonschema.Schema{s.Ref, w.resolve(s.RecursiveRef), w.resolve(s.DynamicRef), s.Not, s.If, s.Then, s.Else} {
		w.visit(same, value, level)
	}
	for _, choices := range [...][]*jsonschema.Schema{s.AllOf, s.AnyOf, s.OneOf} {
		for _, choice := range choices {
			w.visit(choice, value, level)
		}
	}
	switch value := value.(type) {
	case map[string]any:
		w.visitObject(s, value, level)
	case []any:
		w.visitArray(s, value, level)
	case string:
		w.match(s.Pattern, value)
	}
}

// resolve follows a dynamic reference to the outermost schema that has its anchor.
func (w *schemaWalk) resolve(target *jsonschema.Schema) *jsonschema.Schema {
	if target == nil {
		return nil
	}
	for _, outer := range w.open {
		sharesName := target.DynamicAnchor != "" && outer.DynamicAnchor == target.DynamicAnchor
		if sharesName || target.RecursiveAnchor && outer.RecursiveAnchor {
			return outer
		}
	}
	return target
}

func (w *schemaWalk) visitObject(s *jsonschema.Schema, object map[string]any, level int) {
	for key, value := range object {
		if !w.meter.Spend(stepsForComparison) {
			return
		}
		w.visit(s.PropertyNames, key, level)
		w.visit(s.DependentSchemas[key], object, level)
		w.visit(s.Dependencies[key], object, level)
		for pattern, property := range s.PatternProperties {
			if w.match(pattern, key) && pattern.MatchString(key) {
				w.visit(property, value, level)
			}
		}
		if property := s.Properties[key]; property != nil {
			w.visit(property, value, level)
			continue
		}
		w.visit(s.AdditionalProperties, value, level)
		w.visit(s.UnevaluatedProperties, value, level)
	}
}

func (w *schemaWalk) visitArray(s *jsonschema.Schema, array []any, level int) {
	if s.UniqueItems { // Each item is hashed, with all that is in it.
		w.meter.SpendEach(sizeOf(array), stepsForComparison)
	}
	tuple, _ := s.Items.([]*jsonschema.Schema)
	for i, item := range array {
		if !w.meter.Spend(stepsForComparison) {
			return
		}
		for _, places := range [...][]*jsonschema.Schema{tuple, s.PrefixItems} {
			if i < len(places) {
				w.visit(places[i], item, level)
			}
		}
		for _, keyword := range [...]any{s.Items, s.Items2020, s.AdditionalItems, s.Contains, s.UnevaluatedItems} {
			w.visit(keyword, item, level)
		}
	}
}

// match reports whether a string can be afforded. The pattern may be nil.
func (w *schemaWalk) match(pattern *regexp.Regexp, text string) bool {
	if pattern == nil {
		return w.meter.Spend(len(text))
	}
	cost, known := w.patterns[pattern]
	if !known {
		cost = costOf(pattern)
		w.patterns[pattern] = cost
	}
	return w.meter.SpendEach(len(text)+1, cost.stepsForByte)
}

// sizeOf counts the values in a value, and a long string as several.
func sizeOf(value any) int {
	size := 1
	switch value := value.(type) {
	case string:
		size += len(value) / stepsForComparison
	case []any:
		for _, item := range value {
			size += sizeOf(item)
		}
	case map[string]any:
		for _, member := range value {
			size += 1 + sizeOf(member)
		}
	}
	return size
}
