package shell

import (
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/employee/employee/internal/call/unknown"
)

// variables are those that the script itself sets.
type variables struct {
	// values has one item for a plain variable, and several for an array.
	values map[string][]string
	// distrusted are set by a function, and so may change at any command.
	distrusted map[string]bool
}

func (v *variables) set(name string, values ...string) {
	if v.values == nil {
		v.values = map[string][]string{}
	}
	if v.distrusted[name] {
		values = []string{unknown.Mark}
	}
	v.values[name] = values
}

// lend sets variables for one command, and returns what undoes that.
func (v *variables) lend(environment []string) (restore func()) {
	if len(environment) == 0 {
		return func() {}
	}
	before := map[string][]string{}
	for _, pair := range environment {
		name, value, _ := strings.Cut(pair, "=")
		if _, noted := before[name]; !noted {
			before[name] = v.values[name]
		}
		v.set(name, value)
	}
	return func() {
		maps.Copy(v.values, before)
	}
}

// blurred returns the same names with unknown values.
func (v *variables) blurred() variables {
	var blurred variables
	for name := range v.values {
		blurred.set(name, unknown.Mark)
	}
	return blurred
}

func (r *Reader) assignedIn(node syntax.Node) (names []string) {
	syntax.Walk(node, func(n syntax.Node) bool {
		if _, isStatement := n.(*syntax.Stmt); isStatement && !r.Spend(1) {
			return false
		}
		r.spendOnText(sizeOfPart)
		if a, assigns := n.(*syntax.Assign); assigns && a.Name != nil {
			names = append(names, a.Name.Value)
		}
		return true
	})
	return names
}

// forgetAssignedIn is for a loop, whose later rounds see what earlier ones set.
func (r *Reader) forgetAssignedIn(node syntax.Node) {
	for _, name := range r.assignedIn(node) {
		if r.variables.values[name] != nil {
			r.variables.set(name, unknown.Mark)
		}
	}
}

func (r *Reader) distrustAssignedIn(node syntax.Node) {
	v := &r.variables
	for _, name := range r.assignedIn(node) {
		if v.distrusted == nil {
			v.distrusted = map[string]bool{}
		}
		v.distrusted[name] = true
		v.set(name, unknown.Mark)
	}
}

// variable returns a variable's value, or an array's first.
func (r *Reader) variable(name string, place Place) string {
	if values := r.variables.values[name]; len(values) > 0 {
		return values[0]
	}
	switch name {
	case "IFS":
		return " "
	case "PWD":
		if len(place.Dirs) == 1 {
			return place.Dirs[0]
		}
	case "TMPDIR":
		return r.system.TempDir()
	case "HOME":
		return r.system.Home()
	case "EMPLOYEE_STATE", "XDG_STATE_HOME", "CLAUDE_PROJECT_DIR": // They lead to protected files.
		if value := r.system.Getenv(name); value != "" {
			return value
		}
	}
	return unknown.Mark
}

func (r *Reader) declare(clause *syntax.DeclClause, in flow) {
	isReference := slices.ContainsFunc(clause.Args, func(a *syntax.Assign) bool {
		return a.Name == nil && a.Value != nil && strings.HasPrefix(a.Value.Lit(), "-") && strings.Contains(a.Value.Lit(), "n")
	})
	for _, a := range clause.Args {
		r.assign(a, in, clause.Variant.Value != "local")
		if isReference && a.Name != nil {
			r.variables.set(a.Name.Value, unknown.Mark)
		}
		if clause.Variant.Value == "export" && a.Name != nil {
			r.export(a.Name.Value, in.Place)
		}
	}
}

func (r *Reader) export(name string, place Place) {
	if r.Exported == nil {
		r.Exported = map[string][]string{}
	}
	if value := r.variable(name, place); r.spendOnText(len(value)) {
		r.Exported[name] = append(r.Exported[name], name+"="+value)
	}
}

func (r *Reader) assignedValue(a *syntax.Assign, in flow) string {
	if !r.Spend(1) {
		return unknown.Mark
	}
	if a.Index != nil {
		r.anyOrder(a.Index, in)
	}
	if a.Array != nil {
		r.anyOrder(a.Array, in)
		return unknown.Mark
	}
	if a.Value == nil {
		return ""
	}
	return r.unsplit(a.Value, in)
}

func (r *Reader) assign(a *syntax.Assign, in flow, exported bool) {
	var values []string
	if a.Array != nil {
		values = r.elements(a.Array, in)
	} else {
		values = []string{r.assignedValue(a, in)}
	}
	if a.Name == nil || a.Naked {
		return
	}
	name := a.Name.Value
	old := r.variables.values[name]
	// Where this may not run, either value may hold afterwards.
	eitherValue := r.branching > 0 && old != nil && !slices.Equal(old, values)
	lost := eitherValue || a.Append || a.Index != nil
	for _, value := range values {
		r.runner.Assign(value, exported || lost)
	}
	if lost {
		values = []string{unknown.Mark}
	}
	r.variables.set(name, values...)
}

func (r *Reader) elements(array *syntax.ArrayExpr, in flow) []string {
	values := []string{}
	keyed := false
	for _, element := range array.Elems {
		if element.Index != nil {
			keyed = true
			r.anyOrder(element.Index, in)
		}
		if element.Value != nil {
			values = r.appendFields(values, element.Value, in)
		}
	}
	if keyed { // The order is no longer that of the list.
		values = append([]string{unknown.Mark}, values...)
	}
	return values
}
