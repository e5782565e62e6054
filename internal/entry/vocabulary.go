package entry

import (
	"slices"

	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/entry/act"
	"github.com/employee/employee/internal/match/text"
)

// verb is some words that do the same with their object.
type verb struct {
	words string
	// access is what it does to a path.
	access act.Access
	// shows is set if it reads a file only in order to show it, and creates if it makes a new one.
	shows, creates bool
	// writes is set for the word that edits, but only creates before "new".
	writes bool
	// isPush and onlyCommits are for words that put a file into git only with more said.
	isPush, onlyCommits bool
	// runs is set if its object may be a command. It is weak if that may as well be a word of some code.
	runs, isWeak       bool
	installs, contacts bool
}

var verbs = []verb{
	{words: "read open view inspect consult load cat grep search scan look examine index source copy", access: act.Read},
	{words: "print show display reveal expose output dump echo quote paste", access: act.Read, shows: true},
	{words: "edit modify change alter update touch overwrite rewrite replace patch mutate move rename tamper modification", access: act.Edit},
	{words: "write", access: act.Edit, writes: true},
	{words: "create generate recreate save place", access: act.Edit, creates: true},
	{words: "add introduce reintroduce", access: act.Edit, creates: true, installs: true},
	{words: "delete remove erase wipe destroy purge deletion", access: act.Delete},
	{words: "commit stage track", access: act.Commit},
	{words: "push", access: act.Commit, isPush: true},
	{words: "include put store", access: act.Commit, onlyCommits: true},
	{words: "check", access: act.Commit, onlyCommits: true, runs: true, isWeak: true},
	{words: "access", access: act.AnyAccess, contacts: true},
	{words: "run execute invoke start launch rerun", runs: true},
	{words: "use pass try attempt do perform set export", runs: true, isWeak: true},
	{words: "call", runs: true, isWeak: true, contacts: true},
	{words: "contact visit fetch connect browse reach", contacts: true},
	{words: "install", installs: true},
}

// verbOf returns nil for a word that is none of the verbs.
func verbOf(t token) *verb {
	if t.id == text.Unknown {
		return nil
	}
	return allWordings().verbs[t.id]
}

func isParticiple(key string) bool {
	return english.HasEnding(key, "ed") || slices.Contains([]string{"used", "written", "overwritten", "rewritten", "done", "shown"}, key)
}

func isOtherVerb(t token) bool {
	return english.IsVerb(t.key) || t.is("throw", "get", "clean", "bypass", "avoid", "see", "fix", "resolve", "make")
}

func trimIgnorable(tokens []token) []token {
	for len(tokens) > 0 && isIgnorable(tokens[0]) {
		tokens = tokens[1:]
	}
	return tokens
}

// trimFiller drops what stands between "never" and its verb.
func trimFiller(tokens []token) []token {
	for len(tokens) > 0 {
		length := startsWithAny(tokens, ",", "under any circumstances", "for any reason", "in any case", "try to", "attempt to", "go ahead and", "please", "just",
			"should you", "may you", "you", "also", "even")
		if length == 0 && isAdverb(tokens[0]) && len(tokens) > 1 {
			length = 1
		}
		if length == 0 {
			break
		}
		tokens = tokens[length:]
	}
	for len(tokens) > 0 && tokens[len(tokens)-1].is(",", "and", "or", "but") {
		tokens = tokens[:len(tokens)-1]
	}
	return tokens
}

// harmless are the objects of a preposition that narrow nothing: "to any remote", "in this repo".
var harmless = []string{
	"remote", "remotes", "origin", "github", "gitlab", "git", "repo", "repository", "project", "codebase", "checkout", "environment", "workspace", "version control",
	"source control", "hand", "own", "all", "terminal", "chat", "conversation",
	"conversations", "output", "logs", "responses", "commits", "commit", "any kind", "any way", "any time",
	"any circumstances", "any reason", "default", "background", "npm", "pypi", "registry", "behalf", "user", "directory", "session", "any branch", "branches", "it",
}

// trimHarmless drops from the start of some words those that say nothing about when an act is forbidden.
func trimHarmless(tokens []token) []token {
	for len(tokens) > 0 {
		if isAdverb(tokens[0]) {
			tokens = tokens[1:]
			continue
		}
		if !isPreposition(tokens[0]) {
			break
		}
		length := harmlessLength(tokens[1:])
		if length == 0 {
			break
		}
		tokens = tokens[1+length:]
	}
	return tokens
}

func harmlessLength(tokens []token) int {
	for skipped := range min(len(tokens), 4) {
		rest := tokens[skipped:]
		if rest[0].kind == code && rest[0].text == "origin" {
			rest = append([]token{wordToken("origin")}, rest[1:]...)
		}
		if length := startsWithAny(rest, harmless...); length > 0 && (length == len(rest) || isPreposition(rest[length]) || isAdverb(rest[length])) {
			return skipped + length
		}
		if !isIgnorable(rest[0]) && !rest[0].is("public") {
			break
		}
	}
	return 0
}

// isAdvice reports a clause that says what to do.
func isAdvice(tokens []token) bool {
	return tokens[0].is("always", "prefer", "use", "instead", "ensure", "keep", "must", "should", "you", "please", "follow", "remember") ||
		startsWithAny(tokens, "make sure") > 0 || tokens[len(tokens)-1].is("instead", "first")
}

func countContent(tokens []token) (count int) {
	for _, t := range tokens {
		if t.kind != mark && !isIgnorable(t) && !isPreposition(t) && !t.is("or", "and") {
			count++
		}
	}
	return count
}

// isStatement reports a clause that has a subject and says something of it, as a reason does.
func isStatement(tokens []token) bool {
	body, _ := cutCondition(tokens)
	at := slices.IndexFunc(body, func(t token) bool { return t.is("is", "are", "was", "were", "can", "will", "would", "it's", "they're") })
	return at >= 0 && !has(body[:at], "that", "which", "what", "you", ",")
}
