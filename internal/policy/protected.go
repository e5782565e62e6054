package policy

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/unknown"
	"github.com/employee/employee/internal/policy/compare"
	"github.com/employee/employee/internal/policy/prompt"
	"github.com/employee/employee/internal/policy/ruleid"
)

// protectedRule keeps the agent from changing what holds it to its contract. That of
// its own layer does so for all.
type protectedRule struct {
	layer *layer
	// forbidder is the layer that forbids all such changes. Without one, only the parents' files are protected.
	forbidder          *contract.Contract
	files              func() *protectedFiles
	ignoresUncommitted bool
}

func newProtectedRule(l *layer, options *Options) *protectedRule {
	r := &protectedRule{layer: l, forbidder: forbidderOf(l.agent), ignoresUncommitted: options.IgnoreUncommitted}
	r.files = sync.OnceValue(func() *protectedFiles { return findProtected(l, options, r.forbidder != nil) })
	return r
}

func forbidderOf(c *contract.Contract) *contract.Contract {
	if !c.Permissions.CanModifyPermissions {
		return c
	}
	if at := slices.IndexFunc(c.Ancestors(), forbidsChanges); at >= 0 {
		return c.Ancestors()[at]
	}
	return nil
}

// forbidsChanges is false for a base that leaves the key out. An agent's contract has the default even as a parent.
func forbidsChanges(parent *contract.Contract) bool {
	return !parent.Permissions.CanModifyPermissions && (parent.Field(protectedField) != nil || !parent.Enforcement.Base)
}

func comparePermission(d *compare.Diff) {
	was, is := forbidderOf(d.Before) == nil, forbidderOf(d.After) == nil
	if d.Before.Enforcement.Base && d.After.Enforcement.Base {
		was, is = !slices.ContainsFunc(d.Before.Layers(), forbidsChanges), !slices.ContainsFunc(d.After.Layers(), forbidsChanges)
	}
	before, after := d.Texts()
	switch {
	case is && !was:
		d.Add(compare.Widened, "granted", before, after)
	case was && !is:
		d.Add(compare.Narrowed, "withdrawn", before, after)
	case before != after:
		d.Add(compare.Neutral, "changed", before, after)
	}
}

const protectedField = "permissions.can_modify_permissions"

func (*protectedRule) fields() []Field {
	return []Field{{
		Path:        protectedField,
		Enforcement: Enforcement{ruleid.Protected, "deny changes to the contract, gate scripts, state and hooks", needsCall},
		Grant:       Grant{isTrue, "the agent may change its contract, gate scripts, state and hooks"},
		Implied:     "false (the default)",
		Compare:     comparePermission,
		IsSummed:    true,
	}}
}

func (r *protectedRule) check(e *evaluation) {
	facts := e.facts
	protectsNothing := r.layer.isInherited() || r.forbidder == nil && len(e.policy.layers) == 1
	if facts == nil || protectsNothing || len(facts.Changes)+len(facts.Commands) == 0 {
		return
	}
	e.ran(ruleid.Protected)
	effect, message := r.gravestThreat(facts, e.policy.KeepsHistory())
	switch {
	case effect == Allow:
	case r.forbidder == nil:
		e.addReason(Reason{Rule: ruleid.Protected, Effect: effect, Field: "spec.extends", Message: message})
	default:
		e.addReasonIn(r.forbidder, Reason{Rule: ruleid.Protected, Effect: effect, Field: protectedField, Message: message})
	}
}

