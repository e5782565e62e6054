package ledger

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"strings"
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

// BlockRate is the share of firings that blocked.
func (c Counts) BlockRate() float64 { return float64(c.Blocked) / float64(max(1, c.Total())) }

// EscapeRate is the share of findings that an escape let through. It leaves out the approved and the watched.
func (c Counts) EscapeRate() float64 {
	return float64(c.Allowed) / float64(max(1, c.Allowed+c.Blocked))
}

func (c *Counts) add(other Counts) {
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
	Weeks  []Week `json:"weeks"`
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
// grows with rules and weeks, and not with lines.
func Summarize(r io.Reader, since time.Time) (Summary, error) {
	t := tally{rules: map[string]*history{}}
	var err error
	t.torn, err = readEntries(r, func(e entry, _ []byte) {
		if !e.Last.Before(since) {
			t.historyOf(e.Rule).count(e)
		}
	})
	if err != nil {
		return Summary{}, err
	}
	return t.summary(), nil
}

type tally struct {
	rules map[string]*history
	torn  int
}

type history struct {
	RuleSummary
	weeks map[int64]*Counts
}

const week = 7 * 24 * time.Hour

func (t *tally) historyOf(rule string) *history {
	h := t.rules[rule]
	if h == nil {
		h = &history{RuleSummary{Rule: strings.Clone(rule)}, map[int64]*Counts{}}
		t.rules[h.Rule] = h
	}
	return h
}

func (h *history) count(e entry) {
	at, counts := e.Last, e.counts()
	if h.Total() == 0 || e.First.Before(h.First) {
		h.First = e.First
	}
	h.add(counts)
	if at.After(h.Last) {
		h.Last = at
	}
	if counts.Blocked > 0 && at.After(h.LastBlocked) {
		h.LastBlocked = at
	}
	if counts.Approved > 0 && at.After(h.LastApproved) {
		h.LastApproved = at
	}
	if counts.Watched > 0 && at.After(h.LastWatched) {
		h.LastWatched = at
	}
	start := at.Truncate(week).Unix() // The zero time was a Monday.
	if h.weeks[start] == nil {
		h.weeks[start] = &Counts{}
	}
	h.weeks[start].add(counts)
}

func (t *tally) summary() Summary {
	s := Summary{Rules: []RuleSummary{}, Torn: t.torn}
	for _, h := range t.rules {
		for _, start := range slices.Sorted(maps.Keys(h.weeks)) {
			h.Weeks = append(h.Weeks, Week{time.Unix(start, 0).UTC(), *h.weeks[start]})
		}
		h.Advice = advise(h.RuleSummary)
		s.Rules = append(s.Rules, h.RuleSummary)
	}
	slices.SortFunc(s.Rules, func(a, b RuleSummary) int {
		return cmp.Or(cmp.Compare(b.Blocked, a.Blocked), cmp.Compare(b.Watched, a.Watched), cmp.Compare(a.Rule, b.Rule))
	})
	return s
}
