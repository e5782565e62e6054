package policy

import (
	"slices"
	"strings"
	"sync"

	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/call/unknown"
	"github.com/employee/employee/internal/entry"
	"github.com/employee/employee/internal/entry/act"
	"github.com/employee/employee/internal/match/phrase"
	"github.com/employee/employee/internal/match/text"
)

// entryMatcher finds a layer's entries: in prose by their words, and in a call by
// their acts. Each of the two is compiled when a request first needs it.
type entryMatcher struct {
	layer     *layer
	system    system.System
	spellings func() []Spelling
	prose     func() *compiledProse
	amounts   func() []amountOf
	acts      func() *compiledActs
}

// amountOf is an amount, and the place of its spelling.
type amountOf struct {
	*act.Amount
	spelling int
}

type compiledActs struct {
	// phrases are the entries that are only a few words, which a name may have in another order.
	phrases      []*act.Name
	phraseOwners []int
	acts         []*act.Act
	// owners has the place of each act's spelling.
	owners   []int
	programs func(string) bool
	// names has the words of the spellings that may be a tool's name too, such as commit_secrets.
	names      []*act.Name
	nameOwners []int
	// words finds the spellings and parts that name no act. It is nil if there are none.
	words      *phrase.Matcher
	wordTexts  []string
	wordOwners []int
}

// finding is a spelling that a request has.
type finding struct {
	spelling int
	// start and end are offsets into folded prose.
	start, end int
	hit        act.Hit
}

// rank puts first the finding that says most.
func (f finding) rank() int {
	switch {
	case f.hit.Unsure:
		return 2
	case f.hit.What == "":
		return 1
	}
	return 0
}

func newEntryMatcher(l *layer, options *Options, spellings func() []Spelling) *entryMatcher {
	m := &entryMatcher{layer: l, system: options.System}
	m.spellings = sync.OnceValue(spellings)
	m.prose = sync.OnceValue(m.compileProse)
	m.amounts = sync.OnceValue(m.compileAmounts)
	m.acts = sync.OnceValue(m.compileActs)
	return m
}

// compiledProse finds the spellings in prose. One spelling may have several texts.
type compiledProse struct {
	*phrase.Matcher
	texts  []string
	owners []int
}

func (m *entryMatcher) compileProse() *compiledProse {
	c := &compiledProse{}
	for i, spelling := range m.spellings() {
		c.texts, c.owners = append(c.texts, spelling.Text), append(c.owners, i)
		for _, text := range entry.OtherSpellings(spelling.Text) {
			c.texts, c.owners = append(c.texts, text), append(c.owners, i)
		}
	}
	c.Matcher = phrase.Compile(c.texts)
	return c
}

func (m *entryMatcher) compileAmounts() (amounts []amountOf) {
	for i, spelling := range m.spellings() {
		if !strings.ContainsAny(spelling.Text, "0123456789") {
			continue
		}
		for _, a := range entry.Read(spelling.Text).Acts {
			if amount, isAmount := a.Deed.(*act.Amount); isAmount {
				amounts = append(amounts, amountOf{amount, i})
			}
		}
	}
	return amounts
}

func (m *entryMatcher) compileActs() *compiledActs {
	c := &compiledActs{}
	for i, spelling := range m.spellings() {
		read := entry.Read(spelling.Text)
		for _, a := range read.Acts {
			c.acts, c.owners = append(c.acts, a), append(c.owners, i)
		}
		if mayNameTool(read) {
			c.names, c.nameOwners = append(c.names, &act.Name{Words: phrase.Core(spelling.Text)}), append(c.nameOwners, i)
		}
		if len(read.Acts)+len(read.Phrases)+len(read.Unenforced) == 0 {
			c.phrases, c.phraseOwners = append(c.phrases, &act.Name{Words: phrase.Core(spelling.Text)}), append(c.phraseOwners, i)
		}
		if len(read.Acts) == 0 {
			read.Phrases = append(read.Phrases, wordsOnly(spelling.Text, read)...)
		}
		for _, text := range read.Phrases {
			c.wordTexts, c.wordOwners = append(c.wordTexts, text), append(c.wordOwners, i)
		}
	}
	c.programs = act.Programs(c.acts)
	if len(c.wordTexts) > 0 {
		c.words = phrase.Compile(c.wordTexts)
	}
	return c
}

