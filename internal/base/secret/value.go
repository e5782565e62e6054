package secret

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/employee/employee/internal/base/textsearch"
)

// verdict says whether a value is a secret.
type verdict uint8

const (
	none verdict = iota
	doubtful
	sure
)

func (v verdict) at(start, end int, kind string) (Finding, bool) {
	return Finding{Start: start, End: end, Kind: kind, Doubtful: v == doubtful}, v != none
}

// spelling is how a value was written, which says how likely it is to be a literal.
type spelling uint8

const (
	// apart has no operator between it and its name, and counts only if it looks random.
	apart spelling = iota
	// nearby is an argument, an operand or an item, and counts only with a digit in it or if it looks random.
	nearby
	// bare may be a variable or a word of a sentence.
	bare
	// onOwnLine is the "key: value" of YAML, which may also declare a type.
	onOwnLine
	quoted
	// whole is all of a value in YAML or JSON.
	whole
	// inSetting is in a URL, a connection string or an environment variable.
	inSetting
)

// judge says whether a value under this name is a secret.
func (l label) judge(value string, spelt spelling) verdict {
	v := judge(l.class, value, spelt)
	if v != none && isFingerprint(value) && textsearch.HasAny(wordsOf(l.name), "gpg", "pgp") && l.class != passwordName {
		return none
	}
	return v
}

// judge says whether a value under a name of some class is a secret.
func judge(class nameClass, value string, spelt spelling) verdict {
	switch {
	case class == plainName:
		return none
	case spelt == apart && (!looksRandom(value) || strings.ContainsAny(value, "[]{}")):
		return none
	case spelt == nearby && !looksRandom(value) && !has(value, isDigit):
		return none
	case isPlaceholder(value):
		return verdictIf(class == passwordName && mayBeChosen(value, spelt), doubtful)
	}
	v := judgeLiteral(class, value, spelt)
	if v == sure && isTestValue(value) {
		return doubtful
	}
	return v
}

// mayBeChosen reports a placeholder that people also choose as a password.
func mayBeChosen(value string, spelt spelling) bool {
	if spelt == inSetting {
		return value == "secret"
	}
	isStockWords := spelt == whole && value != "" && !isReference(value) && all(value, isDotted)
	return isStockWords && has(value, isUpper) && has(value, isLower) && len(wordsOf(value)) > 2
}

func judgeLiteral(class nameClass, value string, spelt spelling) verdict {
	switch {
	case has(value, isSpace):
		return verdictIf(class == passwordName && isPassphrase(value, spelt), doubtful)
	case spelt < quoted && (isCode(value) || isMeasure(value)):
		return none
	case class == passwordName:
		return judgePassword(value, spelt)
	case isPublicNumber(class, value):
		return none
	case class == randomName:
		return judgeRandom(value, spelt)
	}
	return judgeKey(class, value, spelt)
}

func isPassphrase(value string, spelt spelling) bool {
	if spelt >= whole {
		return !strings.Contains(strings.ToLower(value), "password")
	}
	words := strings.Fields(value)
	isPlain := func(word string) bool { return !isCapitalized(word) && !all(word, isDigit) }
	isTitle := has(value, isDigit) && !slices.ContainsFunc(words, isPlain)
	isPhrase := len(words) > 3 && !strings.Contains(strings.ToLower(value), "pass") && (isTitle || !has(value, isUpper))
	if spelt > apart && slices.ContainsFunc(words, hasDigitWithin) {
		return true
	}
	return spelt > nearby && (isPhrase || len(words) > 0 && !isCode(words[0]) && looksRandom(words[0]))
}

func judgeRandom(value string, spelt spelling) verdict {
	if len(value) >= 12 && looksRandom(value) {
		return max(doubtful, verdictIf(!isUUID(value), sure))
	}
	return verdictIf(spelt == inSetting && isMixed(value) && len(value) >= 10 && !isWordsAndNumber(value), doubtful)
}

