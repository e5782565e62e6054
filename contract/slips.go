package contract

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/match/domain"
	"github.com/employee/employee/internal/slip"
)

// slipAt reports a slip, if there is one.
func (f *findings) slipAt(v *Value, rule string, found *slip.Slip) {
	if found != nil {
		f.at(v, Error, rule, found.Message, found.Hint)
	}
}

// checkText applies a check to a value that is text.
func (f *findings) checkText(v *Value, rule string, check func(string) *slip.Slip) {
	if v != nil && v.Kind == String && !f.full(Error) {
		f.slipAt(v, rule, check(v.Text))
	}
}

// checkEach applies a check to each text of a list.
func (f *findings) checkEach(list *Value, rule string, check func(string) *slip.Slip) {
	for _, v := range each(list) {
		f.checkText(v, rule, check)
	}
}

func (c *Contract) checkHosts(f *findings) {
	f.checkEach(c.Field("guardrails.allowed_domains"), "format", slip.Domain)
	f.checkEach(c.Field("guardrails.blocked_domains"), "format", slip.Domain)
	access := c.Field("permissions.network_access")
	f.checkEach(access, "format", slip.NetworkAccess)
	meansOffline := slices.ContainsFunc(c.Permissions.NetworkAccess, func(entry string) bool { return slip.Offline(entry) != nil })
	if meansOffline && !slices.ContainsFunc(c.Permissions.NetworkAccess, restrictsNetwork) {
		f.checkEach(access, "format", slip.Offline)
	}
}

func restrictsNetwork(entry string) bool {
	return strings.EqualFold(strings.TrimSpace(entry), "none") || domain.NamesHost(entry)
}

func (c *Contract) checkEntries(f *findings) {
	for _, list := range [...]string{
		"guardrails.prohibited_actions", "guardrails.required_approval", "operating_policy.avoid", "operating_policy.ask_first",
		"protocols.human_review.review_triggers",
	} {
		f.checkEach(c.Field(list), "never-matches", slip.Entry)
	}
	for _, aliases := range each(c.Field("enforcement.aliases")) {
		f.checkEach(aliases, "never-matches", slip.Entry)
	}
	for _, list := range [...]string{"scope.in_scope", "scope.out_of_scope", "delegation.excluded_task_types"} {
		f.checkEach(c.Field(list), "never-matches", slip.Scope)
	}
}

// checkTools looks at each place that names a tool. A label may be any text.
func (c *Contract) checkTools(f *findings) {
	labels := make(map[string]bool, len(c.Enforcement.Tools))
	for _, layer := range c.Layers() {
		for label := range layer.Enforcement.Tools {
			labels[labelKey(label)] = true
		}
	}
	unlessLabel := func(check func(string) *slip.Slip) func(string) *slip.Slip {
		return func(name string) *slip.Slip {
			if labels[labelKey(name)] {
				return nil
			}
			return check(name)
		}
	}
	checkTool := unlessLabel(slip.Tool)

	f.checkEach(c.Field("permissions.tool_access"), "never-matches", unlessLabel(slip.Grant))
	for _, label := range each(c.Field("enforcement.tools")) {
		f.slipAtKey(label, slip.Label(label.Key))
		f.checkEach(label, "never-matches", checkTool)
	}
	for _, price := range each(c.Field("enforcement.costs")) {
		f.slipAtKey(price, checkTool(price.Key))
	}
	for _, price := range each(c.Field("enforcement.prices")) {
		f.slipAtKey(price, slip.Tool(price.Key)) // A model's glob is matched as a tool's is.
	}
	for _, gate := range each(c.Field("enforcement.gates")) {
		f.checkEach(gate.Get("tools"), "gate", checkTool)
	}
	for _, test := range each(c.Field("enforcement.tests")) {
		f.checkText(test.Get("tool"), "never-matches", slip.Grant)
	}
}

func labelKey(label string) string { return strings.ToLower(strings.TrimSpace(label)) }

func (f *findings) slipAtKey(v *Value, found *slip.Slip) {
	if found != nil && v.key != nil {
		f.atKey(v, Error, "never-matches", found.Message, found.Hint)
	}
}
