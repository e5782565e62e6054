package ledger

import (
	"io"
	"time"
)

// Counts are firings by outcome.
type Counts struct {
	Blocked int `json:"blocked"`
	Passed  int `json:"passed"`
	Allowed int `json:"allowed"`
	// Approved and Watched findings are neither blocks nor escapes.
	Approved int `json:"approved,omitempty"`
	Watched  int `json:"watched,omitempty"`
}

// Total returns the number of firings.
func (c Counts) Total() int { return c.Blocked + c.Passed + c.Allowed + c.Approved + c.Watched }

// Findings returns the number of firings that found something.
func (c Counts) Findings() int { return c.Total() - c.Passed }

// BlockRate is the share of firings that blocked.
func (c Counts) BlockRate() float64 { return float64(c.Blocked) / float64(max(1, c.Total())) }

// EscapeRate is the share of findings that an escape let through. It leaves out the approved and the watched.
func (c Counts) EscapeRate() float64 {
	return float64(c.Allowed) / float64(max(1, c.Allowed+c.Blocked))
}

// Add adds other to the counts.
func (c *Counts) Add(other Counts) {
	c.Blocked += other.Blocked
	c.Passed += other.Passed
	c.Allowed += other.Allowed
	c.Approved += other.Approved
	c.Watched += other.Watched
}

// Week is a rule's firings in the week from a Monday, 00:00 UTC.
type Week struct {
	Start time.Time `json:"start"`
	Counts
}

// Cause is the findings of one entry of a built-in rule, such as one prohibition,
// or of one field. A firing with several causes counts for each.
type Cause struct {
	Name     string `json:"name"`
	Blocked  int    `json:"blocked"`
	Approved int    `json:"approved,omitempty"`
}

// RuleSummary is the history of one rule.
type RuleSummary struct {
	Rule string `json:"rule"`
	Counts
	First        time.Time `json:"first"`
	Last         time.Time `json:"last"`
	LastBlocked  time.Time `json:"last_blocked,omitzero"`
	LastApproved time.Time `json:"last_approved,omitzero"`
	LastWatched  time.Time `json:"last_watched,omitzero"`
	// Weeks are those with a firing, in order.
	Weeks []Week `json:"weeks"`
	// Causes are in order of most blocked. A gate has none.
	Causes []Cause `json:"causes,omitempty"`
	// Advice is for gates, and rests on the whole ledger, whatever period is counted.
	Advice string `json:"advice,omitempty"`
}

// Summary is a ledger added up.
type Summary struct {
	// Rules are in order of most blocked, and then of most watched.
	Rules []RuleSummary `json:"rules"`
	// Torn counts the lines that are not whole records.
	Torn int `json:"torn_lines"`
}

// Summarize adds up the records from since on, or all for the zero time. Firings
// that were compacted into one line count if the last of them does. Its memory
// grows with rules, causes and weeks, and not with lines.
func Summarize(r io.Reader, since time.Time) (Summary, error) {
	return SummarizeAt(r, since, time.Now())
}

// SummarizeAt is [Summarize] with the advice that holds at a given time. Records
// from more than a day after it are counted, but have no part in the advice.
func SummarizeAt(r io.Reader, since, now time.Time) (Summary, error) {
	latest := now.Add(ClockSlack)
	counted, whole := tally{}, tally{}
	torn, err := readEntries(r, func(e entry, _ []byte) {
		if !e.Last.Before(since) {
			counted.historyOf(e.Rule).count(e)
		}
		if isGate(e.Rule) && !e.Last.After(latest) {
			whole.historyOf(e.Rule).count(e)
		}
	})
	if err != nil {
		return Summary{}, err
	}
	rules := counted.summaries()
	for i := range rules {
		rules[i].Advice = advise(whole.historyOf(rules[i].Rule).summary(), now)
	}
	return Summary{Rules: rules, Torn: torn}, nil
}

// ClockSlack is how far ahead a record may be dated before its clock is taken to be wrong.
const ClockSlack = 24 * time.Hour
