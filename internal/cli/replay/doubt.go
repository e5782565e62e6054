package replay

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/condition"
	"github.com/employee/employee/internal/decisionlog"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/internal/policy/ruleid"
	"github.com/employee/employee/runtime/gate"
)

// Why a request cannot be decided, if it is whole.
const (
	doubtCommand = "a command gate reads the request, and runs only with --run-commands"
	doubtPartial = "a gate counts the task's earlier requests, and the log has those only with compliance.audit_required"
	doubtGap     = "a gate counts the task's earlier requests, and not all of those are known"
	doubtSpend   = "a cap or the rate limit stopped the request, and the log has what was spent before only with compliance.audit_required"
	doubtTokens  = "a cap stopped the request, and the log does not have the tokens that were recorded before"
	doubtFile    = "the decision turns on a file that has changed since"
)

// doubtOf says why a decision may not be the one that the request would have had, or returns "".
func (r *Replay) doubtOf(ctx context.Context, p *policy.Policy, step *Step, d *policy.Decision) string {
	if step.Lost != "" {
		if isDeniedUnread(p, step, d) {
			return ""
		}
		return step.Lost
	}
	if r.disk.readNewer && r.turnsOnNewerFile(ctx, p, step, d) {
		return doubtFile
	}
	hasGap := d.ReadHistory && (r.gaps[step.Request.TaskID] || r.holds > 0 && hasFinding(d, turnsOnHold))
	isSureDenial := func(reason policy.Reason) bool {
		restsOnGap := hasGap && p.CountsHistory(reason.Rule)
		return reason.Effect == policy.Deny && !wasSkipped(reason) && !restsOnGap
	}
	isPartial := step.Logged != nil && step.Logged.AuditDays == 0
	switch {
	case slices.ContainsFunc(d.Reasons, isSureDenial):
		return ""
	case slices.ContainsFunc(d.Reasons, wasSkipped), len(d.Reasons) == 0 && hasFinding(d, wasSkipped):
		return doubtCommand
	case hasGap && isPartial:
		return doubtPartial
	case hasGap:
		return doubtGap
	case isPartial && step.wasStoppedBy(r.isStandingLimit):
		return doubtSpend
	case policy.HasPrices(r.contract) && step.wasStoppedBy(r.isStandingCap):
		return doubtTokens
	}
	return ""
}

// isDeniedUnread reports a denial that no input could change: the agent is not at work, or has no such tool.
func isDeniedUnread(p *policy.Policy, step *Step, d *policy.Decision) bool {
	if !p.IsActive() {
		return true
	}
	isNameLost := step.Logged == nil || slices.Contains(slices.Concat(step.Logged.Cut, step.Logged.Hidden), "tool")
	tool := step.Request.Tool
	isRefused := slices.ContainsFunc(d.Reasons, func(r policy.Reason) bool { return r.Rule == ruleid.Tool && r.Effect == policy.Deny })
	return !isNameLost && isRefused && !p.OffersTool(tool)
}

// turnsOnNewerFile decides once more without such files. A gate does not count a finding
// that the file has already, and cannot apply an edit to a file that has it already.
func (r *Replay) turnsOnNewerFile(ctx context.Context, p *policy.Policy, step *Step, d *policy.Decision) bool {
	r.disk.hidesNewer = true
	without := p.Check(ctx, (*policy.Request)(&step.Request))
	r.disk.hidesNewer = false
	return verdictOnContent(p, *d) != verdictOnContent(p, without)
}

// verdictOnContent leaves out the rules that count requests, as they have this one by now.
func verdictOnContent(p *policy.Policy, d policy.Decision) string {
	counts := func(r decisionlog.Reason) bool {
		return r.Rule == ruleid.Budget || r.Rule == ruleid.Rate || p.CountsHistory(r.Rule)
	}
	logged := d.Logged()
	logged.Effect = decisionlog.Allow
	logged.Reasons = slices.DeleteFunc(logged.Reasons, counts)
	logged.Watched = slices.DeleteFunc(logged.Watched, counts)
	return logged.Verdict()
}

// isStandingLimit reports a reason from a cap or a rate limit that the contract still has.
func (r *Replay) isStandingLimit(reason decisionlog.Reason) bool {
	isLimit := reason.Rule == ruleid.Budget || reason.Rule == ruleid.Rate
	statesIt := func(c *contract.Contract) bool { return c.Field(reason.Field).String() != "" }
	return isLimit && reason.Field != "" && slices.ContainsFunc(r.contract.Layers(), statesIt)
}

func (r *Replay) isStandingCap(reason decisionlog.Reason) bool {
	return reason.Rule == ruleid.Budget && r.isStandingLimit(reason)
}

func hasFinding(d *policy.Decision, fits func(policy.Reason) bool) bool {
	return slices.ContainsFunc(d.Reasons, fits) || slices.ContainsFunc(d.Watched, fits)
}

func wasSkipped(r policy.Reason) bool { return errors.Is(r.Err, gate.ErrCommandSkipped) }

func turnsOnHold(r policy.Reason) bool {
	return strings.HasSuffix(r.Message, condition.ErrUnsure.Error())
}
