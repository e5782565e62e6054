package hook

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/policy"
)

// subagentMark stands between a call's id and that of its subagent, in the id of a hold.
const subagentMark = "@"

// holdOf returns the id under which a call that is put to a person has its cost held.
func (e *event) holdOf(call string) string {
	id := cmp.Or(call, e.host.Name+"-"+rand.Text())
	if subagent := e.text("agent_id"); subagent != "" {
		return id + subagentMark + subagent
	}
	return id
}

// closeHolds settles the hold of a call that ran, even if it failed. A host does not
// report every refusal, so a hold that is still open when its call is over is released.
func (e *event) closeHolds(ctx context.Context, agent Agent) error {
	hostAsks := slices.ContainsFunc(e.host.Events, func(other host.Event) bool { return other.Asks && !other.Optional })
	c := agent.Contract()
	takesHolds := hostAsks && (policy.PricesCalls(c) || len(policy.HistoryGates(c)) > 0)
	if !takesHolds {
		return nil
	}
	balance, err := agent.Budget().Balance(ctx)
	for _, hold := range balance.Holds {
		var failure error
		switch {
		case !e.ends(hold):
		case e.Moment == host.ToolRan:
			_, failure = agent.Budget().Settle(ctx, hold.ID, hold.Amount)
		default:
			_, failure = agent.Budget().Release(ctx, hold.ID)
		}
		err = errors.Join(err, failure)
	}
	return err
}

// ends reports whether the event says that a hold's call is over.
func (e *event) ends(hold budget.Hold) bool {
	call, subagent, _ := strings.Cut(hold.ID, subagentMark)
	isOfSession := hold.Task != "" && hold.Task == e.conversation()
	switch e.Moment {
	case host.ToolRan, host.ToolDenied:
		return call == e.text("tool_use_id")
	case host.ToolsDone:
		return slices.ContainsFunc(e.payload.Get("tool_calls.#.tool_use_id").Array(), func(id gjson.Result) bool { return id.Str == call })
	case host.TurnEnd, host.SubagentStop: // A subagent may go on after the turn that began it.
		return isOfSession && subagent == e.text("agent_id")
	case host.SessionEnd:
		return isOfSession
	}
	return false
}
