package slip

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/spelling"
)

// SchemaSlip is a slip at a place in a JSON Schema.
type SchemaSlip struct {
	Slip
	// Path has the keys and indexes that lead to it.
	Path []string
}

// maxSchemaSlips bounds the work on a schema that is wrong throughout.
const maxSchemaSlips = 100

// Schema finds the parts of a JSON Schema for a tool's input that the validator
// would ignore. What the validator itself refuses is left to it.
func Schema(schema []byte) []SchemaSlip {
	root := gjson.ParseBytes(schema)
	c := schemaChecker{draft: latestDraft}
	for key, value := range root.ForEach {
		if key.Str == "$schema" {
			c.draft = draftNamed(value.Str)
		}
	}
	c.check(root, nil, []string{"object"})
	return c.found
}

type schemaChecker struct {
	draft draft
	found []SchemaSlip
}

func (c *schemaChecker) add(path []string, found *Slip) {
	if found != nil && !c.isFull() {
		c.found = append(c.found, SchemaSlip{*found, path})
	}
}

func (c *schemaChecker) isFull() bool { return len(c.found) >= maxSchemaSlips }

func below(path []string, key string) []string { return append(slices.Clip(path), key) }

// check takes a schema or a list of them. The types are those that the value
// can have if the schema names none, or nil for any.
func (c *schemaChecker) check(schema gjson.Result, path, types []string) {
	if schema.IsArray() {
		for i, item := range schema.Array() {
			c.check(item, below(path, strconv.Itoa(i)), types)
		}
		return
	}
	if !schema.IsObject() {
		return
	}
	members := schema.Map()
	if named := members["type"]; named.Exists() {
		types = stringsOf(named)
	}
	seen := map[string]bool{}
	for key, value := range schema.ForEach {
		if c.isFull() {
			return
		}
		at := below(path, key.Str)
		found := c.keywordSlip(key.Str, members, types)
		if seen[key.Str] {
			found = &Slip{"is set twice, so one value would be lost", "keep one"}
		}
		seen[key.Str] = true
		c.add(at, found)
		if found == nil {
			c.checkValue(key.Str, value, at, types)
		}
	}
	c.checkRequired(members, path)
}

func stringsOf(list gjson.Result) (all []string) {
	for _, item := range list.Array() {
		all = append(all, item.Str)
	}
	return all
}

// keywordSlip judges a keyword by the draft, and by the keywords beside it.
func (c *schemaChecker) keywordSlip(keyword string, members map[string]gjson.Result, types []string) *Slip {
	const ignored = ", so it would check nothing"
	group, known := groupOf(keyword)
	has := func(key string) bool { return members[key].Exists() }
	holdsDefinitions := keyword == "$defs" || keyword == "definitions"
	switch {
	case !known || keyword == "id" && members[keyword].IsObject():
		return &Slip{"is not a JSON Schema keyword that is checked here" + ignored, unknownKeywordHint(keyword)}
	case group.holds == note || holdsDefinitions:
	case c.draft < group.since:
		return &Slip{"is not in the draft that $schema names" + ignored, "delete $schema, to use draft 2020-12"}
	case c.draft < 2019 && has("$ref") && keyword != "$ref" && keyword != "type":
		return &Slip{"stands beside $ref, where the draft that $schema names ignores it", "put the two under allOf, or delete $schema"}
	case keyword == "required" && members[keyword].IsBool():
		return &Slip{"must list the names of keys", "write required: [name] beside properties:"}
	case keyword == "additionalItems" && (c.draft == latestDraft || !members["items"].IsArray()):
		return &Slip{"is read only beside a list of items in an old draft" + ignored, "write prefixItems for the first items, and items for the rest"}
	case (keyword == "then" || keyword == "else") && !has("if"):
		return &Slip{"has no if beside it" + ignored, "indent if, then and else alike"}
	case keyword == "if" && !has("then") && !has("else"):
		return &Slip{"has no then or else beside it" + ignored, "indent if, then and else alike"}
	case (keyword == "minContains" || keyword == "maxContains") && !has("contains"):
		return &Slip{"has no contains beside it" + ignored, "add contains, or write minItems or maxItems"}
	case !mayHaveType(types, group.checks):
		return &Slip{"applies to the type " + group.checks + ", which the value here never has" + ignored, wrongTypeHint(types[0])}
	}
	return nil
}

