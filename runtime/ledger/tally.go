package ledger

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"
)

// tally has a history for each rule.
type tally map[string]*history

type history struct {
	RuleSummary
	weeks  map[int64]*Counts
	causes map[string]*Cause
}

const week = 7 * 24 * time.Hour

func (t tally) historyOf(rule string) *history {
	h := t[rule]
	if h == nil {
		h = &history{RuleSummary{Rule: strings.Clone(rule)}, map[int64]*Counts{}, map[string]*Cause{}}
		t[h.Rule] = h
	}
	return h
}

func (t tally) summaries() []RuleSummary {
	rules := []RuleSummary{}
	for _, h := range t {
		rules = append(rules, h.summary())
	}
	slices.SortFunc(rules, func(a, b RuleSummary) int {
		return cmp.Or(cmp.Compare(b.Blocked, a.Blocked), cmp.Compare(b.Watched, a.Watched), cmp.Compare(a.Rule, b.Rule))
	})
	return rules
}

func (h *history) count(e entry) {
	at, counts := e.Last, e.counts()
	if h.Total() == 0 || e.First.Before(h.First) {
		h.First = e.First
	}
	h.Add(counts)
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
	h.weeks[start].Add(counts)
	for _, name := range e.Causes {
		if h.causes[name] == nil {
			name = strings.Clone(name)
			h.causes[name] = &Cause{Name: name}
		}
		h.causes[name].Blocked += counts.Blocked
		h.causes[name].Approved += counts.Approved
	}
}

func (h *history) summary() RuleSummary {
	r := h.RuleSummary
	for _, start := range slices.Sorted(maps.Keys(h.weeks)) {
		r.Weeks = append(r.Weeks, Week{time.Unix(start, 0).UTC(), *h.weeks[start]})
	}
	for _, cause := range h.causes {
		r.Causes = append(r.Causes, *cause)
	}
	slices.SortFunc(r.Causes, func(a, b Cause) int {
		return cmp.Or(cmp.Compare(b.Blocked, a.Blocked), cmp.Compare(b.Approved, a.Approved), cmp.Compare(a.Name, b.Name))
	})
	return r
}
