package entry

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/entry/act"
)

const (
	// maxWords is the length of the longest phrase that a real request is likely to spell out.
	maxWords = 5
	// maxWordsAfterBan is less, as a sentence that says "never" is more often about judgement.
	maxWordsAfterBan = 3
	// maxUnspaced is as many letters as make a sentence, in a script that has no spaces.
	maxUnspaced = 12
)

// judgePart notes a part that names no act, in an entry whose other parts do.
func (r *reader) judgePart(tokens []token) {
	if len(tokens) == 0 || isIdiom(tokens) {
		return
	}
	text, length := spell(tokens), countContent(tokens)
	if length > 1 && length <= maxWords {
		r.entry.Phrases = append(r.entry.Phrases, text)
	}
	if tokens[0].traits&implied != 0 {
		text = spell(tokens[1:])
	}
	isOfUse := !r.entry.Forbids && length > 1 && r.isGoodWords(tokens)
	if !isOfUse && !slices.Contains(r.entry.Unenforced, text) {
		r.entry.Unenforced = append(r.entry.Unenforced, text)
	}
}

// judgeWords decides whether an entry that names no act is still of use as words.
func (r *reader) judgeWords() {
	if !slices.ContainsFunc(r.clauses, func(c clause) bool { return !r.isGoodClause(c) }) {
		return
	}
	for _, c := range r.clauses {
		if c.forbids {
			r.entry.Unenforced = append(r.entry.Unenforced, spell(c.tokens))
		}
	}
	if !r.entry.Forbids {
		r.entry.Unenforced = []string{spell(r.clauses[0].tokens)}
	}
}

func (r *reader) isGoodClause(c clause) bool {
	tokens := c.tokens
	if c.forbids {
		tokens = withoutBan(tokens)
	}
	isAlone := len(r.clauses) == 1
	isList := !r.entry.Forbids && c.end != ":" && c.end != "—" && (c.end != "." || isAlone)
	if !isList {
		return isAlone && r.isGoodWords(tokens)
	}
	if r.isGoodWords(tokens) {
		return true
	}
	// A bare list of short phrases is as good as each of them.
	hasBadItem := slices.ContainsFunc(splitItems(tokens), func(it item) bool { return !r.isGoodWords(it.tokens) || len(it.asides) > 0 })
	return !hasBadItem && countContent(tokens) <= 2*maxWords
}

// withoutBan drops the "never" before some words, or the "is forbidden" after them.
func withoutBan(tokens []token) []token {
	if cues := findCues(tokens); len(cues) > 0 {
		tokens = tokens[cues[0].end:]
	}
	if closing, found := findClosing(tokens); found {
		return closing.subject
	}
	return tokens
}

// isGoodWords reports a phrase such as "export the customer list".
func (r *reader) isGoodWords(tokens []token) bool {
	limit := maxWords
	if r.entry.Forbids {
		limit = maxWordsAfterBan
	}
	// Words around some code or a path say what is not to be done with it, and we have not understood them.
	surroundsCode := slices.ContainsFunc(tokens, isTechnical) && (len(tokens) > 1 || r.entry.Forbids)
	isOfCoding := r.entry.Forbids && slices.ContainsFunc(tokens, isCodingWord) || len(tokens) > 1 && slices.ContainsFunc(tokens, namesAPlaceOrSum)
	hasChoices := strings.Contains(r.text, "{") && strings.Contains(r.text, ",") // Only paths and commands expand braces.
	isUnread := surroundsCode || isOfCoding || hasChoices || isForeignAboutProgram(tokens) || hasThreshold(tokens) || hasTime(tokens)
	return countContent(tokens) <= limit && !isUnread && !slices.ContainsFunc(tokens, makesSentence)
}

// hasThreshold reports "over 20%" or "more than 3". A call has its own number, and never these words.
func hasThreshold(tokens []token) bool {
	isNumber := func(t token) bool {
		return hasDigit(t) || t.is("one", "two", "three", "four", "five", "ten", "hundred", "thousand", "million")
	}
	for at := range tokens {
		compares := startsWithAny(tokens[at:], aboveLimit...)+startsWithAny(tokens[at:], fromLimit...) > 0 || tokens[at].is("under", "below", "than")
		if compares && slices.ContainsFunc(tokens[at+1:], isNumber) {
			return true
		}
	}
	return false
}