func mayNameTool(read entry.Entry) bool {
	if len(read.Acts) != 1 || !read.Acts[0].Except.IsEmpty() {
		return false
	}
	_, isAmount := read.Acts[0].Deed.(*act.Amount)
	return !isAmount
}

// wordsOnly returns what is looked for in a call, of an entry that names no act. Of a sentence that
// forbids, that is not the advice after it. Under a label, it is all.
func wordsOnly(text string, read entry.Entry) []string {
	if read.Forbids && len(read.Unenforced) > 0 && !strings.ContainsAny(text, ":\n") {
		return read.Unenforced
	}
	return []string{text}
}

func (c *compiledProse) appendHits(found []finding, hits []phrase.Hit) []finding {
	for _, hit := range hits {
		found = append(found, finding{spelling: c.owners[hit.Entry], start: hit.Start, end: hit.End, hit: doubtOf(hit)})
	}
	return found
}

// doubtOf says why a hit of an entry's words is unsure, if it is.
func doubtOf(hit phrase.Hit) act.Hit {
	if !hit.Unsure {
		return act.Hit{}
	}
	return act.Hit{Unsure: true, What: "say so, in text that repeats the entry's words past the limit for one search"}
}

// inProse finds entries as substrings and as words. No exception applies there.
func (m *entryMatcher) inProse(found []finding, prose string) []finding {
	if prose == "" {
		return found
	}
	return m.prose().appendHits(found, m.prose().Find(prose))
}

// inAction is inProseOrCommand, and also reads an action as the amount or the act that it may be.
func (m *entryMatcher) inAction(found []finding, action, cwd string, meter *effort.Meter) []finding {
	if action == "" {
		return found
	}
	found = m.inProseOrCommand(found, action, meter)
	for _, amount := range m.amounts() {
		if !meter.SpendEach(len(action), stepsForAmountByte) {
			found = append(found, finding{spelling: amount.spelling, hit: unsearched})
			continue
		}
		if hit, stopped := amount.InAction(action); stopped {
			found = append(found, finding{spelling: amount.spelling, hit: hit})
		}
	}
	if !isPlainlyCommand(action) {
		return found
	}
	dir, err := paths.Abs(cwd)
	if err != nil {
		dir = unknown.Mark
	}
	facts, err := call.ReadScriptWithin(meter, m.system, action, []string{dir})
	if err != nil && !facts.Cut {
		return found // It is prose after all, and its words have been searched.
	}
	found, searched := m.actsIn(found, facts)
	isWhole := searched && !facts.Cut && facts.Effort.Err() == nil
	if !isWhole && len(m.acts().owners) > 0 {
		found = append(found, finding{spelling: m.acts().owners[0], hit: unsearched})
	}
	return found
}

// unsearched stands for an act that may be in code which is too long to read.
var unsearched = act.Hit{Unsure: true, What: "do that in text which has too many commands or words to be read within the limits"}

// isPlainlyCommand tells "git push" and "cat .env" from "make a report".
func isPlainlyCommand(action string) bool {
	name, arguments, _ := strings.Cut(action, " ")
	if arguments == "" || !program.Knows(name) {
		return false
	}
	next, _, _ := strings.Cut(arguments, " ")
	return !act.IsEnglish(name) || strings.HasPrefix(next, "-") || strings.ContainsAny(strings.TrimRight(next, ".,"), "./")
}

// inProseOrCommand is inProse, and also finds entries' words among those of a command in the prose, in any order.
func (m *entryMatcher) inProseOrCommand(found []finding, prose string, meter *effort.Meter) []finding {
	hits, mayBeCommand := m.prose().FindInAction(prose)
	found = m.prose().appendHits(found, hits)
	if !mayBeCommand {
		return found
	}
	texts := func(i int) string { return m.prose().texts[i] }
	hits = wordsInCommandLine(m.prose().Matcher, texts, prose, meter)
	if meter.Err() != nil {
		found = append(found, finding{hit: unsearched})
	}
	return m.prose().appendHits(found, hits)
}