func (r *protectedRule) gravestThreat(facts *call.Facts, keepsHistory bool) (Effect, string) {
	for _, cmd := range facts.Commands {
		ours := ourInvocation(cmd)
		switch {
		case ours == nil || r.forbidder == nil:
		case isStateCommand(ours):
			return Deny, "the agent may not use employee to change its own budget or hooks, or to answer its own questions"
		case keepsHistory && ours.Is("employee admit"):
			return Deny, "the agent may not use employee admit, which would add to its history what it has not done; employee check changes nothing"
		}
	}
	question := ""
	for i := range facts.Changes {
		change := &facts.Changes[i]
		for _, spelling := range facts.Links.Spellings(change.Path) {
			if !facts.Effort.Spend(stepsForLookUp + stepsForArgument*len(r.files().paths)) {
				return Allow, "" // The request as a whole is asked about.
			}
			file, sure := r.files().threatened(facts.System, change, spelling)
			if file == nil {
				continue
			}
			shown := safe.Quote(relativeTo(r.files().dirs, spelling))
			switch {
			case sure && !change.Unsure:
				return Deny, "the agent may not change " + file.what + ", as this would at " + shown
			case sure:
				question = "the command may change " + file.what + ", at " + shown
			case question == "":
				question = "the path " + shown + " is known only at run time, and could be " + file.what
			}
		}
	}
	if question == "" && !r.ignoresUncommitted {
		question = r.sweepThreat(facts)
	}
	if question == "" {
		question = r.indirectThreat(facts)
	}
	if question == "" && r.forbidder != nil && mayChangeStateInCode(facts, keepsHistory) {
		question = "the command hands a program what could answer the agent's own questions, or change its budget or its hook"
	}
	if question == "" && r.forbidder != nil && r.mayCopyOurProgram(facts) {
		question = "the command may copy the employee program, and a copy could answer the agent's own questions"
	}
	if question == "" {
		return Allow, ""
	}
	return Ask, question
}

// indirectThreat finds a protected file that may be changed in a way that we cannot follow.
func (r *protectedRule) indirectThreat(facts *call.Facts) string {
	var mentions []string
	for _, code := range facts.Code {
		if cmd := code.Command; cmd != nil && !cmd.Remote {
			matches := globMatches(facts, cmd, code.Text)
			if !facts.Effort.SpendEach(len(matches), stepsForArgument) {
				return ""
			}
			mentions = append(append(mentions, code.Text), matches...)
		}
	}
	if slices.ContainsFunc(facts.Changes, func(c call.Change) bool { return unknown.In(c.Path) && !c.Wholesale }) {
		mentions = append(mentions, facts.Texts...) // The path may come from anywhere in the call.
	}
	names := len(r.files().paths) + len(r.files().endings)
	for _, mention := range mentions {
		if !facts.Effort.SpendEach(names, stepsForPhraseByte+len(mention)/4) {
			return ""
		}
		if file := r.files().namedIn(mention); file != nil {
			return "the command hands " + file.what + " to a program that could change it"
		}
	}
	if len(facts.Code) > 0 && facts.Globs.IsSpent() {
		return "the command's globs match too many files to look for a protected one among them"
	}
	if !slices.ContainsFunc(facts.Changes, func(c call.Change) bool { return unknown.Whole(c.Path) }) {
		return ""
	}
	for listed := range facts.Listed {
		if file, _ := r.files().threatened(facts.System, &call.Change{}, paths.Normal(paths.Clean(listed))); file != nil {
			return "the files that the command lists are changed, and " + file.what + " could be among them"
		}
	}
	return ""
}

// globMatches returns what the shell makes of an argument that is a glob.
func globMatches(facts *call.Facts, cmd *call.Command, word string) (matches []string) {
	const longestGlob = 256
	if len(word) > longestGlob || !strings.ContainsAny(word, "*?") || strings.ContainsAny(word, " \n") {
		return nil
	}
	for _, dir := range cmd.Dirs {
		matches = append(matches, facts.Globs.Expand(dir, word)...)
	}
	return matches
}

// relativeTo returns a spelling as it is seen from the nearest of some directories.
func relativeTo(dirs []string, spelling string) string {
	shortest := spelling // A work tree may be inside the project.
	for _, dir := range dirs {
		if rest, below := paths.Below(spelling, dir); below && len(rest) < len(shortest) {
			shortest = rest
		}
	}
	return unknown.Show(path.Clean(shortest))
}

// prompt adds nothing, as an agent that does its job never meets this rule.
func (*protectedRule) prompt(*prompt.Prompt) {}
