package lint

import (
	"maps"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/spelling"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/internal/policy/ruleid"
)

// maxSearches bounds the names whose near spellings are looked for, as each search reads every name.
const maxSearches = 200

// toolChecker finds names that no tool is likely to have. We cannot list the
// tools of MCP servers, so a name is suspect only if it reads as a label or
// nearly matches another.
type toolChecker struct {
	*reviewer
	// labels has the labels of enforcement.tools in lower case, and whether each has any tool.
	labels map[string]bool
	// labelNames are the labels as written, and granted the names that tool_access stands for.
	labelNames, granted []string
	mayCall             func(string) bool
	searches            int
}

func (r *reviewer) checkTools() {
	c := r.contract
	if len(c.Permissions.ToolAccess)+len(c.Enforcement.Costs)+len(c.Enforcement.Gates) == 0 {
		return
	}
	t := &toolChecker{reviewer: r, labels: map[string]bool{}}
	labels := r.items("enforcement.tools")
	for _, layer := range c.Layers() {
		for _, label := range slices.Sorted(maps.Keys(layer.Enforcement.Tools)) {
			key := policy.ToolKey(label)
			t.labels[key] = t.labels[key] || len(layer.Enforcement.Tools[label]) > 0
			t.labelNames = append(t.labelNames, label)
		}
	}
	for _, v := range r.items("permissions.tool_access") {
		t.checkGrant(v)
	}
	for _, v := range r.items("enforcement.costs") {
		t.checkUse(v, v.Key)
	}
	for _, gate := range r.items("enforcement.gates") {
		t.checkUses(gate.Get("tools"))
	}
	t.checkConditions()
	for _, label := range labels {
		t.checkUses(label)
	}
	for _, test := range r.items("enforcement.tests") {
		if tool := test.Get("tool"); tool != nil && test.Get("rule").String() != ruleid.Tool {
			t.checkUse(tool, tool.Text)
		}
	}
}

func (t *toolChecker) checkGrant(v *contract.Value) {
	name := policy.ToolKey(v.Text)
	if _, isLabel := t.labels[name]; isLabel || isKnownTool(name) || strings.HasSuffix(name, "-cli") {
		return
	}
	if near := t.nearKnownName(name); near != "" {
		t.warn(v, "unknown-tool", "is nearly "+safe.Quote(near)+", but grants only a tool of exactly its own name", "did you mean "+near+"?")
	} else if readsAsLabel(name) {
		t.warn(v, "unknown-tool", "reads as a label, but nothing defines "+safe.Quote(v.Text)+", so it grants no tool",
			"list its tools and programs under enforcement.tools, or name them here")
	}
}

func (t *toolChecker) checkUses(list *contract.Value) {
	if list == nil {
		return
	}
	for i := range list.Items {
		t.checkUse(&list.Items[i], list.Items[i].Text)
	}
}

// checkUse looks at a name that a gate, a price, a label or a test has.
func (t *toolChecker) checkUse(v *contract.Value, name string) {
	name = policy.ToolKey(name)
	hasTools, isLabel := t.labels[name]
	if isLabel && !hasTools {
		t.warn(v, "unknown-tool", "names a label that has no tools, so it matches no call", "list them under enforcement.tools")
	}
	if isLabel || isKnownTool(name) {
		return
	}
	near := t.nearKnownName(name)
	if near == "" {
		near = t.nearGrant(name)
	}
	if near != "" {
		t.warn(v, "unknown-tool", "is nearly "+safe.Quote(near)+", but does not match its calls", "did you mean "+near+"?")
	}
}

func isKnownTool(name string) bool {
	return host.ClassNamed(name) != host.Unclassed || host.ClassOf(name) != host.Unclassed || program.Knows(name)
}

// longNames are the classes and the hosts' tools that no other name is near to by chance.
var longNames = []string{"terminal", "browser", "WebFetch", "WebSearch", "MultiEdit", "NotebookEdit", "PowerShell", "run_shell_command", "apply_patch"}