func judgeKey(class nameClass, value string, spelt spelling) verdict {
	switch {
	case len(value) >= 10 && looksRandom(value):
		return sure
	case isKeyFile(value):
		return none
	case isMixed(value) && len(value) >= 6:
		isSure := (class == keyName || spelt == inSetting) && spelt > nearby && !isSlug(value)
		return max(verdictIf(isSure, sure), verdictIf(len(value) >= 10 || class == keyName || spelt == inSetting, doubtful))
	}
	isLiteral := spelt == inSetting || class == keyName && spelt > bare
	return verdictIf(isLiteral && len(value) >= 6, doubtful)
}

func judgePassword(value string, spelt spelling) verdict {
	word := strings.TrimRight(value, ":?")
	isWord := all(word, func(b byte) bool { return isLetter(b) || b == '_' || b == '-' || b >= utf8.RuneSelf })
	switch {
	case isAboutLogin(value) || isAmount(value) || spelt == nearby && isSlug(value):
		return verdictIf(spelt >= quoted, doubtful)
	case !isWord:
		return max(verdictIf(len(value) >= 6, sure), verdictIf(spelt >= quoted, doubtful))
	case spelt >= quoted:
		isChosen := len(word) >= 10 && !isCaption(word) && !textsearch.HasAny(wordsOf(word), "password")
		return max(doubtful, verdictIf(isChosen, sure))
	}
	return verdictIf(spelt == onOwnLine && len(value) >= 8, doubtful)
}

func verdictIf(holds bool, v verdict) verdict {
	if holds {
		return v
	}
	return none
}

// isPlaceholder reports what stands in for a secret, or says where to get it.
func isPlaceholder(value string) bool {
	switch {
	case value == "" || isReference(value):
		return true
	case all(value, func(b byte) bool { return strings.IndexByte("*xX.-_0#?", b) >= 0 }):
		return true
	case strings.Contains(value, "...") || strings.Contains(value, "…") || strings.Contains(value, "***") || strings.Contains(value, "•"):
		return true
	case len(value) > 100:
		return false
	}
	words := wordsOf(value)
	isVariableName := !has(value, isLower) && len(words) > 1 && IsName(value) && !looksRandom(value)
	return isVariableName || textsearch.HasAny(words, "your", "redacted", "placeholder") || !slices.ContainsFunc(words, isOwnWord) && len(words) > 0
}

// isOwnWord reports a word that no placeholder would have.
func isOwnWord(word string) bool {
	switch word {
	case "my", "the", "a", "an", "some", "api", "apikey", "key", "token", "secret", "password", "passwd", "pass", "pwd", "value", "here", "goes",
		"access", "auth", "bot", "user", "db", "client", "private", "bearer", "new", "old", "current", "insert", "enter", "paste", "put",
		"change", "changeme", "mypassword", "mysecret", "changeit", "replace", "replaceme", "with", "me", "this", "example", "sample", "dummy", "todo", "tbd", "hidden",
		"none", "null", "nil", "undefined", "empty", "unset", "not", "set", "needed", "true", "false", "yes", "no", "on", "off",
		"required", "optional", "enabled", "disabled", "string", "str", "env", "from", "vault", "include", "omit", "same", "origin", "read", "write":
		return false
	}
	return strings.Trim(word, "x") != ""
}

// isReference reports a variable, a template, a pattern, a path or a secret's address in a store.
func isReference(value string) bool {
	for _, mark := range [...]string{"${", "{{", "$(", "#{", "://", "%("} {
		if strings.Contains(value, mark) {
			return true
		}
	}
	for _, start := range [...]string{"env:", "env.", "env/", "ENV[", "ENC[", "vault:", "file:", "arn:", "ssm:", "secret:", "secrets.", "projects/", "os.", "process.env", "~/", "./", "../"} {
		if strings.HasPrefix(value, start) {
			return true
		}
	}
	switch value[0] {
	case '"', '\'': // It ends the string around it, as in "pw='" + pw + "'".
		return len(value) > 1 && value[len(value)-1] == value[0] && strings.ContainsAny(value, "+.&")
	case '$': // A variable's name, which a password that starts so seldom is.
		return all(value[1:], func(b byte) bool { return isAlphanumeric(b) || strings.IndexByte("_:.->", b) >= 0 }) && !looksRandom(value) && !hasDigitForLetter(value)
	case '<', '{', '[', '(':
		return strings.ContainsAny(value, `>}])`) || !looksRandom(value)
	case '%':
		return len(value) <= 3 || strings.HasSuffix(value, "%")
	case '/':
		return strings.Count(value, "/") > 1 && !looksRandom(value)
	}
	return strings.IndexByte(`\^.`, value[0]) >= 0
}

