// Package prompt lays out a contract as instructions for a model. It writes the
// prose itself, and each rule adds its own lines.
package prompt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/base/safe"
)

// Place is where a section stands. Those of one place keep the order in which they were added.
type Place uint8

// The places, in order. Rules write to the exported ones.
const (
	opening Place = iota
	scope
	constraints
	Guardrails
	habits
	Limits
	body
	Budget
	model
	Closing
)

// rank says how soon a section is cut to fit. What code enforces is binding, and never is.
type rank uint8

const (
	binding rank = iota
	duty
	background
	optional
)

type section struct {
	place Place
	rank  rank
	text  string
	// least is what stays when it is cut.
	least string
	// title and entries are those of a list that a rule has added.
	title   string
	entries []string
}

// Prompt is a prompt being put together.
type Prompt struct {
	// Task is the work that the prompt is for, or "".
	Task string

	files    string
	sections []section
}

// New returns a prompt with a contract's prose, and the standing instructions of its parents.
func New(c *contract.Contract, task string) *Prompt {
	gather := func(field func(*contract.Contract) []string) (all []string) {
		for _, layer := range c.Layers() {
			all = append(all, field(layer)...)
		}
		return all
	}
	bodies := gather(func(layer *contract.Contract) []string {
		if layer.Body == "" || layer != c && !layer.Enforcement.Base { // That of another agent describes another job.
			return nil
		}
		return []string{safe.Lines(layer.Body)}
	})
	return &Prompt{Task: task, files: Files(c), sections: []section{
		{place: opening, text: introduction(c)},
		{place: opening, rank: duty, text: titled("MISSION", OneLine(c.Mission.Purpose))},
		{place: opening, rank: background, text: Bullets("OBJECTIVES", c.Mission.Objectives)},
		{place: opening, rank: background, text: Bullets("SUCCESS CRITERIA", c.Mission.SuccessCriteria)},
		{place: opening, rank: background, text: Bullets("NON-GOALS", gather(func(l *contract.Contract) []string { return l.Mission.NonGoals }))},
		{place: constraints, rank: duty, text: Bullets("CONSTRAINTS", gather(func(l *contract.Contract) []string { return l.Scope.Constraints }))},
		{place: habits, rank: duty, text: Bullets("ALWAYS", gather(func(l *contract.Contract) []string { return l.OperatingPolicy.Always }))},
		{place: habits, rank: background, text: Bullets("EVIDENCE REQUIRED", gather(func(l *contract.Contract) []string { return l.OperatingPolicy.EvidenceRequired }))},
		{place: habits, rank: background, text: Bullets("PRINCIPLES", gather(func(l *contract.Contract) []string { return l.Principles }))},
		{place: body, rank: optional, text: titled("FURTHER INSTRUCTIONS", strings.Join(bodies, "\n\n"))},
		{place: model, rank: background, text: Sentence("You are running on ", c.Model, "; tune verbosity accordingly.")},
	}}
}

// Line adds a rule's line, which is never cut. One that another layer has added is not repeated.
func (p *Prompt) Line(place Place, text string) {
	if !slices.ContainsFunc(p.sections, func(s section) bool { return s.text == text }) {
		p.sections = append(p.sections, section{place: place, text: text})
	}
}

// List adds a rule's entries under a title, which all layers share. An empty list is not shown.
func (p *Prompt) List(place Place, title string, entries []string) {
	at := slices.IndexFunc(p.sections, func(s section) bool { return s.title == title })
	if at < 0 {
		at = len(p.sections)
		p.sections = append(p.sections, section{place: place, title: title})
	}
	s := &p.sections[at]
	s.entries = append(s.entries, entries...)
	s.text = Bullets(title, s.entries)
}

// Bounds adds a parent's list of what is in scope.
func (p *Prompt) Bounds(in []string) {
	p.Line(scope, Bullets("OUTER SCOPE — ask a person about any task outside these:", in))
}

// Scope adds the scope, of which only the exclusions are never cut.
func (p *Prompt) Scope(in, out []string) {
	exclusions := bullets("- DO NOT: ", out)
	whole := strings.TrimSpace(bullets("+ ", in) + "\n" + exclusions)
	p.sections = append(p.sections, section{place: scope, rank: duty, text: titled("SCOPE", whole), least: titled("SCOPE", exclusions)})
}

// Text returns the prompt, passed through hide. With a size above 0, prose is
// left out until it has at most that many bytes, or until no prose is left.
func (p *Prompt) Text(hide func(string) string, maxSize int) string {
	sections := slices.Clone(p.sections)
	slices.SortStableFunc(sections, func(a, b section) int { return cmp.Compare(a.place, b.place) })
	text := join(sections, hide)
	if maxSize <= 0 || len(text) <= maxSize {
		return text
	}
	note := "Parts of your contract were left out for length. All of it is in " + p.files + "."
	sections = append(sections, section{text: note})
	for rank := optional; rank > binding; rank-- {
		for i := range sections {
			if sections[i].rank != rank {
				continue
			}
			if excess := len(join(sections, hide)) - maxSize; excess > 0 {
				sections[i].shorten(excess)
			}
		}
	}
	return join(sections, hide)
}

// shorten drops whole lines from the end. A title is not left by itself.
func (s *section) shorten(excess int) {
	fitting := s.text[:max(0, len(s.text)-excess)]
	wholeLines := fitting[:max(0, strings.LastIndexByte(fitting, '\n'))]
	s.text = s.least
	if s.least == "" && strings.Contains(wholeLines, "\n") {
		s.text = wholeLines
	}
}

func join(sections []section, hide func(string) string) string {
	texts := make([]string, 0, len(sections))
	for _, s := range sections {
		if s.text != "" {
			texts = append(texts, s.text)
		}
	}
	return hide(strings.Join(texts, "\n\n")) + "\n"
}

func introduction(c *contract.Contract) string {
	name, title := OneLine(c.Name()), OneLine(c.Role.Title)
	who := english.WithArticle(title)
	if !strings.EqualFold(name, title) {
		who = name + ", " + who
	}
	return "You are " + strings.TrimSuffix(who, ".") + "." + Sentence("\nLevel: ", c.Role.Level, ".") + Sentence("\nAgent ID: ", c.Identity.AgentID, ".")
}

// Files names the files in which an agent can read all of its contract.
func Files(c *contract.Contract) string {
	var paths []string
	for _, layer := range c.Layers() {
		paths = append(paths, cmp.Or(layer.Path, "its file"))
	}
	return safe.Line(strings.Join(paths, " and "))
}

// OneLine keeps an entry from starting a bullet or a section of its own.
func OneLine(s string) string { return safe.Line(strings.Join(strings.Fields(s), " ")) }

// Sentence puts a value between two texts, or gives "" for no value.
func Sentence(before, value, after string) string {
	if value == "" {
		return ""
	}
	return before + OneLine(value) + after
}

// bullets states each entry once.
func bullets(mark string, entries []string) string {
	var lines []string
	seen := make(map[string]bool, len(entries))
	for _, entry := range entries {
		line := mark + OneLine(entry)
		if key := strings.ToLower(line); !seen[key] {
			seen[key] = true
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// Bullets returns some entries under a title, or "" if there are none.
func Bullets(title string, entries []string) string { return titled(title, bullets("- ", entries)) }

func titled(title, content string) string {
	if content == "" {
		return ""
	}
	return title + "\n" + content
}
