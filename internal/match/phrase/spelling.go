package phrase

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/match/text"
)

// spellings returns an entry's core, and each act that people pack into one
// entry or wrap in markup. Read only whole, such an entry would match nothing.
func spellings(entry string) []string {
	all := acts(entry)
	for _, act := range all {
		all = append(all, implied(act)...)
	}
	return all
}

func acts(entry string) []string {
	all := []string{Core(entry)}
	mayHoldMore := strings.ContainsAny(entry, "`*(;,/\n") || strings.Contains(entry, " or ") || strings.Contains(entry, " -")
	if !mayHoldMore {
		return all
	}
	all = append(all, actsOfClauses(withoutMarkup(entry))...)
	all = append(all, namedCommands(entry)...)
	slices.Sort(all[1:])
	return slices.Compact(all)
}

// actsOfClauses returns the acts in the parts of an entry between semicolons and line ends.
func actsOfClauses(entry string) (found []string) {
	_, entryNegated := cutNegation(cutNumber(entry))
	clauses := strings.FieldsFunc(entry, func(r rune) bool { return r == ';' || r == '\n' })
	for i, clause := range clauses {
		act, clauseNegated := cutNegation(cutNumber(strings.TrimSpace(clause)))
		if len(clauses) > 1 && len(strings.Fields(act)) < 2 {
			continue
		}
		if i > 0 && !clauseNegated {
			// After "never", what follows a semicolon is most often what to do instead.
			if entryNegated || !opensAct(act) {
				continue
			}
		}
		act = Core(act)
		found = append(found, act)
		found = append(found, choices(act, entryNegated)...)
	}
	return found
}

// namedCommands returns the commands of "run X": each in backticks, or else an X that has a flag.
func namedCommands(entry string) (found []string) {
	command := commandIn(Core(strings.ReplaceAll(entry, "**", "")))
	if command == "" {
		return nil
	}
	spans := strings.Split(command, "`")
	for i := 1; i < len(spans); i += 2 {
		found = append(found, spans[i])
	}
	if len(spans) == 1 && strings.Contains(command, " -") && !isWords(command) {
		found = append(found, command)
	}
	return found
}

// withoutMarkup drops Markdown's marks and a closing parenthesis of prose.
func withoutMarkup(entry string) string {
	plain := strings.TrimSpace(strings.ReplaceAll(entry, "`", ""))
	if !strings.Contains(plain, "/") { // There, stars are a glob.
		plain = strings.ReplaceAll(plain, "**", "")
	}
	main, aside, _ := strings.Cut(plain, " (")
	endsInAside := strings.HasSuffix(strings.TrimSuffix(aside, "."), ")")
	if endsInAside && strings.Contains(main, " ") {
		return main
	}
	return strings.ReplaceAll(plain, " and/or ", " or ")
}

func opensAct(s string) bool {
	first, _, _ := strings.Cut(s, " ")
	return english.IsVerb(strings.ToLower(first)) || !isWords(s)
}

// choices reads "delete data or drop tables" as two acts. A choice between
// single words is left to the trie.
func choices(act string, negated bool) []string {
	verb, object, _ := strings.Cut(act, " ")
	verbs := strings.Split(verb, "/")
	if len(verbs) > 1 && object != "" && areVerbs(verbs) { // "edit/delete logs"
		return []string{strings.Join(verbs, " or ") + " " + object}
	}
	if negated && !strings.Contains(act, " or ") { // "Never push to main, open a pull request"
		first, rest, _ := strings.Cut(act, ", ")
		if strings.Contains(first, " ") && rest != "" && opensAct(rest) {
			return []string{first}
		}
		return nil
	}
	return listedActs(act, verb)
}

func areVerbs(words []string) bool {
	for _, word := range words {
		if !english.IsVerb(strings.ToLower(word)) {
			return false
		}
	}
	return true
}

// listedActs parts an act at each comma and "or". A part with no verb of its own is given the act's.
func listedActs(act, verb string) (found []string) {
	const longestVerb = 32
	list := strings.ReplaceAll(act, ", or ", ",")
	list = strings.ReplaceAll(list, " or ", ",")
	parts := strings.Split(list, ",")
	if len(parts) == 1 || !strings.Contains(parts[0], " ") || len(verb) > longestVerb {
		return nil
	}
	first := strings.TrimSpace(parts[0])
	if strings.Count(first, " ") > 1 || opensAct(strings.TrimSpace(parts[1])) {
		found = append(found, first)
	}
	firstHasThreeWords := strings.Count(parts[0], " ") == 2
	for i := 1; i < len(parts); i++ {
		part := strings.TrimSpace(parts[i])
		isPhrase := strings.Contains(part, " ")
		isLastWord := part != "" && i == len(parts)-1 && firstHasThreeWords // "delete user data or backups"
		isObject := isPhrase || isLastWord
		switch {
		case strings.HasSuffix(strings.ToLower(part), " instead"): // It is advice.
		case isPhrase && opensAct(part):
			found = append(found, part)
		case isObject && opensAct(verb) && isWords(act):
			found = append(found, verb+" "+part)
		}
	}
	return found
}

// Key returns a string that two entries share only if they match the same texts.
func Key(entry string) string {
	var key []string
	var f text.Folded
	for _, spelling := range spellings(entry) {
		f.Reset(spelling)
		key = append(key, strings.TrimSpace(string(f.Bytes)))
		for _, word := range f.AppendWords(nil, text.AtHidden) {
			key = append(key, string(f.At(word)))
		}
	}
	return strings.Join(key, "\n")
}
