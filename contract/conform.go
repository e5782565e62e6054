package contract

import (
	"encoding/json"
	"math/big"
	"path"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/employee/employee/internal/base/jsonrule"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/base/spelling"
)

// conform applies a field's schema to a value, and words each failure anew.
func (w *walker) conform(v *Value, f *field) {
	w.checkEmpty(v, f)
	if v.Kind == f.only { // Most values end here.
		return
	}
	err := f.rule.Validate(shallow(v, f))
	if err == nil {
		if f.isDate() {
			w.checkDate(v)
		}
		return
	}
	causes := jsonrule.Causes(err)
	if len(causes) == 0 {
		w.at(v, Error, "type", "cannot be checked", "")
	}
	for _, cause := range causes {
		switch path.Base(cause.KeywordLocation) {
		case "required":
			w.incomplete = append(w.incomplete, incompleteValue{v, f})
		case "type":
			w.reportType(v, f)
		case "enum":
			w.reportChoice(v, f)
		case "minimum", "maximum":
			w.reportRange(v, f.rule)
		case "minItems":
			w.at(v, Error, "blank", "is empty", "list at least one entry")
		default:
			expected, hint := describeFormat(v, f)
			if !strings.Contains(f.path, "wallet") { // One that is no address may be a private key.
				expected += ", not " + quoted(v)
			}
			w.at(v, Error, "format", "must be "+expected, hint)
		}
	}
}

// checkEmpty reports a key with nothing under it, and reads it as an empty
// collection if its field may be one.
func (w *walker) checkEmpty(v *Value, f *field) {
	wants := f.wants()
	bareKey := v.Kind == Null && v.key != nil
	mayBeEmpty := (wants == Object || wants == Array) && f.rule.MinItems < 1
	emptyObject := v.Kind == Object && len(v.Items) == 0
	needsNoKey := len(f.rule.Required) == 0
	switch {
	case bareKey && mayBeEmpty:
		v.Kind = wants
		if needsNoKey && f.path != "custom_fields" {
			w.at(v, Warning, "empty-section", "is empty", "fill it in or delete it; are the lines below it indented?")
		}
	case emptyObject && needsNoKey && f.properties != nil:
		w.at(v, Warning, "empty-section", "is empty", "fill it in or delete it")
	case v.Kind == Null && v.node.Value == "" && wants == Number:
		w.at(v, Error, "blank", "is blank", "write a number, or delete the line")
	}
}

// shallow returns as much of a value as a field's own keywords look at.
func shallow(v *Value, f *field) any {
	switch v.Kind {
	case Object:
		var present map[string]any
		for _, key := range f.rule.Required {
			if v.Get(key) != nil {
				if present == nil {
					present = make(map[string]any, len(f.rule.Required))
				}
				present[key] = nil
			}
		}
		return present
	case Array:
		return make([]any, min(len(v.Items), max(f.rule.MinItems, 0)))
	case String:
		return v.Text
	case Number:
		return json.Number(v.Text)
	case Boolean:
		return v.Text == "true"
	}
	return nil
}

// reportIncomplete makes the exceptions that the schema has under "if".
func (w *walker) reportIncomplete(isBase bool) {
	for _, found := range w.incomplete {
		v, path := found.value, found.field.path
		isAgentsOnly := path == "" || path == "role" || path == "lifecycle"
		onlyExtends := path == "spec" && len(v.Items) == 1 && v.Get("extends") != nil
		if isExcused := isAgentsOnly && isBase || onlyExtends; !isExcused {
			w.reportMissing(v, found.field)
		}
	}
}

func (w *walker) reportMissing(v *Value, f *field) {
	for _, key := range f.rule.Required {
		if v.Get(key) != nil || w.full(Error) {
			continue
		}
		name, hint := strings.TrimPrefix(v.Path()+"."+key, "."), "add "+key+":"
		if child := f.child(key); len(child.rule.Enum) > 0 {
			hint += " with " + oneOf(choices(child))
		} else if len(child.rule.Required) > 0 {
			hint += " with " + strings.Join(child.rule.Required, " and ")
		}
		if f.path == "" && key == "role" && v.Get("lifecycle") == nil {
			hint += ", or enforcement.base: true in a file for agents to extend"
		}
		start, end := w.source.locate(v)
		w.add(Diagnostic{Error, "required", name, name + " is missing", hint, start, end})
	}
}

