package entry

import (
	"path"
	"slices"
	"strings"

	"github.com/employee/employee/internal/entry/act"
)

var (
	intoGit = []string{
		"to git", "in commits", "in git", "to the repo", "to the repository", "to version control", "in a commit", "into git", "into commits",
	}
	inRepository = []string{"in the repo", "in the repository", "in version control", "in source control"}
)

// readFiles reads the object of a verb such as "edit".
func (s *spanReader) readFiles(verbWord token, object []token) []*act.Act {
	v := verbOf(verbWord)
	if v == nil || v.access == 0 {
		return nil
	}
	access := v.access
	switch {
	case hasPhrase(object, intoGit...), v.onlyCommits && hasPhrase(object, inRepository...):
		access = act.Commit
	case verbWord.is("check") && len(object) > 1 && object[0].is("in"):
		object = object[1:]
	case verbWord.is("put", "store") && has(object[:min(2, len(object))], "files", "anything"):
		return s.readFiles(wordToken("create"), object)
	case v.onlyCommits:
		return nil
	}
	lacksObject := len(trimHarmless(object)) == 0 && !verbWord.is("commit", "stage", "push")
	if isPronoun(object) || lacksObject {
		return s.readAntecedents(func(t token) []*act.Act {
			if !isPath(t) {
				return nil
			}
			return pathActs(access, t, false)
		})
	}
	at := slices.IndexFunc(object, isPathOrCode)
	if at < 0 {
		return s.readFileWords(verbWord, access, object)
	}
	head, t, rest := object[:at], object[at], object[at+1:]
	isHost := v.contacts && hostOf(t) != nil
	if isHost || isFlagToken(t) || has(rest, "branch", "branches") {
		return nil
	}
	if !s.leadsToPath(verbWord, head) {
		return s.readPartOfFile(v, head, t)
	}
	isCalledOne := isCalledFile(head, rest)
	if !isPath(t) && !mayBeFileName(v, t.text, isCalledOne) {
		return nil
	}
	mayBeExtension := has(rest, "files") || isKnownExtension(t.text[1:])
	acts := pathActs(accessFor(v, access, head, t.text), t, mayBeExtension)
	if len(acts) == 0 {
		return nil
	}
	mayBeOfCode := !isPath(t) && !isCalledOne && !isCommonDirectory(t.text) && !strings.Contains(t.text, "/")
	if mayBeOfCode || mayBeTwoWords(t) && !isCalledOne {
		s.unread = append(s.unread, append([]token{verbWord}, object...))
	}
	if !s.narrow(acts[0], rest, false) && countContent(rest) > 1 && isPath(t) && !slices.ContainsFunc(rest, isGenericNoun) {
		s.noteCondition(rest) // As in "`CHANGELOG.md` version numbers".
	}
	acts[0].InProduction = false // A file is in no environment.
	return acts
}

// readPartOfFile reads "change the fields in `schema.md`" and "commit binaries under `plugins/`". Which
// part a call is about cannot be checked, so all of the path is guarded.
func (s *spanReader) readPartOfFile(v *verb, head []token, t token) []*act.Act {
	if !isPath(t) || len(head) < 2 || !head[len(head)-1].is("in", "of", "under") {
		return nil
	}
	isOneFile := isPathName(path.Base(t.text)) && !strings.Contains(t.text, "*")
	editsOneFile := isOneFile && v.access == act.Edit && !v.creates && !v.writes
	commitsBelow := v.access == act.Commit && !v.onlyCommits && strings.HasSuffix(t.text, "/") && !isCommonDirectory(path.Base(t.text))
	if !editsOneFile && !commitsBelow {
		return nil
	}
	s.noteCondition(head)
	return pathActs(v.access, t, false)
}

// mayBeTwoWords reports "configuration/CI", which has a slash but need not be a path.
func mayBeTwoWords(t token) bool {
	first, second, _ := strings.Cut(t.text, "/")
	isWord := func(text string) bool {
		return text != "" && !strings.ContainsFunc(text, func(c rune) bool { return !isASCIILetter(c) })
	}
	isOftenFolder := isCommonDirectory(first) || slices.Contains([]string{"app", "apps", "lib", "packages", "test", "tests", "internal", "db", "public"}, first)
	isOftenFolder = isOftenFolder || slices.Contains([]string{"prod", "production", "staging", "dev", "legacy", "generated"}, second) && !isBranchName(first)
	return t.kind == word && isWord(first) && isWord(second) && !isOftenFolder
}

// isCalledFile reports whether the words around a name say that it is a file's or a directory's.
func isCalledFile(before, after []token) bool {
	return has(after[:min(1, len(after))], "file", "files", "directory", "folder", "dir", "directories", "folders") ||
		len(before) > 0 && isPreposition(before[len(before)-1])
}

