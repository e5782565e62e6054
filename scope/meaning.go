package scope

import (
	"cmp"
	"context"
	_ "embed" // For the unrelated work.
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/match/phrase"
)

// Embedder turns texts into vectors whose angles say how alike the texts are. The scores
// were set for all-MiniLM-L6-v2, under which unrelated texts have a cosine near 0.1.
type Embedder interface {
	// Embed returns a vector for each text, or nil for one that it cannot read, such as one
	// in another language. It must give the same vector each time, and be safe for concurrent use.
	Embed(ctx context.Context, texts []string) ([][]float32, error)
}

// unrelatedWork is everyday work of all kinds. A task that is as near to some of it as to the scope is not admitted.
//
//go:embed unrelated.txt
var unrelatedWork string

// The limits of what a model reads. A longer task goes to a person.
const (
	maxTaskSize = 1000
	maxClauses  = 8
)

// These were chosen on half of the data that docs/scope.md reports on.
const (
	// Unrelated work that is this near to an entry is part of this scope.
	sameWork = 0.5
	// A task is held against this many of the nearest unrelated works.
	nearestUnrelated = 10
	// The weights of the scope as a whole, and of the unrelated work, beside that of the nearest entry.
	scopeWeight     = 0.5
	unrelatedWeight = 2.6
	// shortBonus is for an entry of a word or two, which is never very near to a sentence.
	shortBonus = 0.08
	// Each entry and each example is a chance to be near a task by accident. So a score gains with the logarithm
	// of how far a scope is below usualEntries, down to fewestEntries, and loses with that of its further texts.
	entriesWeight = 0.14
	textsWeight   = 0.03
	usualEntries  = 15
	fewestEntries = 3
	// A task is admitted from leastScore and leastLikeness on, unless a clause is below leastClauseScore.
	leastScore       = 0.075
	leastLikeness    = 0.3
	leastClauseScore = 0
)

// meaning reads tasks with an embedder. It is safe for concurrent use.
type meaning struct {
	// rules has all that a task must keep away from under Out. From firstForbidden on, those are prohibitions.
	rules          Rules
	firstForbidden int

	mu sync.Mutex
	// space is made for the first task that needs it.
	space *space
}

func newMeaning(rules Rules) *meaning {
	rules.Out = slices.Concat(rules.Out, rules.Avoid)
	for _, entry := range rules.In {
		for _, spelling := range slices.Concat([]string{entry}, rules.Aliases[entry]) {
			rules.Out = append(rules.Out, reservedBy(spelling)...)
		}
	}
	firstForbidden := len(rules.Out)
	rules.Out = append(rules.Out, rules.Forbidden...)
	return &meaning{rules: rules, firstForbidden: firstForbidden}
}

// space has the vectors that a task is compared with, each of length 1.
type space struct {
	entries, exclusions []point
	// whole is the direction of all the entries.
	whole     vector
	unrelated []vector
	// chance is taken from every score.
	chance float64
}

// point is an entry, or one of its examples.
type point struct {
	vector vector
	index  int
	bonus  float64
}

// match reads a task that the words have left unmatched.
func (m *meaning) match(ctx context.Context, task string) (Result, error) {
	clauses := clausesOf(task)
	if len(task) > maxTaskSize || len(clauses) > maxClauses {
		return unmatched("and is too long to be read by meaning"), nil
	}
	s, err := m.prepare(ctx)
	if err != nil {
		return Result{}, err
	}
	vectors, err := m.embed(ctx, []string{task}, s.whole)
	if err != nil {
		return Result{}, err
	}
	if vectors[0] == nil || len(s.entries) == 0 {
		return unmatched("and the model cannot read it or the entries"), nil
	}
	whole := s.judge(vectors[0])
	if why := m.objection(whole, leastScore, leastLikeness); why != "" {
		return unmatched("and by meaning it " + why), nil
	}
	if len(clauses) > 1 {
		vectors, err = m.embed(ctx, clauses, s.whole)
		if err != nil {
			return Result{}, err
		}
		for i, v := range vectors {
			why := "cannot be read by the model"
			if v != nil {
				why = m.objection(s.judge(v), leastClauseScore, 0)
			}
			if why != "" {
				return unmatched("and by meaning its part " + safe.Quote(clauses[i]) + " " + why), nil
			}
		}
	}
	entry := m.rules.In[whole.entry]
	reason := fmt.Sprintf(`the task falls under "%s" by meaning, with a score of %.2f`, entry, whole.score)
	return Result{InScope: true, Verdict: Admitted, Entry: entry, Index: whole.entry, Score: whole.score, Reason: reason}, nil
}

func unmatched(why string) Result {
	return Result{Verdict: Unmatched, Index: -1, Reason: noEntryMatches + ", " + why}
}

// objection says why a text is not admitted, or is "".
func (m *meaning) objection(j judgement, score, likeness float64) string {
	switch {
	case j.exclusion >= 0 && j.exclusionLikeness >= leastLikeness:
		noun := "exclusion"
		if j.exclusion >= m.firstForbidden {
			noun = "guardrail"
		}
		return "is nearer to the " + noun + ` "` + m.rules.Out[j.exclusion] + `"`
	case j.exclusion >= 0 || j.likeness < likeness:
		return "is like none of them"
	case j.score < score:
		return fmt.Sprintf(`is nearest to "%s", with a score of %.2f where it needs %.2f`, m.rules.In[j.entry], j.score, score)
	}
	return ""
}

// judgement is where a text stands.
type judgement struct {
	// entry is the nearest one. exclusion is one that is at least as near, or -1.
	entry, exclusion            int
	likeness, exclusionLikeness float64
	score                       float64
}

