package act

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/base/textsearch"
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/match/text"
)

// saying is some words of a call that may name what it does.
type saying struct {
	stems   []string
	command *call.Command
	// isName is set for the name of a tool or a program. There one word is enough, in any
	// place. In code, "push" alone is as likely a list's method.
	isName bool
}

// maxGap is how many other words may stand between two that are looked for.
const maxGap = 2

func (s saying) has(wanted []string) bool {
	if s.isName {
		return subset(wanted, s.stems) && !s.isAboutAttachment(wanted)
	}
	if len(wanted) == 1 {
		return len(s.stems) == 1 && s.stems[0] == wanted[0]
	}
	for start, stem := range s.stems {
		if stem == wanted[0] && follows(s.stems[start+1:], wanted[1:]) {
			return true
		}
	}
	return false
}

// isAboutAttachment reports a name such as create_pull_request_review, which creates no pull request.
func (s saying) isAboutAttachment(wanted []string) bool {
	last := s.stems[len(s.stems)-1]
	attachments := stemsOf([]string{"review", "reviewer", "comment", "label", "thread"})
	joinsTwoActs := slices.Contains(s.stems, "and") || slices.Contains(s.stems, "with")
	endsInAttachment := slices.Contains(attachments, last) && !slices.Contains(wanted, last)
	return slices.Contains(wanted, "request") && endsInAttachment && !joinsTwoActs
}

// stemsIn reads a merge request as a pull request, as naming one merges nothing.
// The text may be long, so its stems share one string.
func (c *Call) stemsIn(source string) []string {
	var folded text.Folded
	folded.Reset(source)
	spans := folded.AppendWords(nil, text.AtHumps)
	if !c.spend(len(spans), stepsForStem) {
		return nil
	}
	return stemsAt(&folded, spans)
}

func stemsAt(folded *text.Folded, spans []text.Span) []string {
	var all strings.Builder
	all.Grow(len(folded.Bytes))
	var stem []byte
	stems := make([]string, len(spans))
	for i, span := range spans {
		word := folded.At(span)
		if string(word) == "merge" && i+1 < len(spans) && bytes.HasPrefix(folded.At(spans[i+1]), []byte("request")) {
			word = []byte("pull")
		}
		stem = text.AppendStem(stem[:0], word)
		all.Write(stem)
		stems[i] = all.String()[all.Len()-len(stem):]
	}
	return stems
}

// stemCache keeps the stems of one wording, once a call has needed them.
type stemCache struct {
	once  sync.Once
	found []string
}

func (p *stemCache) stems(words string) []string {
	p.once.Do(func() {
		var folded text.Folded
		folded.Reset(strings.Join(contentWords(words), " "))
		p.found = stemsAt(&folded, folded.AppendWords(nil, text.AtHumps))
	})
	return p.found
}

func follows(stems, wanted []string) bool {
	for _, stem := range wanted {
		at := slices.Index(stems[:min(len(stems), maxGap+1)], stem)
		if at < 0 {
			return false
		}
		stems = stems[at+1:]
	}
	return true
}

func contentWords(text string) []string {
	return slices.DeleteFunc(NameWords(text), func(word string) bool {
		return slices.Contains([]string{"a", "an", "the", "any", "to", "in", "on", "of"}, word)
	})
}

func (c *Call) sayings() []saying {
	if c.said != nil {
		return c.said
	}
	c.said = []saying{}
	add := func(words string, cmd *call.Command, isName bool) {
		if c.spend(text.Weight(words), stepsForCodeByte) {
			c.said = append(c.said, saying{c.stemsIn(words), cmd, isName})
		}
	}
	facts := c.facts
	if facts.Tool.Class == host.Unclassed {
		if onlyLooks(NameWords(facts.Tool.Bare)) {
			return c.said
		}
		add(facts.Tool.Bare, nil, true)
		for s := range strictjson.Scalars(facts.Input) {
			if s.IsKey && strings.ContainsAny(s.Text, "_-") && len(NameWords(s.Text)) > 1 {
				add(s.Text, nil, false)
			}
		}
	}
	for _, cmd := range facts.Commands {
		if name := nameOfDeed(cmd); name != "" {
			add(name, cmd, true)
		}
	}
	for _, code := range facts.Code {
		// An argument of a program is read above, with the words around it.
		isToolInput := code.Command == nil && code.Key != ""
		standsAlone := code.Role == program.Code || isToolInput || strings.Contains(code.Text, " ")
		if standsAlone && !isSQL(code) {
			add(code.Text, code.Command, false)
		}
	}
	return c.said
}

// nameOfDeed returns the words in which a program that we do not know says what
// it does: its first operands, and the first word of a script's name.
func nameOfDeed(cmd *call.Command) string {
	var words []string
	if !cmd.Known && !cmd.Has("--help", "--dry-run") {
		name := cmd.Path[len(cmd.Path)-1]
		if strings.Contains(cmd.Words[0], "/") || len(cmd.Path) > 1 {
			words = append(words, name)
		}
		for _, operand := range cmd.Operands[:min(3, len(cmd.Operands))] {
			if strings.ContainsAny(operand.Value, "/. =") {
				break
			}
			words = append(words, operand.Value)
		}
	}
	script := slices.IndexFunc(cmd.Operands, isExecuted)
	if script >= 0 && !cmd.OnlyChecks() && !cmd.ChangesNothing() {
		words = append(words, program.NameOf(cmd.Operands[script].Value))
	}
	name := strings.Join(words, " ")
	parts := NameWords(name)
	isTest := textsearch.HasAny(parts, "test", "spec") && len(parts) > 2
	if onlyLooks(parts) || slices.Contains(parts, "pre") || isTest {
		return "" // Such as pre-commit, or test_deploy.py.
	}
	return name
}

// eachWording finds an act by its words, where nothing else says what is done: in the
// name of a tool or a program that we do not know, and in code.
func (c *Call) eachWording(words string, cache *stemCache, what string, yield func(Hit) bool) bool {
	facts := c.facts
	isOtherTool := facts.Tool.Class == host.Unclassed && facts.Tool.Name != ""
	if !isOtherTool && len(facts.Code) == 0 && !slices.ContainsFunc(facts.Commands, runsUnknownProgram) {
		return true
	}
	wanted := cache.stems(words)
	if len(wanted) == 0 || !c.spend(len(wanted), stepsForStem) {
		return true
	}
	for _, said := range c.sayings() {
		steps := stepsForWord
		if len(wanted) > 1 || said.isName { // One word must be all that is said.
			steps += len(said.stems)
		}
		if !c.spend(1, steps) {
			return false
		}
		if len(said.stems) > 0 && said.has(wanted) && !yield(Hit{Command: said.command, Unsure: said.command != nil && said.command.Unsure, What: what}) {
			return false
		}
	}
	return true
}

func runsUnknownProgram(cmd *call.Command) bool {
	return !cmd.Known || slices.ContainsFunc(cmd.Operands, isExecuted)
}

func isExecuted(operand program.Argument) bool { return operand.Role == program.Execute }
