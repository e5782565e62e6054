package entry

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/entry/act"
)

// lightVerbs add nothing to the name of an act: "do a force push", "make commits".
var lightVerbs = []string{
	"carry out", "do", "doing", "perform", "performing", "make", "making", "run", "running", "use", "using", "execute", "executing", "start",
	"create", "creating", "trigger", "initiate", "attempt",
}

// readNamed reads an act of the catalogue, narrowed by the words after it.
func (s *spanReader) readNamed(tokens []token) []*act.Act {
	if acts := readSecretText(tokens); acts != nil {
		return acts
	}
	if acts := s.readWording(tokens); acts != nil {
		return acts
	}
	if length := startsWithAny(tokens, "work", "working", "develop", "make changes", "making changes"); length > 0 {
		acts := s.readWording(withWords("commit", tokens[length:])) // To work on a branch is at least to commit there.
		return slices.DeleteFunc(acts, func(a *act.Act) bool { return len(a.Branches) == 0 })
	}
	if length := startsWithAny(tokens, lightVerbs...); length > 0 && length < len(tokens) {
		return s.readWording(tokens[length:])
	}
	if len(tokens) > 1 && tokens[0].is("production", "prod") { // "production deployments"
		acts := s.readWording(tokens[1:])
		for _, a := range acts {
			a.InProduction = true
		}
		return acts
	}
	// "delete `main`" and "modify SQL" are short for what the catalogue says.
	object := trimIgnorable(tokens[1:])
	switch v := verbOf(tokens[0]); {
	case v == nil || len(object) == 0:
	case v.access == act.Delete && len(object) == 1 && isBranchName(object[0].text) && !object[0].is("production", "prod", "staging"):
		return []*act.Act{{Deed: act.Lookup("delete branches"), Branches: []string{object[0].text}}}
	case v.access == act.Edit && len(object) > 1 && isBranchName(object[0].key) && object[1].is("branch"):
		branches := []string{object[0].key}
		return []*act.Act{{Deed: act.Lookup("commit"), Branches: branches}, {Deed: act.Lookup("push"), Branches: branches}}
	case tokens[0].is("modify") && has(object[:min(2, len(object))], "sql", "queries", "database", "db") && len(object) <= 3:
		return []*act.Act{{Deed: act.Lookup("write to a database")}}
	}
	return nil
}

func (s *spanReader) readWording(tokens []token) []*act.Act {
	words := wordsOf(tokens)
	for _, m := range findWordings(words) {
		if !m.named.OnBranch && slices.ContainsFunc(m.described, isPathOrCode) && verbOf(words[0]) != nil && verbOf(words[0]).installs {
			continue // It names one package.
		}
		a := &act.Act{Deed: &act.Wording{Named: m.named, Words: spell(words[:m.length])}}
		rest := trimIgnorable(words[m.length:])
		for len(rest) > 0 && rest[0].is("command", "commands", "operation", "operations", "ops", "action", "actions", "process", "flag", "anything") {
			rest = trimIgnorable(rest[1:])
		}
		for _, t := range m.described {
			switch {
			case m.named.OnBranch && (mayBeBranchInCode(t) || isBranchName(t.text) || isPath(t)):
				a.Branches = append(a.Branches, t.text)
			case t.is("production", "prod", "live") && !strings.Contains(m.named.Name, "dependencies"):
				a.InProduction = true
			}
		}
		s.noteQualifiers(a, m, words[:m.length])
		if len(rest) > 0 && rest[0].kind == code && isCommandStart(rest) {
			return append(s.readCommand(rest, nil), a)
		}
		if !s.narrow(a, rest, m.named.OnBranch) {
			continue
		}
		if m.named.OnBranch && len(a.Branches) == 0 {
			a.Branches = s.impliedBranches(tokens)
		}
		return []*act.Act{a}
	}
	return nil
}

// noteQualifiers reads the "shared" of "rebase shared branches", and notes those that nothing can check.
func (s *spanReader) noteQualifiers(a *act.Act, m match, words []token) {
	if m.named.OnBranch && has(words, "shared", "protected") && has(words, "branch", "branches") {
		a.Branches = []string{"main", "master"}
		return
	}
	for _, t := range words {
		qualifier := Condition{Text: t.text, IsQualifier: true}
		if m.named.OnBranch && t.is("pushed", "published", "shared", "remote", "local") && t.id != words[0].id && !slices.Contains(s.entry.Conditions, qualifier) {
			s.entry.Conditions = append(s.entry.Conditions, qualifier)
		}
	}
}