func (s *space) judge(v vector) judgement {
	j := judgement{exclusion: -1, likeness: -1}
	best := math.Inf(-1)
	for _, p := range s.entries {
		likeness := v.dot(p.vector)
		j.likeness = max(j.likeness, likeness)
		if likeness+p.bonus > best {
			best, j.entry = likeness+p.bonus, p.index
		}
	}
	nearest := best
	for _, p := range s.exclusions {
		likeness := v.dot(p.vector)
		isNearest := likeness+p.bonus >= nearest
		isNearerWithoutBonus := j.exclusion < 0 && likeness >= j.likeness
		if isNearest || isNearerWithoutBonus {
			nearest = max(nearest, likeness+p.bonus)
			j.exclusion, j.exclusionLikeness = p.index, likeness
		}
	}
	others := make([]float64, len(s.unrelated))
	for i, work := range s.unrelated {
		others[i] = v.dot(work)
	}
	slices.Sort(others)
	var sum float64
	for _, likeness := range others[len(others)-nearestUnrelated:] {
		sum += likeness
	}
	j.score = best + scopeWeight*v.dot(s.whole) - unrelatedWeight*sum/nearestUnrelated - s.chance
	return j
}

// prepare keeps no failure, as it may be that of one caller's context.
func (m *meaning) prepare(ctx context.Context) (*space, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.space != nil {
		return m.space, nil
	}
	unrelated, err := m.embed(ctx, strings.Split(strings.TrimSpace(unrelatedWork), "\n"), nil)
	if err != nil {
		return nil, err
	}
	unrelated = slices.DeleteFunc(unrelated, func(v vector) bool { return v == nil })
	if len(unrelated) < nearestUnrelated {
		return nil, errors.New("the embedder cannot read plain English")
	}
	s := &space{whole: make(vector, len(unrelated[0]))}
	s.entries, err = m.pointsOf(ctx, m.rules.In, strings.TrimSpace, s.whole)
	if err != nil {
		return nil, err
	}
	// A model cannot tell whether a task keeps to "except those over $500", so only words admit under such an entry.
	s.entries = slices.DeleteFunc(s.entries, func(p point) bool { return len(reservedBy(m.rules.In[p.index])) > 0 })
	s.exclusions, err = m.pointsOf(ctx, m.rules.Out, phrase.Core, s.whole)
	if err != nil {
		return nil, err
	}
	for i := range m.firstForbidden {
		if !slices.ContainsFunc(s.exclusions, func(p point) bool { return p.index == i }) {
			s.entries = nil // A task could be near to an exclusion that the model cannot see.
		}
	}
	for _, p := range s.entries {
		for i, x := range p.vector {
			s.whole[i] += x
		}
	}
	s.whole = s.whole.unit(len(s.whole))
	entries := float64(min(usualEntries, max(fewestEntries, len(m.rules.In))))
	texts := max(entries, float64(len(s.entries)))
	s.chance = entriesWeight*math.Log(entries/usualEntries) + textsWeight*math.Log(texts/entries)
	s.unrelated = slices.DeleteFunc(slices.Clone(unrelated), func(work vector) bool {
		return slices.ContainsFunc(s.entries, func(p point) bool { return work.dot(p.vector) >= sameWork })
	})
	if len(s.unrelated) < len(unrelated)/4 { // To this embedder all work is alike, or the scope has all of it.
		s.unrelated = unrelated
	}
	m.space = s
	return s, nil
}

// pointsOf returns a point for each spelling that can be read, after it is trimmed.
func (m *meaning) pointsOf(ctx context.Context, entries []string, trim func(string) string, like vector) ([]point, error) {
	var texts []string
	var points []point
	for i, entry := range entries {
		for _, text := range slices.Concat([]string{entry}, m.rules.Aliases[entry]) {
			text = strings.ReplaceAll(trim(text), "_", " ")
			shortness := min(1, max(0, float64(5-len(strings.Fields(text)))/3))
			texts = append(texts, text)
			points = append(points, point{index: i, bonus: shortBonus * shortness})
		}
	}
	vectors, err := m.embed(ctx, texts, like)
	if err != nil {
		return nil, err
	}
	for i, v := range vectors {
		points[i].vector = v
	}
	return slices.DeleteFunc(points, func(p point) bool { return p.vector == nil }), nil
}

// embed holds an embedder to its word. The vectors have the size of another, if one is given.
func (m *meaning) embed(ctx context.Context, texts []string, like vector) ([]vector, error) {
	if len(texts) == 0 {
		return nil, nil
	}
	raw, err := m.rules.Embedder.Embed(ctx, texts)
	if err != nil {
		return nil, err
	}
	if len(raw) != len(texts) {
		return nil, fmt.Errorf("the embedder gave %d vectors for %d texts", len(raw), len(texts))
	}
	vectors, size := make([]vector, len(raw)), len(like)
	for i, v := range raw {
		if v == nil {
			continue
		}
		size = cmp.Or(size, len(v))
		vectors[i] = vector(v).unit(size)
		if vectors[i] == nil {
			return nil, errors.New("the embedder gave a vector that is zero, not finite, or of another size than the rest")
		}
	}
	return vectors, nil
}

type vector []float32

func (v vector) dot(other vector) float64 {
	var sum float64
	for i, x := range other {
		sum += float64(x) * float64(v[i])
	}
	return sum
}

// unit returns a copy of length 1, or nil if the vector has no direction or not that size.
func (v vector) unit(size int) vector {
	length := math.Sqrt(v.dot(v))
	if len(v) != size || length == 0 || math.IsNaN(length) || math.IsInf(length, 0) {
		return nil
	}
	scaled := make(vector, len(v))
	for i, x := range v {
		scaled[i] = float32(float64(x) / length)
	}
	return scaled
}
