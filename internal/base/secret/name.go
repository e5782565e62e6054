package secret

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/textsearch"
)

// nameClass is what the name of a key or a variable says of its value.
type nameClass uint8

const (
	plainName nameClass = iota
	// randomName holds a secret only if the value looks like one: "STRIPE_KEY", or the "key" of a URL.
	randomName
	// vagueName may hold a secret or a label: "token", "secret".
	vagueName
	// keyName holds a key that a machine made: "api_key", "access_token".
	keyName
	// passwordName holds what a person chose, which may be any word.
	passwordName
)

// stems are the letters of which each secret's name has some.
var stems = [...]string{"key", "pas", "pwd", "tok", "sec", "cre", "aut", "pat"}

// hasStem spares most names the search for their class.
func hasStem(name string) bool {
	const lowerCase = 0x20
	for at := 0; at+3 <= len(name); at++ {
		mayBe := isOpening[hashOf(name[at]|lowerCase, name[at+1]|lowerCase, name[at+2]|lowerCase)]
		if mayBe && isAmong(name[at:at+3], stems[:]) {
			return true
		}
	}
	return false
}

// label is a name and its class.
type label struct {
	name  string
	class nameClass
}

// labelOf goes further than [classOf]: with any word after it, as in API_KEY_STRIPE, a secret's name may still hold a random one.
func labelOf(name string) label {
	class := classOf(name)
	if class != plainName {
		return label{name, class}
	}
	rest, last := cutLastWord(name)
	isFollowed := mayEndName(rest) && !isAttribute(last) && classOf(rest) >= keyName
	if isFollowed || strings.EqualFold(last, "auth") {
		class = randomName
	}
	return label{name, class}
}

// mayEndPhrase reports a name that the word before it can change, as in "API key".
func mayEndPhrase(name string) bool {
	return slices.ContainsFunc([]string{"key", "token", "secret", "password"}, func(word string) bool { return strings.EqualFold(name, word) })
}

// after returns the label of a name with a word before it. A keyword such as "var" changes nothing.
func (l label) after(word string) label {
	if l.class == passwordName {
		return label{l.name, classOfPassword([]string{strings.ToLower(word)})}
	}
	phrase := word + " " + l.name
	class := classOf(phrase)
	isOfSomething := class == keyName && !strings.EqualFold(l.name, "secret")
	if isOfSomething || class == randomName && isCapitalized(word) {
		return label{phrase, class}
	}
	return l
}

// IsName reports whether a variable of this name is likely to hold a secret.
// It goes by the last word but for one such as PROD, so that TOKEN_FILE and MAX_TOKENS are none.
func IsName(name string) bool { return classOf(name) != plainName }

func classOf(name string) nameClass {
	name = withoutQualifiers(name)
	if !mayEndName(name) {
		return plainName
	}
	words := wordsOf(strings.TrimRight(name, "0123456789_"))
	if len(words) == 0 || textsearch.HasAny(words, "public", "publishable", "pub") {
		return plainName
	}
	last, before := words[len(words)-1], words[:len(words)-1]
	switch last {
	case "password", "passwd", "passphrase", "passcode", "pgpassword":
		return classOfPassword(before)
	case "pass", "pwd":
		return classOfPass(before, last)
	case "apikey", "apitoken", "accesskey", "secretkey", "privatekey", "authtoken", "accesstoken":
		return keyName
	case "token":
		return classOfToken(before)
	case "key":
		return classOfKey(before)
	case "secret":
		return classOfSecret(before)
	case "credential", "credentials", "authorization":
		return vagueName
	case "pat":
		return classIf(len(before) > 0, vagueName)
	case "base":
		return classIf(slices.Contains(before, "secret"), keyName)
	}
	return plainName
}

// withoutQualifiers drops the last words of a name that only say which one it is or how it is encoded, as in API_KEY_PROD.
func withoutQualifiers(name string) string {
	for range 2 {
		rest, last := cutLastWord(name)
		if rest == "" || !isQualifier(last) {
			break
		}
		name = rest
	}
	return name
}

var qualifiers = [...]string{
	"prod", "production", "prd", "live", "staging", "stage", "stg", "dev", "development", "test", "qa", "uat", "sandbox", "local",
	"old", "new", "backup", "primary", "secondary", "admin", "readonly", "ro", "rw", "eu", "us", "v", "data",
	"confirmation", "confirm", "repeat", "again",
}

func isQualifier(word string) bool { return isAmong(word, qualifiers[:]) }

// attributes name something about a secret that may look random too.
var attributes = [...]string{"id", "ids", "sid", "uuid", "name", "hash", "digest", "sha", "fingerprint", "prefix", "arn", "ref", "file", "path", "url", "version", "salt"}

func isAttribute(word string) bool { return isAmong(word, attributes[:]) }

