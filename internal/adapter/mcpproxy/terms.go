package mcpproxy

import (
	"errors"
	"slices"
	"time"

	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/runtime"
)

// terms are what the proxy itself needs to know of one version of the contract.
type terms struct {
	version *runtime.Employee
	// timeLimit is max_execution_time, or 0.
	timeLimit time.Duration
	// historyGates are the ids of the gates that count a task's calls.
	historyGates []string
	// readsResults is set if some gate does. Only then are there reviews.
	readsResults bool
	// withholdsResults is set unless all such gates only watch. Only then are unclear lines dropped.
	withholdsResults bool
}

// terms returns those that hold now. It may wait for the file to settle, so p.mu must not be held.
func (p *proxy) terms() *terms {
	version := p.emp.Snapshot()
	t := p.latestTerms.Load()
	if t != nil && t.version == version {
		return t
	}
	c := version.Contract()
	t = &terms{
		version:          version,
		timeLimit:        policy.LimitsOf(c).ExecutionTime,
		historyGates:     policy.HistoryGates(c),
		readsResults:     version.ReadsResults(),
		withholdsResults: policy.WithholdsResults(c) || version.Err() != nil,
	}
	p.latestTerms.Store(t)
	return t
}

var errOtherReasons = errors.New("the call now needs approval for a reason that the person was not shown; make the call anew")

// answerTo returns the answer that a stateless call came back with. The contract may
// have changed since the question, and an approval covers only what was shown.
func (c *call) answerTo(question runtime.Decision) (bool, error) {
	if !*c.answer {
		return false, nil
	}
	for _, r := range question.Reasons {
		isSame := func(shown runtime.Reason) bool { return shown.Rule == r.Rule && shown.Message == r.Message }
		if !slices.ContainsFunc(c.shown, isSame) {
			return false, errOtherReasons
		}
	}
	return true, nil
}
