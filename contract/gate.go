package contract

import (
	"errors"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/employee/employee/internal/base/jsonrule"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/gatekind"
	"github.com/employee/employee/internal/match/text"
	"github.com/employee/employee/internal/policy/ruleid"
	"github.com/employee/employee/internal/slip"
)

// checkGates refuses a gate that could not run, or that would never fire. It returns the entries that conditions name.
func (c *Contract) checkGates(f *findings) (entries []string) {
	ids := map[string]*Value{}
	for _, v := range each(c.Field("enforcement.gates")) {
		checkGateID(f, v.Get("id"), ids)
		checkGateBlanks(f, v)
		kind, known := gatekind.Named(v.Get("kind").String())
		if !known {
			continue // The JSON Schema lists the same kinds, and has reported this one.
		}
		checkGateKeys(f, v, kind)
		f.checkText(v.Get("pattern"), "gate", slip.Pattern)
		f.checkText(v.Get("escape"), "gate", slip.Escape)
		f.checkEach(v.Get("words"), "gate", slip.Word)
		f.checkEach(v.Get("mentions"), "gate", slip.Word)
		checkGateCommand(f, v.Get("command"))
		checkGatePaths(f, v.Get("paths"), kind)
		if kind.Key == "schema" {
			checkGateSchema(f, v.Get("schema"))
		}
		checkGateSources(f, v, kind)
		entries = append(entries, checkWhen(f, v.Get("when"))...)
	}
	return entries
}

func checkGateSources(f *findings, gate *Value, kind gatekind.Kind) {
	paths, reads := gate.Get("paths").Strings(), gatekind.SourcesNamed(gate.Get("reads").Strings())
	isReported := slices.ContainsFunc(gate.Get("reads").Strings(), func(name string) bool { return !slices.Contains([]string{"requests", "files", "results"}, name) })
	if err := kind.CheckSources(paths, reads); err != nil && len(reads) > 0 && !isReported {
		f.gateError(gate.Get("reads"), err.Error(), "")
	}
	stdin := gate.Get("stdin")
	sources := kind.Sources(paths, reads)
	switch {
	case stdin == nil:
	case !kind.RunsProgram:
		f.gateError(stdin, "is read only by a gate of kind command", "delete it")
	case stdin.Text == "request" && (sources.Files || sources.Results || gate.Get("escape") != nil):
		f.gateError(stdin, "is request, which does not go with paths, an escape, or reading files or results", "make that a gate of its own")
	}
}

func (f *findings) gateError(v *Value, message, hint string) { f.at(v, Error, "gate", message, hint) }

func checkGateID(f *findings, id *Value, seen map[string]*Value) {
	if id == nil {
		return
	}
	if first := seen[id.Text]; first != nil {
		f.gateError(id, "is also the id of "+describeGate(first), "rename one")
		return
	}
	seen[id.Text] = id
	if slices.Contains(ruleid.All, id.Text) {
		f.gateError(id, "is the name of a built-in rule", "rename the gate")
	}
}

func describeGate(id *Value) string {
	if id.Line() == 0 {
		return id.parent.Path()
	}
	return "the gate" + onLine(id.Line())
}

func checkGateBlanks(f *findings, gate *Value) {
	for _, key := range []string{"why", "pattern", "when", "command", "escape"} {
		member := gate.Get(key)
		if member != nil && member.Kind == String && text.Blank(member.Text) {
			f.at(member, Error, "blank", "is blank", "write it or delete it")
		}
	}
}

// checkGateKeys wants the key that the kind reads, and none that it ignores.
func checkGateKeys(f *findings, gate *Value, kind gatekind.Kind) {
	name := string(kind.Name)
	if kind.Key != "" && gate.Get(kind.Key) == nil {
		f.gateError(gate.Get("kind"), "is "+name+", but the gate has no key of that name", "add "+kind.Key+":")
	}
	for _, other := range gatekind.All {
		if other.Key == "" || other.Key == kind.Key {
			continue
		}
		if member := gate.Get(other.Key); member != nil {
			f.gateError(member, "is not read by a gate of kind "+name, "make it a gate of its own")
		}
	}
	if kind.Reads != gatekind.Input {
		return
	}
	for _, key := range []string{"paths", "escape"} {
		if member := gate.Get(key); member != nil {
			f.gateError(member, "is not read by a "+name+" gate, which reads a tool's input", "narrow the gate with tools:")
		}
	}
}

func checkGateCommand(f *findings, command *Value) {
	f.checkText(command, "gate", slip.Script)
	f.checkText(command.find("[0]"), "gate", slip.Program)
	f.checkEach(command, "gate", slip.Argument)
}

func checkGatePaths(f *findings, paths *Value, kind gatekind.Kind) {
	const maxCompared = 100 // Each exclusion is compared with every glob.
	f.checkEach(paths, "gate", slip.Path)
	var globs, exclusions []*Value
	for _, glob := range each(paths) {
		if strings.HasPrefix(glob.Text, "!") {
			exclusions = append(exclusions, glob)
		} else {
			globs = append(globs, glob)
		}
	}
	if len(globs) == 0 && len(exclusions) > 0 {
		f.gateError(paths, "only leaves files out, so the gate would read none", `add "**" before them`)
	}
	for _, glob := range globs {
		if kind.Suffix != "" && slip.LacksSuffix(glob.Text, kind.Suffix) {
			f.gateError(glob, "matches no "+kind.Suffix+" file, and a "+string(kind.Name)+" gate reads no other", "use a gate of another kind for these")
		}
		for _, exclusion := range exclusions[:min(len(exclusions), maxCompared)] {
			if slip.LeftOut(glob.Text, exclusion.Text) {
				f.gateError(glob, "is all left out by "+safe.Quote(exclusion.Text)+", which wins in any order", "narrow the exclusion, or give these files a gate of their own")
			}
		}
	}
}

func checkGateSchema(f *findings, schema *Value) {
	if schema == nil {
		return
	}
	encoded := schema.appendJSON(nil)
	slips := slip.Schema(encoded)
	for _, found := range slips {
		v := schema.descend(found.Path)
		if v.key != nil {
			f.atKey(v, Error, "gate", found.Message, found.Hint)
		} else {
			f.gateError(v, found.Message, found.Hint)
		}
	}
	if len(slips) > 0 {
		return
	}
	if _, err := jsonrule.Compile(string(encoded), jsonschema.Draft2020); err != nil {
		f.gateError(schema, "is not a JSON Schema: "+schemaFault(err), "")
	}
}

func schemaFault(err error) string {
	if causes := jsonrule.Causes(err); len(causes) > 0 {
		first := slices.MinFunc(causes, func(a, b *jsonschema.ValidationError) int {
			return strings.Compare(a.InstanceLocation, b.InstanceLocation)
		})
		return "the value at " + safe.Quote(first.InstanceLocation) + " is not allowed there"
	}
	if failure, ok := errors.AsType[*jsonschema.SchemaError](err); ok && failure.Err != nil {
		err = failure.Err
	}
	return safe.Shorten(strings.NewReplacer("jsonschema: ", "", "employee:///schema", "").Replace(err.Error()), 120)
}