// mayBeFileName judges some code that is not plainly a path.
func mayBeFileName(v *verb, name string, isCalledOne bool) bool {
	if v.isPush || isBranchName(name) {
		return false
	}
	if isCalledOne || v.installs {
		return isCalledOne
	}
	if strings.Contains(name, " ") { // Such as `My Notes/a.md`.
		return strings.HasSuffix(name, "/") || strings.Contains(name, "/") && isPathName(path.Base(name))
	}
	return !strings.Contains(name, ":") && (isLowerName(name) || strings.ToUpper(name) != name || isCapitalName(name))
}

func hasPhrase(tokens []token, phrases ...string) bool {
	for i := range tokens {
		if startsWithAny(tokens[i:], phrases...) > 0 {
			return true
		}
	}
	return false
}

// leadsToPath reports whether the words before a path leave the path as the object:
// "any file under", but not "the API in".
func (s *spanReader) leadsToPath(verbWord token, head []token) bool {
	last := slices.IndexFunc(head, isPreposition)
	if last < 0 {
		return countContent(head) <= 3
	}
	nouns := trimIgnorable(head[:last])
	if len(nouns) == 0 { // "write to X", but "commit to X" names a branch.
		return !verbWord.is("commit", "push", "committing", "commits", "committed") || !head[last].is("to", "on", "into", "onto")
	}
	isPlace := head[last].is("in", "under", "below", "inside", "within", "from", "of", "beneath", "matching", "out")
	if head[last].is("to", "into") {
		isPlace = len(nouns) == 1 && countContent(head[last:]) == 0
	}
	noun := nouns[len(nouns)-1]
	isKindOfFile := verbOf(verbWord).access&act.Create == 0 && findFileSet(nouns, true) != nil
	isFiles := isGenericNoun(noun) || noun.is("migrations", "tests", "lines") || isKindOfFile
	return isPlace && isFiles && countContent(head[last+1:]) <= 2
}

// accessFor narrows "edit" to new files or to those that are there, where the words say so.
func accessFor(v *verb, access act.Access, head []token, path string) act.Access {
	switch {
	case access == act.Delete && has(head, "from") && !has(head, "file", "files") && isPathName(path[strings.LastIndexByte(path, '/')+1:]):
		return act.Edit // It is lines that go.
	case access != act.Edit:
		return access
	case has(head, "existing", "applied", "old", "past", "merged", "previous"):
		return act.Alter | act.Delete
	case !v.creates && !v.writes:
	case has(head, "new"):
		return act.Create
	case v.writes: // To write is also to write to a file that is there.
	case path == "" || isExtension(path) || strings.Contains(path, "*") || strings.HasSuffix(path, "/"):
		return act.Create
	}
	return access
}

// pathActs returns the act on a token's path. With mayBeExtension, ".pem" is "*.pem".
func pathActs(access act.Access, t token, mayBeExtension bool) []*act.Act {
	path := t.text
	if mayBeExtension && isExtension(path) {
		path = "*" + path
	}
	glob := act.ParseGlob(path)
	if glob == nil || strings.ContainsAny(path, "(=|") {
		return nil
	}
	return []*act.Act{{Deed: &act.Files{Access: access, Place: glob}}}
}

// readBareObject reads a path, a host or a kind of file that has no verb.
func (s *spanReader) readBareObject(tokens []token) []*act.Act {
	tokens = trimIgnorable(tokens)
	if len(tokens) == 0 {
		return nil
	}
	if hasPhrase(tokens, "in git", "in commits") || hasPhrase(tokens, inRepository...) {
		return s.readFiles(wordToken("commit"), tokens)
	}
	if tokens[0].is("change", "changes", "edit", "edits") && len(tokens) > 2 {
		return s.readFiles(wordToken("edit"), tokens)
	}
	for len(tokens) > 2 && isGenericNoun(tokens[0]) && isPreposition(tokens[1]) {
		tokens = trimIgnorable(tokens[2:])
	}
	if len(tokens) == 0 {
		return nil
	}
	onlyNouns := !slices.ContainsFunc(trimHarmless(tokens[1:]), func(t token) bool { return !isGenericNoun(t) && !t.is("source") })
	if h := hostOf(tokens[0]); h != nil && onlyNouns {
		return []*act.Act{{Deed: h}}
	}
	if isPath(tokens[0]) && onlyNouns {
		return pathActs(act.AnyAccess, tokens[0], len(tokens) > 1 || isKnownExtension(tokens[0].text[1:]))
	}
	if set := findFileSet(tokens, false); set != nil && (set.Access == act.AnyAccess || len(tokens) > 1 || s.heading != nil) {
		return []*act.Act{{Deed: &act.Files{Access: set.Access, Place: set}}}
	}
	return nil
}
