// Package compare has what rules use to say how an agent's authority changes
// between two contracts. A change that is not known to be safe is a widening.
package compare

import (
	"maps"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/entry"
)

// Direction is what a change does to authority.
type Direction string

// The directions.
const (
	Widened  Direction = "widened"
	Narrowed Direction = "narrowed"
	// Review is for instructions in prose, whose effect only a reader can judge.
	Review  Direction = "review"
	Neutral Direction = "neutral"
)

// Opposite returns the direction of the same change in reverse.
func (d Direction) Opposite() Direction {
	switch d {
	case Widened:
		return Narrowed
	case Narrowed:
		return Widened
	}
	return d
}

// Change is one difference. Old or New is "" for something added or removed.
type Change struct {
	Direction Direction `json:"direction"`
	Field     string    `json:"field"`
	// What is our own words; Old and New are the contracts'.
	What string `json:"what"`
	Old  string `json:"old,omitempty"`
	New  string `json:"new,omitempty"`
	// File is the parent in which it changed, from the agent's directory, or "".
	File string `json:"file,omitempty"`
	// HeldBy is set if the change is neutral because another file makes up for it. It is a parent, or [OwnContract].
	HeldBy string `json:"held_by,omitempty"`
}

// OwnContract stands for the agent's own file among its parents.
const OwnContract = "."

// Diff compares two contracts, one field at a time.
type Diff struct {
	Before, After *contract.Contract
	// BeforeIsInherited and AfterIsInherited are set for a parent, in which a key that is left out says nothing.
	BeforeIsInherited, AfterIsInherited bool
	// BeforeRoot and AfterRoot are equal if the two files' paths stand for the same.
	// BeforeHome and AfterHome are if their commands run in the same directory.
	BeforeRoot, AfterRoot, BeforeHome, AfterHome string
	// Entries reads the entries of both.
	Entries *entry.Cache
	// Field is the one being compared.
	Field   string
	Changes []Change
}

// Add reports a change to the field.
func (d *Diff) Add(direction Direction, what, before, after string) {
	d.Changes = append(d.Changes, Change{Direction: direction, Field: d.Field, What: what, Old: before, New: after})
}

// Texts returns the field's two values.
func (d *Diff) Texts() (before, after string) {
	return d.Before.Field(d.Field).String(), d.After.Field(d.Field).String()
}

// Lists returns the field's two lists.
func (d *Diff) Lists() (before, after []string) {
	return d.Before.Field(d.Field).Strings(), d.After.Field(d.Field).Strings()
}

// Sets reports removed entries in one direction and added ones in the other.
func (d *Diff) Sets(before, after []string, key func(string) string, noun string, removal Direction) {
	for _, entry := range Missing(before, after, key) {
		d.Add(removal, noun+" removed", entry, "")
	}
	for _, entry := range Missing(after, before, key) {
		d.Add(removal.Opposite(), noun+" added", "", entry)
	}
}

// AllowList reports a list that came or went, as an empty one allows all.
func (d *Diff) AllowList(before, after []string) (reported bool) {
	switch {
	case len(before) > 0 && len(after) == 0:
		d.Add(Widened, "allow list emptied, which allows all", strings.Join(before, ", "), "")
	case len(before) == 0 && len(after) > 0:
		d.Add(Narrowed, "allow list added", "", strings.Join(after, ", "))
	default:
		return false
	}
	return true
}

// Toggle compares a field that grants something or does not.
func (d *Diff) Toggle(grants func(string) bool, on, off string) {
	before, after := d.Texts()
	switch {
	case grants(after) && !grants(before):
		d.Add(Widened, on, before, after)
	case grants(before) && !grants(after):
		d.Add(Narrowed, off, before, after)
	case before != after:
		d.Add(Neutral, "changed", before, after)
	}
}

// IsTrue is for [Diff.Toggle].
func IsTrue(value string) bool { return value == "true" }

// Bound compares limits where nil is none, and a greater one allows more.
func Bound[T any](d *Diff, before, after *T, compare func(T, T) int, more, less string) {
	was, is := d.Texts()
	switch {
	case before == nil && after == nil:
	case after == nil:
		d.Add(Widened, "limit removed", was, is)
	case before == nil:
		d.Add(Narrowed, "limit added", was, is)
	case compare(*after, *before) > 0:
		d.Add(Widened, more, was, is)
	case compare(*after, *before) < 0:
		d.Add(Narrowed, less, was, is)
	}
}

// UnlessZero is for a limit of which zero is none.
func UnlessZero[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// Missing returns the entries of a that b has nothing equal to, once each.
func Missing(a, b []string, key func(string) string) (entries []string) {
	have := make(map[string]bool, len(b))
	for _, entry := range b {
		have[key(entry)] = true
	}
	for _, entry := range a {
		if k := key(entry); !have[k] {
			have[k] = true
			entries = append(entries, entry)
		}
	}
	return entries
}

// Keys returns those of either map, sorted.
func Keys[V any](a, b map[string]V) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Collapse makes each run of white space one space.
func Collapse(s string) string { return strings.Join(strings.Fields(s), " ") }