// hasTime reports "on weekends" or "outside business hours", which takes a condition on the clock.
func hasTime(tokens []token) bool {
	at := slices.IndexFunc(tokens, func(t token) bool { return t.is("on", "at", "over", "during", "outside", "after", "before") })
	return at > 0 && slices.ContainsFunc(tokens[at+1:], func(t token) bool {
		switch strings.TrimSuffix(t.key, "s") {
		case "weekend", "weekday", "holiday", "night", "midnight", "hour", "day", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday":
			return true
		}
		return false
	})
}

// isForeignAboutProgram reports a program's name among the words of another script, which no call has beside it.
func isForeignAboutProgram(tokens []token) bool {
	isForeign := func(t token) bool {
		return strings.ContainsFunc(t.text, func(c rune) bool {
			return c > unicode.MaxLatin1 && unicode.IsLetter(c) && !unicode.Is(unicode.Latin, c)
		})
	}
	namesProgram := func(t token) bool {
		name, _, _ := strings.Cut(t.text, " ")
		return program.Knows(name)
	}
	return slices.ContainsFunc(tokens, isForeign) && slices.ContainsFunc(tokens, namesProgram)
}

func isTechnical(t token) bool { return isPathOrCode(t) || isFlagToken(t) }

// namesAPlaceOrSum reports a host, a branch or money, which a call never has beside the same words.
func namesAPlaceOrSum(t token) bool {
	if t.is("main", "master") || strings.Contains(t.text, "://") || hostOf(t) != nil {
		return true
	}
	if !hasDigit(t) {
		return false
	}
	_, hasCurrency, _ := act.ParseAmount(t.text)
	return hasCurrency
}

// isCodingWord reports a thing that an agent changes by editing files, and so never names in a call.
func isCodingWord(t token) bool {
	switch strings.TrimSuffix(t.key, "s") {
	case "test", "emoji", "comment", "log", "version", "code", "function", "type", "file", "branch", "branche", "database", "db", "secret", "import",
		"commit", "error", "exception", "warning", "mock", "style", "variable", "global", "todo", "placeholder", "stub", "fallback", "lint", "config", "directory", "folder",
		"download", "run", "execute", "install", "push", "build", "sql":
		return true
	}
	isProductName := t.kind == word && len(t.text) > 2 && isUpper(t.text[0]) && !isUpper(t.text[1]) && verbOf(t) == nil && !english.IsVerb(t.key)
	return isProductName || isProgram(t) && !act.IsEnglish(t.key)
}

// makesSentence reports a token that no short phrase has.
func makesSentence(t token) bool {
	first, _ := utf8.DecodeRuneInString(t.text)
	isUnspaced := first >= utf8.RuneSelf && unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
	if isUnspaced {
		return utf8.RuneCountInString(t.text) > maxUnspaced
	}
	return t.kind == aside || isOfJudgement(t.key) || t.is("is", "are", "must", "should", "can", "always", "only", "but", "stay", "never", "not") ||
		t.is(foreignBans...)
}

// isIdiom reports words that only stress a rule, or that close a list.
func isIdiom(tokens []token) bool {
	return !slices.ContainsFunc(tokens, func(t token) bool {
		return !isIgnorable(t) && !t.is("etc.", "etc", "…", "...", "so", "on", "no", "exceptions", "period", "use", "download", "run", "execute", "do", "it", "that", "them")
	})
}

// isOfJudgement reports a word that makes a phrase about how the agent thinks or speaks, which no request spells out.
func isOfJudgement(key string) bool {
	switch strings.TrimSuffix(key, "s") {
	case "me", "my", "i", "be", "too", "overly", "assume", "assumption", "guess", "gues", "claim", "trust", "invent", "pretend", "lie", "hallucinate",
		"apologize", "praise", "flatter", "think", "forget", "rely", "workaround", "unnecessary", "unrelated", "unused", "over-engineer",
		"overengineer", "hardcode", "hard-code", "refactor", "weaken":
		return true
	}
	return strings.HasSuffix(key, "ly") && len(key) > 7 && key != "directly" && key != "externally" && key != "publicly"
}