func mayHaveType(types []string, kind string) bool {
	if kind == "" || len(types) == 0 {
		return true
	}
	return slices.ContainsFunc(types, func(named string) bool {
		isKnown := slices.Contains([]string{"null", "boolean", "integer", "number", "string", "array", "object"}, named)
		return !isKnown || named == kind || named == "integer" && kind == "number"
	})
}

func wrongTypeHint(kind string) string {
	switch {
	case kind == "object":
		return "put it under properties: and the name of a key"
	case kind == "array":
		return "put it under items:, or bound the list with " + boundsOf(kind)
	case boundsOf(kind) != "":
		return "change the type, or use " + boundsOf(kind)
	}
	return "change the type, or delete it"
}

func unknownKeywordHint(keyword string) string {
	switch near := spelling.Nearest(keyword, allKeywords()); {
	case keyword == "nullable":
		return `list "null" among the types, as in type: [string, "null"]`
	case keyword == "contentSchema":
		return "check what the string holds with a gate of kind command"
	case near != "" && near != keyword:
		return "did you mean " + near + "?"
	}
	return "put the input's keys under properties:, and start a note of your own with x-"
}

func (c *schemaChecker) checkValue(keyword string, value gjson.Result, path, types []string) {
	switch group, _ := groupOf(keyword); {
	case group.holds == ownSchemas:
		c.check(value, path, types)
	case group.holds == innerSchemas:
		c.check(value, path, nil)
	case group.holds == namedSchemas:
		for name, schema := range value.ForEach {
			at := below(path, name.Str)
			c.add(at, nameSlip(keyword, name.Str, schema))
			c.check(schema, at, nil)
		}
	case keyword == "enum" || keyword == "required":
		for i, item := range value.Array() {
			c.add(below(path, strconv.Itoa(i)), first(item.Str, quotedText, hiddenCharacter))
		}
	case value.Type == gjson.String:
		c.add(path, textSlip(keyword, value.Str))
	}
}

// nameSlip checks a key under properties or the like.
func nameSlip(keyword, name string, schema gjson.Result) *Slip {
	switch {
	case keyword == "patternProperties":
		return schemaPattern(name)
	case keyword != "properties":
		return nil
	case schema.IsBool() && (name == "additionalProperties" || name == "unevaluatedProperties"):
		return &Slip{"is read as the name of one of the input's keys", "indent it as properties: is"}
	case strings.Contains(name, ", "):
		return listSlip()
	}
	return first(name, quotedName, hiddenCharacter)
}

func textSlip(keyword, text string) *Slip {
	switch keyword {
	case "const":
		return first(text, quotedText, hiddenCharacter)
	case "pattern":
		return schemaPattern(text)
	case "format":
		return unknownName(text, jsonschema.Formats)
	case "contentEncoding":
		return unknownName(text, jsonschema.Decoders)
	case "contentMediaType":
		return unknownName(text, jsonschema.MediaTypes)
	}
	return nil
}

// unknownName looks a name up in one of the validator's own tables.
func unknownName[Check any](name string, known map[string]Check) *Slip {
	if _, found := known[name]; found {
		return nil
	}
	names := slices.Sorted(maps.Keys(known))
	hint := "delete it, or use one of " + strings.Join(names, ", ")
	if near := spelling.Nearest(name, names); near != "" {
		hint = "did you mean " + near + "?"
	}
	return &Slip{"is " + safe.Quote(name) + ", which the validator does not know, so it would check nothing", hint}
}

// checkRequired finds a property whose name is a slip for a required one.
func (c *schemaChecker) checkRequired(members map[string]gjson.Result, path []string) {
	const most = 100 // Each name is compared with every other.
	required, properties := stringsOf(members["required"]), members["properties"].Map()
	if len(required) == 0 || len(required) > most || len(properties) > most {
		return
	}
	undescribed := slices.DeleteFunc(slices.Clone(required), func(name string) bool { return properties[name].Exists() })
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		near := spelling.Nearest(name, undescribed)
		if near != "" && !slices.Contains(required, name) && !strings.ContainsAny(name+near, "0123456789") {
			c.add(below(below(path, "properties"), name), &Slip{"is nearly the required key " + safe.Quote(near) + ", which nothing checks", "spell the two alike, or list both under properties:"})
		}
	}
}