func isAmong(word string, words []string) bool {
	return slices.ContainsFunc(words, func(other string) bool { return len(other) == len(word) && strings.EqualFold(other, word) })
}

// cutLastWord leaves out the digits and marks around the last word.
func cutLastWord(name string) (rest, last string) {
	end := len(name)
	for end > 0 && !isLetter(name[end-1]) {
		end--
	}
	start := end
	for start > 0 && isLetter(name[start-1]) && (start == end || !startsHump(name, start)) {
		start--
	}
	return strings.TrimRight(name[:start], "_-. "), name[start:end]
}

// mayEndName spares most names the cutting into words.
func mayEndName(name string) bool {
	name = strings.TrimRight(name, "0123456789_")
	if len(name) < 3 {
		return false
	}
	for _, ending := range [...]string{"ord", "ode", "swd", "ase", "ass", "pwd", "key", "ken", "ion", "ret", "ial", "als", "pat"} {
		if strings.EqualFold(name[len(name)-3:], ending) {
			return true
		}
	}
	return false
}

// classOfParameter knows the names that hold a secret only in a URL or a connection string.
func classOfParameter(name string) nameClass {
	switch {
	case isAmong(name, []string{"pwd", "pass"}):
		return passwordName
	case isAmong(name, []string{"sig", "signature", "x-amz-signature", "x-goog-signature", "sharedaccesssignature", "appid"}):
		return vagueName
	case isAmong(name, []string{"key", "code", "auth"}):
		return randomName
	}
	return plainName
}

// classOfPassword knows the names of pages, actions and errors, as in FORGOT_PASSWORD.
func classOfPassword(before []string) nameClass {
	if textsearch.HasAny(before, "forgot", "forgotten", "reset", "change", "update", "recover", "show", "hide", "invalid", "incorrect", "bad", "weak", "missing", "err", "error") {
		return vagueName
	}
	return passwordName
}

// classOfPass tells DB_PASS from a ticket, a filter or a round.
func classOfPass(before []string, last string) nameClass {
	switch {
	case len(before) == 0 || textsearch.HasAny(before, "first", "second", "last", "next", "render", "single", "multi", "must", "should", "old"):
		return plainName
	case last == "pwd":
		return classOfPassword(before)
	case textsearch.HasAny(before, "db", "database", "mysql", "pg", "postgres", "mongo", "redis", "rabbitmq", "smtp", "mail", "email", "ftp", "ssh", "ldap", "proxy", "wifi"):
		return passwordName
	case textsearch.HasAny(before, "admin", "root", "user", "login", "auth", "key", "keystore", "store"):
		return passwordName
	}
	return vagueName
}

func classOfSecret(before []string) nameClass {
	switch {
	case textsearch.HasAny(before, "existing", "pull", "tls"): // Kubernetes takes the name of a secret there.
		return randomName
	case len(before) == 0:
		return vagueName
	}
	return keyName
}

func classOfToken(before []string) nameClass {
	switch {
	case textsearch.HasAny(before, "page", "next", "continuation", "pagination", "sync", "cursor", "starting", "max", "per", "eos", "bos", "pad", "unk"):
		return plainName // A place in a list, or a model's token.
	case textsearch.HasAny(before, "payment", "idempotency", "request", "change", "lock", "creation"):
		return plainName
	case textsearch.HasAny(before, "api", "access", "auth", "oauth", "bearer", "refresh", "session", "bot", "secret", "private", "github", "gh", "npm"):
		return keyName
	}
	return vagueName
}

func classOfKey(before []string) nameClass {
	if len(before) == 0 {
		return plainName
	}
	switch before[len(before)-1] {
	case "api", "secret", "private", "access", "account", "auth", "signing", "encryption", "master", "subscription":
		return keyName
	}
	isLookup := textsearch.HasAny(before, "cache", "sort", "primary", "partition", "foreign", "object", "s3", "project", "issue", "idempotency", "row", "routing", "site")
	return classIf(!isLookup, randomName)
}

func classIf(holds bool, class nameClass) nameClass {
	if holds {
		return class
	}
	return plainName
}

func kindUnder(name string) string { return "a value for " + name }

// wordsOf returns the words of a name in lower case, cut at marks and at camelCase.
func wordsOf(name string) []string {
	var words []string
	start := 0
	for i := 0; i <= len(name); i++ {
		isMark := i == len(name) || !isAlphanumeric(name[i])
		if !isMark && !startsHump(name, i) {
			continue
		}
		if i > start {
			words = append(words, strings.ToLower(name[start:i]))
		}
		start = i
		if isMark {
			start++
		}
	}
	return words
}

// startsHump holds at the K of apiKey and of APIKey.
func startsHump(name string, i int) bool {
	if i == 0 || !isUpper(name[i]) {
		return false
	}
	return isLower(name[i-1]) || i+1 < len(name) && isLower(name[i+1])
}