// isTestValue reports a value that says that it is made up, and has no key-like part.
func isTestValue(value string) bool {
	if strings.Contains(value, "EXAMPLE") || strings.HasSuffix(value, "example") {
		return true
	}
	return !looksRandom(value) && textsearch.HasAny(wordsOf(strings.TrimRight(value, "0123456789")), "test", "testing", "fake", "dummy", "mock", "sample", "example", "invalid", "wrong", "dev")
}

// isCode reports an unquoted value that is likely a variable, a type or an expression.
func isCode(value string) bool {
	isIdentifier := func(b byte) bool { return isAlphanumeric(b) || strings.IndexByte("_.:", b) >= 0 }
	name := strings.TrimRight(strings.TrimLeft(value, "*&!@:$"), "?!")
	if open := strings.IndexAny(name, "([<|"); open > 0 {
		return all(name[:open], isIdentifier)
	}
	if !all(name, isIdentifier) || name != "" && isDigit(name[0]) {
		return false
	}
	if strings.Contains(name, ".") || strings.Contains(name, "::") {
		first, rest := name[:strings.IndexAny(name, ".:")], name[strings.LastIndexAny(name, ".:")+1:]
		isChosen := isCapitalized(first) && (has(first, isDigit) && looksRandom(first+rest) || rest != "" && isDigit(rest[0]))
		return len(name) < 80 && !looksRandom(first) && !isChosen
	}
	words := wordsOf(name)
	if len(words) == 1 && name == value && !has(name, isUpper) {
		return !isOwnWord(strings.TrimRight(name, "0123456789")) // As in password2.
	}
	return !looksRandom(name) && !slices.ContainsFunc(words, hasOwnNumber)
}

// hasOwnNumber reports a word with digits that are no part of a programmer's vocabulary.
func hasOwnNumber(word string) bool {
	switch strings.TrimRight(word, "0123456789") {
	case word:
		return has(word, isDigit) && word != "k8s"
	case "base", "b", "sha", "md", "oauth", "auth", "utf", "v", "s", "ec", "int", "uint", "i", "u", "argon", "pbkdf", "bytes", "x":
		return false
	}
	return true
}

// isPublicNumber reports a hexadecimal constant, or the address that the word "token" names on a chain.
func isPublicNumber(class nameClass, value string) bool {
	return strings.HasPrefix(value, "0x") && (len(value) <= 18 || class == vagueName && len(value) == 42)
}

// looksRandom reports text with a stretch that no one would have typed as words:
// a long run of letters and digits, in which the kind of character often changes.
func looksRandom(text string) bool {
	const shortestRun = 8
	start, changes, digitChanges := 0, 0, 0
	for i := 0; i <= len(text); i++ {
		if i == len(text) || !isAlphanumeric(text[i]) {
			length := i - start
			if length >= shortestRun && (digitChanges >= 3 || length >= 16 && changes*4 > length) {
				return true
			}
			start, changes, digitChanges = i+1, 0, 0
			continue
		}
		switch {
		case i == start:
		case isDigit(text[i]) != isDigit(text[i-1]):
			digitChanges++
			changes++
		case isUpper(text[i]) && isLower(text[i-1]):
			changes++
		case i > start+1 && isLower(text[i]) && isUpper(text[i-1]) && isUpper(text[i-2]):
			changes++
		}
	}
	return false
}
