package contract

import (
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/jsonrule"
	"github.com/employee/employee/schema"
)

// field is one node of the schema. Compiling the whole schema costs more than
// all else in linting a file, so a field is opened when a file first uses it,
// and only its own keywords are compiled: the walker does the descent.
type field struct {
	path, raw string
	// required has the keys that the schema asks for under an "else". The walker knows the exceptions.
	required string
	once     sync.Once

	names      []string
	properties map[string]*field
	items      *field // of an array, or of an object with free keys
	closed     bool   // unknown keys are errors
	only       Kind   // set if the rule asks for this type and for nothing more
	rule       *jsonschema.Schema
}

var rootField = sync.OnceValue(func() *field { return (&field{raw: schema.JSON()}).open() })

// compiledRules lets fields with the same keywords share one compiled schema.
var compiledRules sync.Map

func (f *field) open() *field {
	if f != nil {
		f.once.Do(f.read)
	}
	return f
}

func (f *field) read() {
	var keywords []string
	for key, value := range gjson.Parse(f.raw).ForEach {
		switch key.Str {
		case "$schema", "title", "description", "default", "examples", "if":
		case "else":
			f.required = value.Get("required").Raw
			for name, property := range value.Get("properties").ForEach {
				f.properties[name.Str].required = property.Get("required").Raw
			}
		case "properties":
			f.properties = map[string]*field{}
			for name, property := range value.ForEach {
				f.names = append(f.names, name.Str)
				f.properties[name.Str] = &field{path: strings.TrimPrefix(f.path+"."+name.Str, "."), raw: property.Raw}
			}
		case "items", "additionalProperties":
			f.closed = value.Type == gjson.False
			if !f.closed {
				f.items = &field{path: f.path + "[]", raw: value.Raw}
			}
		default:
			keywords = append(keywords, key.Raw+":"+value.Raw)
		}
	}
	if f.required != "" {
		keywords = append(keywords, `"required":`+f.required)
	}
	if kind := gjson.Get(f.raw, "type").Str; len(keywords) == 1 && kind != "integer" {
		f.only = Kind(kind)
	}
	own := "{" + strings.Join(keywords, ",") + "}"
	rule, known := compiledRules.Load(own)
	if !known {
		compiled, err := jsonrule.Compile(own, jsonschema.Draft7)
		if err != nil {
			panic(err) // The embedded schema is tested.
		}
		rule, _ = compiledRules.LoadOrStore(own, compiled)
	}
	f.rule = rule.(*jsonschema.Schema)
}

// wants returns the field's main type, with integers as numbers.
func (f *field) wants() Kind {
	if f == nil || len(f.rule.Types) == 0 {
		return ""
	}
	if f.rule.Types[0] == "integer" {
		return Number
	}
	return Kind(f.rule.Types[0])
}

// child returns the field of a member, or nil if the key is unknown or free.
func (f *field) child(key string) *field {
	if f == nil {
		return nil
	}
	if f.properties != nil {
		return f.properties[key].open()
	}
	return f.items.open()
}