var kindNames = map[Kind]string{
	Null: "nothing", Boolean: "true or false", Number: "a number", String: "text", Array: "a list", Object: "a set of keys",
}

func (w *walker) reportType(v *Value, f *field) {
	wants, got, hint := kindNames[f.wants()], kindNames[v.Kind], ""
	if f.rule.Types[0] == "integer" {
		wants = "a whole number"
	}
	if v.Text != "" {
		got = quoted(v)
	}
	_, numeric := asJSONNumber(v.Text)
	quotedNumber := v.Kind == String && numeric && !strings.HasSuffix(v.Text, " ")
	switch {
	case v.Kind == Null && v.node.Value != "":
		w.at(v, Error, "blank", "must be "+wants+", not null", "write it or delete it")
		return
	case v.Kind == Null:
		w.at(v, Error, "blank", "is blank", "write it or delete it; a value that starts with # needs quotes")
		return
	case f.wants() == Number && quotedNumber:
		hint = "remove the quotes"
	case f.wants() == Number && strings.HasSuffix(v.Text, "%"):
		hint = "write a share, such as 0.8"
	case f.wants() == Number && v.Kind != Number:
		hint = "write plain digits, such as 1500 or 0.25, with no unit"
	case f.wants() == Boolean:
		hint = "write true or false, without quotes"
	case f.wants() == String && v.Kind == Object:
		hint = "quote this value: a colon and a space make a key"
	case f.wants() == Array && v.Kind == String:
		hint = "put each entry on its own line, after a dash and a space"
	case f.wants() == Object && len(f.names) > 0:
		hint = "indent keys such as " + f.names[0] + ": below it"
	}
	w.at(v, Error, "type", "must be "+wants+", not "+got, hint)
}

func (w *walker) reportChoice(v *Value, f *field) {
	hint := ""
	near := spelling.Nearest(v.Text, choices(f))
	negated := strings.HasSuffix(spelling.LettersAndDigits(v.Text), "n"+near) // "inactive" does not mean "active".
	if near != "" && !negated {
		hint = "did you mean " + near + "?"
	}
	w.at(v, Error, "choice", "must be "+oneOf(choices(f))+", not "+quoted(v), hint)
}

// quoted hides a secret that only its place gives away, such as the key in a webhook's address.
func quoted(v *Value) string { return safe.Quote(secret.HideUnder(v.Path(), v.Text)) }

func (w *walker) reportRange(v *Value, rule *jsonschema.Schema) {
	bounds, hint := "at least "+rule.Minimum.RatString(), ""
	if rule.Maximum != nil {
		bounds = "from " + rule.Minimum.RatString() + " to " + rule.Maximum.RatString()
		if rule.Maximum.Cmp(big.NewRat(1, 1)) == 0 {
			hint = "write a share, such as 0.8"
		}
	}
	w.at(v, Error, "range", "must be "+bounds+", not "+safe.Shorten(v.Text, 40), hint)
}

func describeFormat(v *Value, f *field) (expected, hint string) {
	switch {
	case f.rule.Format == "uri":
		return "a URL", "start it with a scheme, such as https://"
	case f.rule.Format == "email":
		return "an email address", ""
	case f.isDate():
		return "a date", "write it as YYYY-MM-DD"
	case v.Key == "version":
		return "a version such as 1.0.0", ""
	case v.Key == "currency":
		return "an upper-case code such as USD", ""
	case v.Key == "endpoint":
		return "a URL or stdio", ""
	case v.Key == "pool":
		return "a name of at most 64 lower-case letters, digits, dots, dashes and underscores", ""
	case v.Key == "id":
		return "a name of letters, digits, dots, dashes and underscores", ""
	}
	return "a wallet address", "write 0x and 40 hex digits, a Bitcoin address, or 32 to 44 base58 characters"
}

func (f *field) isDate() bool {
	return f.rule.Pattern != nil && strings.HasPrefix(f.rule.Pattern.String(), "^[0-9]{4}-")
}

func choices(f *field) []string {
	names := make([]string, len(f.rule.Enum))
	for i, choice := range f.rule.Enum {
		names[i], _ = choice.(string)
	}
	return names
}

func oneOf(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return names[0]
}