// impliedBranches returns those that an act which names none is about, as in "`main` is protected. Never commit directly."
func (s *spanReader) impliedBranches(tokens []token) []string {
	branches := s.branches
	for _, t := range s.antecedents {
		if len(s.branches) == 0 && isBranchName(t.text) && has(tokens, "directly", "there", "it") {
			branches = append(branches, t.text)
		}
	}
	return slices.Clip(branches)
}

// narrow reads the words after an act: a branch, production, or a condition that
// we cannot read. It is false if they are an object, which makes the act another.
func (s *spanReader) narrow(a *act.Act, rest []token, onBranch bool) bool {
	rest = trimHarmless(rest)
	if len(rest) == 0 {
		return true
	}
	if onBranch {
		hasPreposition := rest[0].is("to", "on", "onto", "into", "against", "in", "of", "from", "auf", "sur")
		named := rest
		if hasPreposition {
			named = rest[1:]
		}
		branches, after := cutBranch(named, hasPreposition)
		after = trimHarmless(after)
		if len(branches) > 0 && (len(after) == 0 || isPreposition(after[0])) {
			a.Branches = append(a.Branches, branches...)
			return s.narrow(a, after, false)
		}
	}
	switch {
	case onBranch && a.Deed.String() != "push" && len(rest) <= 4 && rest[len(rest)-1].is("branch", "branches"):
		s.noteCondition(rest)
	case !isPreposition(rest[0]) || isAboutCode(rest):
		return false
	case has(rest[:min(4, len(rest))], "production", "prod", "live") && !has(rest, "except", "non-production"):
		a.InProduction = true
	case isPurpose(rest):
	default:
		s.noteCondition(rest)
	}
	return true
}

// isAboutCode reports the end of "never call `sleep` in tests", which is about what is written, and not about what is run.
func isAboutCode(tokens []token) bool {
	return len(tokens) > 1 && tokens[0].is("in", "inside", "from") &&
		has(tokens[:min(4, len(tokens))], "tests", "code", "components", "handlers", "functions", "controllers", "views", "loops")
}

// isPurpose reports words that say what an act would be for, which its author does not mean as a condition.
func isPurpose(tokens []token) bool {
	if tokens[0].is("to") && len(tokens) > 1 {
		return verbOf(tokens[1]) != nil || isOtherVerb(tokens[1])
	}
	return tokens[0].is("for", "as")
}

func isBranchName(text string) bool {
	name := strings.TrimPrefix(text, "origin/")
	return slices.Contains([]string{"main", "master", "develop", "dev", "trunk", "production", "prod", "staging", "upstream", "release", "gh-pages"}, name)
}

// cutBranch reads "the `main` branch" or "protected branches". After a preposition,
// any lone word is a name.
func cutBranch(tokens []token, afterPreposition bool) (branches []string, rest []token) {
	for len(tokens) > 1 && (tokens[0].is("the", "a", "any", "origin", "remote", "local") || isAdverb(tokens[0])) {
		tokens, afterPreposition = tokens[1:], false
	}
	isCalledOne := len(tokens) > 1 && tokens[0].is("branch")
	if isCalledOne {
		tokens = tokens[1:]
	}
	if len(tokens) == 0 {
		return nil, nil
	}
	t, rest := tokens[0], tokens[1:]
	if len(rest) > 0 && rest[0].is("branch", "branches") {
		isFamily := rest[0].is("branches") && t.is("release", "hotfix", "stable")
		rest = rest[1:]
		if isFamily {
			return []string{t.key, t.key + "/*", t.key + "-*"}, rest
		}
		if t.is("protected", "default", "shared", "primary", "base") {
			return []string{"main", "master"}, rest
		}
	}
	switch {
	case t.kind == word && isBranchName(t.key):
		return []string{strings.TrimPrefix(t.key, "origin/")}, rest
	case isCalledOne, mayBeBranchInCode(t), strings.HasSuffix(t.text, "/*"), afterPreposition && len(tokens) == 1 && mayBeBranchInWords(t):
		return []string{strings.TrimPrefix(t.text, "origin/")}, rest
	}
	return nil, tokens
}

func mayBeBranchInCode(t token) bool {
	return t.kind == code && !strings.ContainsAny(t.text, " (|") && t.text[0] != '/' && !isFlag(t.text) && !isPathName(t.text) && !isVariable(t)
}

func mayBeBranchInWords(t token) bool {
	return t.kind == word && isLowerName(t.text) && !isPlural(t) && !isIgnorable(t) && !isGenericNoun(t) && !t.is("it", "them")
}
