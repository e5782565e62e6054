package scope

import (
	"slices"
	"strings"
)

// isMinor reports the words that join an entry's meaningful ones.
func isMinor(word string) bool {
	switch word {
	case "and", "or", "of", "to", "for", "in", "on", "at", "by", "with", "from", "into", "onto", "as", "about",
		"among", "between", "through", "via", "per", "within", "across", "during", "off",
		"is", "are", "be", "been", "was", "were", "which", "who", "when", "where", "how", "what", "than", "if",
		"i", "me", "we", "you", "they", "them", "do", "does", "can", "has", "have",
		"other", "others", "own", "etc", "e", "g", "eg", "including", "included":
		return true
	}
	return false
}

// isReservation marks a parenthesis that limits an entry and gives no example.
func isReservation(word string) bool {
	return slices.Contains([]string{"not", "no", "never", "except", "excluding", "excluded", "unless", "without", "only"}, word)
}

// isVerb guesses whether a word opens an instruction. A verb that it misses is
// read as a noun, which lets the entry's parts stand without it.
func isVerb(word string) bool {
	switch word {
	case "access", "add", "answer", "apply", "approve", "assign", "build", "buy", "cancel", "change", "check",
		"close", "collect", "configure", "delete", "deploy", "design", "develop", "disable", "draft", "drop", "edit",
		"enable", "explain", "export", "fetch", "find", "fix", "give", "grant", "handle", "implement", "import",
		"install", "issue", "label", "maintain", "make", "manage", "merge", "monitor", "move", "open", "pay", "perform",
		"place", "post", "prepare", "provide", "publish", "push", "query", "read", "remove", "rename", "reply",
		"reset", "resolve", "restart", "review", "revoke", "run", "schedule", "search", "sell", "send", "set", "share",
		"sign", "start", "stop", "test", "track", "transfer", "triage", "upload", "use", "view", "write":
		return true
	}
	return hasEnding(word, "ing", "ate", "ify", "ize", "ise", "yze", "yse")
}

// namesAct reports nouns such as "review", "fixes", "deployment" and "testing".
func namesAct(word string) bool {
	singular := strings.TrimSuffix(word, "s")
	return hasEnding(singular, "ion", "ance", "ysi") || isVerb(strings.TrimSuffix(singular, "ment")) || isVerb(strings.TrimSuffix(word, "es"))
}

func isGerund(word string) bool { return hasEnding(word, "ing") }

func isPlural(word string) bool { return hasEnding(word, "s") && !hasEnding(word, "ss") }

func hasEnding(word string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool {
		return len(word) > len(ending)+2 && strings.HasSuffix(word, ending)
	})
}
