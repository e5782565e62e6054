package entry

import (
	"slices"

	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/entry/act"
)

func (s *spanReader) readItem(tokens []token) {
	if s.addBranch(tokens) || s.readAmount(tokens) {
		return
	}
	hasVerb := s.opensWithVerb(tokens)
	isNoun := s.isObjectOfLastVerb(tokens)
	waiting := s.waiting
	s.waiting = nil
	if hasVerb && !isNoun || len(s.verbs) == 0 {
		s.group = nil
		s.readWithOwnVerb(tokens, waiting, hasVerb)
		return
	}
	s.readAlone(waiting)
	found := false
	for _, verb := range s.verbs {
		found = s.take(s.readPhrase(append([]token{verb}, tokens...), true)) || found
	}
	// In "changing CI, schema migrations" the second is an act of its own too.
	if found && english.HasEnding(s.verbs[0].key, "ing") && len(tokens) > 1 {
		s.take(s.readWording(tokens))
	}
	// In "commit `.env` or dependencies", the noun is what is committed, and no act of its own.
	v := verbOf(s.verbs[0])
	isObject := v != nil && (v.onlyCommits || v.access == act.Commit && len(tokens) == 1 && isPlural(tokens[0]))
	if !found && !isObject {
		found = s.take(s.readPhrase(tokens, false))
	}
	if !found && !s.isHarmlessPlace(tokens) {
		s.unread = append(s.unread, s.withVerb(tokens))
	}
}

// withVerb puts the last verb before an item that has none of its own.
func (s *spanReader) withVerb(tokens []token) []token {
	hasObject := len(tokens) > 1 && (english.IsVerb(tokens[0].key) || tokens[1].is("a", "an", "the", "any", "your"))
	if hasObject {
		return tokens
	}
	verb := s.verbs[len(s.verbs)-1]
	verb.traits |= implied
	return append([]token{verb}, tokens...)
}

func (s *spanReader) opensWithVerb(tokens []token) bool {
	first := tokens[0]
	if first.is("hardcode", "hard-code", "embed") {
		return true
	}
	if first.kind != word || isCommandStart(tokens) {
		return false
	}
	if len(s.verbs) == 0 {
		hasObject := len(tokens) > 1 && (isIgnorable(tokens[1]) || isPathOrCode(tokens[1]))
		endsListOfVerbs := len(s.waiting) > 0 && (hasObject || first.is("skip", "disable", "bypass"))
		return verbOf(first) != nil || english.IsVerb(first.key) || endsListOfVerbs
	}
	if verbOf(first) == nil {
		return len(tokens) > 2 && tokens[1].is("a", "an", "the") && first.traits == 0 // As in "or bump the version".
	}
	return (!isParticiple(first.key) || isParticiple(s.verbs[0].key)) // Not the start of "generated files".
}

// isObjectOfLastVerb reports an item such as "build output", whose first word only looks like a verb.
func (s *spanReader) isObjectOfLastVerb(tokens []token) bool {
	if len(s.verbs) == 0 || len(s.waiting) > 0 {
		return false
	}
	return len(tokens) == 1 || !slices.ContainsFunc(tokens, isPathOrCode) && len(s.readFiles(s.verbs[0], tokens)) > 0
}

// isHarmlessPlace reports the end of "to the terminal or the chat".
func (s *spanReader) isHarmlessPlace(tokens []token) bool {
	return slices.ContainsFunc(s.previous, isPreposition) && harmlessLength(tokens) == len(tokens)
}

// readWithOwnVerb reads an item that opens a new group, after some verbs that may share its object.
func (s *spanReader) readWithOwnVerb(tokens, waiting []token, hasVerb bool) {
	found := s.take(s.readPhrase(tokens, false))
	s.verbs = nil
	if hasVerb {
		s.verbs = []token{tokens[0]}
	}
	if !found {
		s.unread = append(s.unread, tokens)
	}
	if !hasVerb || len(tokens) == 1 {
		s.readAlone(waiting)
		return
	}
	var shared []*act.Act
	var lone []token
	for _, verb := range waiting {
		acts := s.readPhrase(append([]token{verb}, tokens[1:]...), true)
		if len(acts) > 0 && len(acts[0].Branches) > 0 && !verb.is("commit", "push", "merge", "committing", "pushing", "merging", "force-push", "delete") {
			acts = nil // In "amend, or push to main", the branch is the push's alone.
		}
		if len(acts) == 0 {
			lone = append(lone, verb)
		}
		shared = append(shared, acts...)
	}
	standsAlone := slices.ContainsFunc(lone, func(verb token) bool { return len(s.readNamed([]token{verb})) > 0 })
	switch {
	case standsAlone && found && !hasPathIn(tokens): // "commit, push or change CI"
		s.readAlone(waiting)
	case s.take(shared) || found:
		s.verbs = append(waiting, s.verbs...)
		s.readLoneVerbs(lone, tokens[1:])
	default:
		s.verbs = append(waiting, s.verbs...)
		s.unread[len(s.unread)-1] = slices.Concat(withOr(waiting), tokens)
	}
}

// readLoneVerbs reads those that make no act with the object which they share with others.
func (s *spanReader) readLoneVerbs(verbs, object []token) {
	for _, verb := range verbs {
		v := verbOf(verb)
		switch {
		case s.take(s.readNamed([]token{verb})):
		case v != nil && v.access != 0 && !v.shows:
			s.unread = append(s.unread, slices.Concat([]token{verb}, object))
		}
	}
}

func hasPathIn(tokens []token) bool { return slices.ContainsFunc(tokens, isPath) }

func withOr(words []token) (joined []token) {
	for _, w := range words {
		joined = append(joined, w, wordToken("or"))
	}
	return joined
}

// readAlone reads verbs that turn out to have no object.
func (s *spanReader) readAlone(verbs []token) {
	for _, verb := range verbs {
		if !s.take(s.readPhrase([]token{verb}, false)) {
			s.unread = append(s.unread, []token{verb})
		}
	}
}