func wordsInCommandLine(matcher *phrase.Matcher, textOf func(int) string, prose string, meter *effort.Meter) (hits []phrase.Hit) {
	facts, err := call.ReadScriptWithin(meter, system.Elsewhere(), prose, []string{unknown.Mark})
	if err == nil && !facts.Cut {
		return wordsInCommands(matcher, textOf, facts)
	}
	if !meter.SpendEach(text.Weight(prose), stepsForPhraseByte) {
		return nil
	}
	// An apostrophe in the prose around a command must not hide its flags.
	words := strings.FieldsFunc(prose, func(r rune) bool { return strings.ContainsRune(" \t\n\"'`();&", r) })
	return slices.DeleteFunc(matcher.FindInCommand(words, meter), func(hit phrase.Hit) bool { return !strings.Contains(textOf(hit.Entry), " -") })
}

// maxPipeline bounds the words of a pipeline that are searched together.
const maxPipeline = 256

func wordsInCommands(matcher *phrase.Matcher, textOf func(int) string, facts *call.Facts) (hits []phrase.Hit) {
	var pipeline []string
	for _, cmd := range facts.Commands {
		if facts.Effort.IsEmpty() {
			break
		}
		words := cmd.Wording()
		hits = append(hits, matcher.FindInCommand(words, facts.Effort)...)
		if !matcher.HasPipelines() {
			continue
		}
		if len(cmd.Inputs) == 0 && cmd.Parent == nil || len(pipeline) > maxPipeline {
			pipeline = nil
		}
		pipeline = append(append(pipeline, words...), "|")
		if len(cmd.Inputs) > 0 {
			piped := matcher.FindInCommand(pipeline, facts.Effort)
			hits = append(hits, slices.DeleteFunc(piped, func(hit phrase.Hit) bool { return !strings.Contains(textOf(hit.Entry), "|") })...)
		}
	}
	return hits
}

// inCall judges a call by what it does, and by its words for the entries that name
// no act. It reports whether all of the call's code could be searched.
func (m *entryMatcher) inCall(found []finding, facts *call.Facts) (_ []finding, searched bool) {
	c := m.acts()
	if c.words != nil {
		for _, hit := range c.wordsIn(facts) {
			found = append(found, finding{spelling: c.wordOwners[hit.Entry], hit: doubtOf(hit)})
		}
	}
	return m.actsIn(found, facts)
}

func (m *entryMatcher) actsIn(found []finding, facts *call.Facts) (_ []finding, searched bool) {
	c := m.acts()
	roots := func() []string { return m.layer.projectDirs(facts.System.Remote) }
	subject := act.NewCall(facts, roots, c.programs)
	for i, a := range c.acts {
		if hit, does := a.Find(subject); does {
			found = append(found, finding{spelling: c.owners[i], hit: hit})
		}
	}
	for i, name := range c.names {
		if subject.IsToolNamed(name) {
			found = append(found, finding{spelling: c.nameOwners[i]})
		}
	}
	for i, name := range c.phrases {
		if hit, isNamed := subject.FindByName(name); isNamed {
			found = append(found, finding{spelling: c.phraseOwners[i], hit: hit})
		}
	}
	return found, !subject.Unsearched()
}

func (c *compiledActs) wordsIn(facts *call.Facts) []phrase.Hit {
	textOf := func(i int) string { return c.wordTexts[i] }
	hits := wordsInCommands(c.words, textOf, facts)
	counted := len(hits)
	affords := func(s string) bool {
		added := len(hits) - counted
		counted = len(hits)
		return facts.Effort.Spend(stepsForLookUp*added + stepsForArgument + stepsForPhraseByte*text.Weight(s) + len(c.wordTexts))
	}
	for _, text := range slices.Concat(facts.Texts, facts.Unquoted()) {
		if affords(text) {
			hits = append(hits, c.words.Find(text)...)
		}
	}
	for _, code := range facts.Code {
		if code.Command != nil || code.Key == "" || !affords(code.Text) {
			continue
		}
		if _, mayBeCommand := c.words.FindInAction(code.Text); mayBeCommand {
			hits = append(hits, wordsInCommandLine(c.words, textOf, code.Text, facts.Effort)...)
		}
	}
	for _, path := range facts.Paths {
		if affords(path) {
			hits = append(hits, c.words.FindSubstrings(path)...)
		}
	}
	return hits
}
