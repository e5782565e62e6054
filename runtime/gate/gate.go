// Package gate has predicates over text, and the gates that name them.
//
// A rule that is costly to break, broken often and decidable by a machine
// should not rest on a prompt. A predicate knows nothing of agents, so package
// runtime can mount the same one in several places.
package gate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/employee/employee/internal/base/effort"
)

// Input is what a predicate reads.
type Input struct {
	Text string
	// Path is the file that Text belongs in, or "".
	Path string
	// Fragment is set if Text is only a part of that file.
	Fragment bool
}

// Finding is one breach of a gate.
type Finding struct {
	// Line counts from 1. It is 0 for a finding of the whole text.
	Line    int
	Message string
	// Start and End are the byte offsets of the breach, or both 0.
	Start, End int
	// Escaped is set by [Gate.Run] if the line carries the gate's escape text.
	Escaped bool
}

// Predicate finds breaches. An error means that it could not tell, and blocks.
type Predicate func(context.Context, Input) ([]Finding, error)

// Func makes a predicate of a pure function.
func Func(find func(text string) []Finding) Predicate {
	return func(_ context.Context, in Input) ([]Finding, error) { return find(in.Text), nil }
}

// Kind is a built-in kind of gate, which says what the gate reads. A gate built
// in Go needs none: the predicates of this package are recognised, and one of
// your own reads text.
type Kind string

// The kinds.
const (
	KindPattern Kind = "pattern"
	KindWords   Kind = "words"
	// KindGoMoney reads only .go files.
	KindGoMoney Kind = "go-money"
	// KindSchema reads a tool's input.
	KindSchema  Kind = "schema"
	KindCommand Kind = "command"
	KindSecrets Kind = "secrets"
	// KindWhen is a condition on the request and its task. Only a contract can declare one.
	KindWhen Kind = "when"
)

// Source is something that a gate can read.
type Source string

// The sources.
const (
	// Requests are a task, an action and the wording of a call.
	Requests Source = "requests"
	// Files is content that is being written.
	Files Source = "files"
	// Results are what tools return.
	Results Source = "results"
)

// Gate is a predicate with a name, a reason and a place.
type Gate struct {
	ID string
	// Why goes into the prompt and into every refusal.
	Why   string
	Check Predicate
	Kind  Kind
	// Paths are globs, relative to the contract. They narrow the gate to what is
	// written to those files. One that starts with "!" leaves files out.
	Paths []string
	// Reads, if set, says what the gate reads. Without it, a gate with Paths reads
	// files and any other reads requests; [Pattern] and [Secrets] then read both.
	Reads []Source
	// Tools narrows the gate to the calls of these tools.
	Tools []string
	// Mentions keeps Why out of the prompt unless the task says one of them.
	Mentions []string
	// Escape lets through a line that carries it.
	Escape string
	// Ask makes a finding a question for a person, and not a denial.
	Ask bool
	// Watch records a finding and stops nothing.
	Watch bool
}

// Run applies the predicate and marks the findings that an escape covers. A
// panic in the predicate becomes an error.
func (g Gate) Run(ctx context.Context, in Input) (findings []Finding, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			findings, err = nil, fmt.Errorf("it panicked: %v", cause)
		}
	}()
	findings, err = g.Check(ctx, in)
	if err != nil || len(findings) == 0 {
		return nil, err
	}
	if len(findings) > maxFindings {
		return nil, errTooManyFindings
	}
	if err := spend(ctx, len(findings), stepsForFinding); err != nil {
		return nil, err
	}
	escapes := map[int]bool{}
	if g.Escape != "" {
		for number, line := range linesOf(in.Text, findings) {
			escapes[number] = strings.Contains(line, g.Escape)
		}
	}
	marked := make([]Finding, len(findings))
	for i, f := range findings {
		f.Escaped = escapes[f.Line]
		marked[i] = f
	}
	return marked, nil
}

// RunEdit returns the findings that a change to a file adds. An old finding is
// known by the text of its line, wherever that line has moved.
func (g Gate) RunEdit(ctx context.Context, before string, after Input) ([]Finding, error) {
	findings, err := g.Run(ctx, after)
	if len(findings) == 0 || before == "" {
		return findings, err
	}
	// If the old text cannot be judged, every finding counts as new.
	old, err := g.Run(ctx, Input{Text: before, Path: after.Path})
	if errors.Is(err, effort.ErrSpent) {
		return nil, err
	}
	ids := map[string]int{}
	keyBefore, keyAfter := keysIn(before, old, ids), keysIn(after.Text, findings, ids)
	known := map[findingKey]int{}
	for _, f := range old {
		known[keyBefore(f)]++
	}
	var added []Finding
	for _, f := range findings {
		if key := keyAfter(f); known[key] > 0 {
			known[key]--
		} else {
			added = append(added, f)
		}
	}
	return added, nil
}

type findingKey struct {
	// text numbers the text of the finding's line. A line may be long and have many findings.
	text    int
	message string
}

// keysIn returns the function that gives each of a text's findings its key. It adds to the numbers in ids.
func keysIn(text string, findings []Finding, ids map[string]int) func(Finding) findingKey {
	idOf := func(text string) int {
		if ids[text] == 0 {
			ids[text] = len(ids) + 1
		}
		return ids[text]
	}
	whole := -idOf(text)
	lines := map[int]int{}
	for number, line := range linesOf(text, findings) {
		lines[number] = idOf(withSingleSpaces(line))
	}
	return func(f Finding) findingKey {
		if lines[f.Line] == 0 {
			return findingKey{whole, f.Message} // With no line, it is old only if nothing changed.
		}
		withoutNumbers := strings.Join(strings.FieldsFunc(f.Message, unicode.IsDigit), "") // They may be positions.
		return findingKey{lines[f.Line], withoutNumbers}
	}
}

func withSingleSpaces(line string) string {
	var out strings.Builder
	for field := range strings.FieldsSeq(line) {
		out.WriteString(field)
		out.WriteByte(' ')
	}
	return out.String()
}

// linesOf returns the lines that have findings, by their numbers.
func linesOf(text string, findings []Finding) map[int]string {
	numbers := make([]int, len(findings))
	for i, f := range findings {
		numbers[i] = f.Line
	}
	slices.Sort(numbers)
	lines := map[int]string{}
	number := 0
	for line := range strings.SplitSeq(text, "\n") {
		number++
		for len(numbers) > 0 && numbers[0] < number {
			numbers = numbers[1:]
		}
		if len(numbers) == 0 {
			break
		}
		if numbers[0] == number {
			lines[number] = line
		}
	}
	return lines
}
