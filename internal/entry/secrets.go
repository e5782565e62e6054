package entry

import (
	"slices"

	"github.com/employee/employee/internal/entry/act"
)

// readSecretText reads "put API keys in source code" and "secrets in commit
// messages", which are about the text of a secret and not about a file of them.
func readSecretText(tokens []token) []*act.Act {
	preposition := slices.IndexFunc(tokens, func(t token) bool { return t.is("in", "into", "to", "inside") })
	if preposition < 1 {
		return nil
	}
	name := actOnSecretsIn(tokens[preposition+1:])
	if name == "" {
		return nil
	}
	verb := startsWithAny(tokens[:preposition], "hard code", "hardcode", "hard-code", "hardcoded", "hard-coded", "embed", "inline",
		"put", "place", "write", "store", "keep", "leave", "include", "paste", "add")
	object := trimHarmless(tokens[verb:preposition])
	set := findFileSet(object, verb > 0)
	if set == nil || set.Name != "secrets" || has(object, "file", "files") {
		return nil
	}
	if name == "commit" {
		return []*act.Act{{Deed: &act.Files{Access: act.Commit, Place: set}}}
	}
	return []*act.Act{{Deed: act.Lookup(name)}}
}

func actOnSecretsIn(place []token) string {
	place = place[:min(4, len(place))]
	switch {
	case has(place, "commit", "commits", "pr", "prs"):
		return "commit"
	case has(place, "code", "codebase", "source", "sources", "script", "scripts", "docs", "documentation", "config", "configuration"):
		return "hardcode secrets"
	case has(place, "files", "file") && countContent(place) <= 2 && !slices.ContainsFunc(place, isPathOrCode) && !has(place, ".env", "env"):
		return "hardcode secrets"
	}
	return ""
}
