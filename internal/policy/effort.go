package policy

import (
	"bytes"

	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/match/glob"
	"github.com/employee/employee/internal/match/text"
	"github.com/employee/employee/internal/policy/ruleid"
)

// The steps that the rules take.
const (
	stepsForChange = 600
	// stepsForRun is for a run of any gate, and stepsForRunByte for putting its text together.
	stepsForRun     = 2000
	stepsForRunByte = 1
	// stepsForPhraseByte is for searching text for the entries' words.
	stepsForPhraseByte = 12
	// stepsForProseByte is for the slowest task or action, where each second letter starts a word.
	stepsForProseByte  = 28
	stepsForAmountByte = 150
	stepsForArgument   = 300
	stepsForLookUp     = 2000
)

// meter returns what counts the work on the request.
func (e *evaluation) meter() *effort.Meter {
	if e.facts != nil {
		return e.facts.Effort
	}
	return &e.effort
}

// afforded returns a task or an action for one more reading, as each layer reads them anew.
// If no work is left for that it returns "", and [evaluation.objectToEffort] asks.
func (e *evaluation) afforded(prose string) string {
	const alwaysRead = 4 << 10
	if len(prose) > alwaysRead && !e.meter().SpendEach(text.Weight(prose), stepsForProseByte) {
		return ""
	}
	return prose
}

// objectToEffort asks about a request that some rule could not read to its end.
func (e *evaluation) objectToEffort() {
	if err := e.meter().Err(); err != nil {
		e.addReason(Reason{Rule: ruleid.Request, Effect: Ask, Message: "not all of the request was checked, as " + err.Error()})
	}
}

// maxSwelling bounds what characters that stand for whole words add to a request, up to eleven bytes for one.
const maxSwelling = 1 << 20

func (r *Request) swelling() int {
	size := text.Swelling(r.Task) + text.Swelling(r.Action)
	mayHaveAny := bytes.IndexByte(r.Input, 0xE3) >= 0 || bytes.IndexByte(r.Input, 0xEF) >= 0 || bytes.Contains(r.Input, []byte(`\u`))
	if !mayHaveAny {
		return size
	}
	for scalar := range strictjson.Scalars(string(r.Input)) {
		size += text.Swelling(scalar.Text)
	}
	return size
}

// spendOnGlobs reports whether a name can be matched against some globs, with and without its directory.
func (e *evaluation) spendOnGlobs(globs []string, name string) bool {
	const stepsForGlob = 150
	for _, pattern := range globs {
		e.meter().SpendEach(len(name)+1, 2*glob.Steps(pattern))
	}
	return e.meter().SpendEach(len(globs), stepsForGlob)
}