// nearKnownName returns the label, class or host's tool that a name is a slip for, or "".
func (t *toolChecker) nearKnownName(name string) string {
	t.searches++
	if t.searches > maxSearches || strings.ContainsAny(name, "*?[{") {
		return ""
	}
	for _, short := range [...]string{"Bash", "Read", "Write", "Edit", "shell", "editor"} {
		if spelling.SwapsNeighbours(name, strings.ToLower(short)) {
			return short
		}
	}
	if near := spelling.Nearest(name, t.labelNames); near != "" && !t.isUnderLabel(name, near) {
		return near
	}
	bare := spelling.LettersAndDigits(name)
	for _, long := range longNames {
		known := strings.ReplaceAll(strings.ToLower(long), "_", "")
		if spelling.IsOneSlipFrom(bare, known) {
			return long
		}
	}
	return ""
}

// isUnderLabel is true of refund in "refunds: [refund]".
func (t *toolChecker) isUnderLabel(name, label string) bool {
	return slices.ContainsFunc(t.contract.Layers(), func(layer *contract.Contract) bool {
		return slices.ContainsFunc(layer.Enforcement.Tools[label], func(tool string) bool { return policy.ToolKey(tool) == name })
	})
}

// nearGrant returns the granted name that one which can never be called is a slip for, or "".
func (t *toolChecker) nearGrant(name string) string {
	if len(t.contract.Permissions.ToolAccess) == 0 || t.searches > maxSearches {
		return ""
	}
	if t.mayCall == nil {
		t.granted, t.mayCall = policy.Grants(t.contract)
	}
	if t.mayCall(name) {
		return ""
	}
	if near := spelling.Nearest(name, t.granted); near != "" {
		return near
	}
	bare := spelling.LettersAndDigits(host.BareName(name))
	for _, granted := range t.granted {
		other := spelling.LettersAndDigits(host.BareName(granted))
		isOnOneServer := host.BareName(name) == name || host.BareName(granted) == granted
		if isOnOneServer && other != "" && spelling.IsNear(bare, other) {
			return granted
		}
	}
	return t.grantWithVerb(name)
}

// grantWithVerb returns issue_refund for refund, which its author may take for the name of what it does.
func (t *toolChecker) grantWithVerb(name string) string {
	for _, granted := range t.granted {
		if strings.HasSuffix(granted, "_"+name) || strings.HasPrefix(granted, name+"_") {
			return granted
		}
	}
	return ""
}

// readsAsLabel reports words, or a name that ends in a kind of tool, as
// "sql-client" does. A tool's own name starts with what it does: "get-client".
func readsAsLabel(name string) bool {
	isPath := strings.HasPrefix(name, ".") || strings.HasPrefix(name, "/") || strings.Contains(name, `:\`)
	if strings.Contains(name, " ") {
		return !isPath
	}
	if strings.ContainsAny(name, "*?[{/.") || strings.HasPrefix(name, "mcp__") {
		return false
	}
	if slices.Contains([]string{"all", "any", "everything"}, name) {
		return true
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' })
	if len(words) == 0 {
		return false
	}
	opensWithVerb := len(words) > 1 && isToolVerb(words[0])
	switch words[len(words)-1] {
	case "tools", "tooling", "toolkit", "toolchain", "utilities", "frameworks", "libraries", "linters", "formatters", "compilers",
		"debuggers", "editors", "ides":
		return !opensWithVerb
	case "access", "api", "apis", "client", "clients", "framework", "interpreter", "library", "notebook", "notebooks", "requests", "sdk", "services":
		// Functions have underscores, and code_interpreter is a real one.
		return !opensWithVerb && strings.Contains(name, "-")
	}
	return false
}

func isToolVerb(word string) bool {
	isVerb := english.IsVerb(word) && !strings.HasSuffix(word, "ing") && word != "test" && word != "build"
	return isVerb || slices.Contains([]string{"get", "list", "call", "describe", "load", "show"}, word)
}
