package policy

// Effect is the outcome of a request. The zero value denies.
type Effect uint8

// The effects, from the strictest.
const (
	Deny Effect = iota
	Ask
	Allow
)

func (e Effect) String() string { return [...]string{Deny: "deny", Ask: "ask", Allow: "allow"}[e] }

// orAsk returns the effect of a finding that may be mistaken, which a person is left to judge.
func (e Effect) orAsk(unsure bool) Effect {
	if unsure {
		return max(e, Ask)
	}
	return e
}

// Reason is one rule's objection to a request.
type Reason struct {
	Rule   string
	Effect Effect
	// File, Field and Line say where the rule is written.
	File, Field string
	Line        int
	// Matched is the contract's entry that the request met.
	Matched string
	Message string
	// Err is why a gate could not judge.
	Err error
	// Start and End are the byte offsets of the cause in screened prose, or both 0.
	Start, End int
}

// Decision is an effect and every reason for it.
type Decision struct {
	Effect  Effect
	Reasons []Reason
	// Watched are the findings of gates that only watch. Their effect is Allow.
	Watched []Reason
	// Admitted say under which entries a model admitted the task. Their effect is Allow.
	Admitted []Reason
	// SkippedModel is set if a model that was not opened might have admitted the task.
	SkippedModel bool
	// Approval is the id of the stored question that it waits for or rests on, and AnsweredBy is who answered that.
	Approval, AnsweredBy string
	// StoreFlags are the arguments with which a person's command finds a question that is open.
	StoreFlags []string
	// Failure is a fault of ours or of a store, as opposed to a refusal. It comes with a denial.
	Failure error
	// ReadClock is set if a condition asked for the time.
	ReadClock bool
	// ReadHistory is set if one asked what the task did earlier.
	ReadHistory bool
	// Steps is the work that deciding took, as package effort counts it.
	Steps int64
}
