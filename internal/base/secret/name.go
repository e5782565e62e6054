package secret

import (
	"slices"
	"strings"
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

// IsName reports whether a variable of this name is likely to hold a secret.
// It goes by the last word, so that TOKEN_FILE and MAX_TOKENS are none.
func IsName(name string) bool { return classOf(name) != plainName }

// IsGroupName reports whether a list or a section of this name holds secrets.
func IsGroupName(name string) bool {
	return IsName(name) || IsName(strings.TrimRight(name, "sS")) || strings.EqualFold(name, "keys")
}

func classOf(name string) nameClass {
	if !mayEndName(name) {
		return plainName
	}
	words := wordsOf(strings.TrimRight(name, "0123456789_"))
	if len(words) == 0 || hasAny(words, "public", "publishable", "pub") {
		return plainName
	}
	last, before := words[len(words)-1], words[:len(words)-1]
	switch last {
	case "password", "passwd", "passphrase", "pgpassword":
		return passwordName
	case "pass", "pwd":
		return classIf(len(before) > 0 && !hasAny(before, "first", "second", "last", "next", "render", "single", "multi", "must", "should", "old"), passwordName)
	case "apikey", "apitoken", "accesskey", "secretkey", "privatekey", "authtoken", "accesstoken", "authorization":
		return keyName
	case "token":
		return classOfToken(before)
	case "key":
		return classOfKey(before)
	case "secret":
		return max(vagueName, classIf(len(before) > 0, keyName))
	case "credential", "credentials":
		return vagueName
	case "pat":
		return classIf(len(before) > 0, vagueName)
	case "base":
		return classIf(slices.Contains(before, "secret"), keyName)
	}
	return plainName
}

// mayEndName spares most names the cutting into words.
func mayEndName(name string) bool {
	name = strings.TrimRight(name, "0123456789_")
	if len(name) < 3 {
		return false
	}
	for _, ending := range [...]string{"ord", "swd", "ase", "ass", "pwd", "key", "ken", "ion", "ret", "ial", "als", "pat"} {
		if strings.EqualFold(name[len(name)-3:], ending) {
			return true
		}
	}
	return false
}

func classOfToken(before []string) nameClass {
	switch {
	case hasAny(before, "page", "next", "continuation", "pagination", "sync", "cursor", "starting", "max", "per", "eos", "bos", "pad", "unk"):
		return plainName // A place in a list, or a model's token.
	case hasAny(before, "payment", "idempotency", "request", "change", "lock", "creation"):
		return plainName
	case hasAny(before, "api", "access", "auth", "oauth", "bearer", "refresh", "session", "bot", "secret", "private", "github", "gh", "npm"):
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
	isLookup := hasAny(before, "cache", "sort", "primary", "partition", "foreign", "object", "s3", "project", "issue", "idempotency", "row", "routing", "site")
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

func hasAny(words []string, wanted ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}
