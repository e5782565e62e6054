package phrase

import (
	"path"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/match/text"
)

// subsets finds the entries whose first word appears with all their others
// after it, in any order. An entry's path is its first word, then the rest sorted.
type subsets struct{ trie }

func (u *subsets) add(first text.WordID, rest []text.WordID, entry int32) {
	slices.Sort(rest)
	at := u.extend(0, first)
	for _, word := range slices.Compact(rest) {
		at = u.extend(at, word)
	}
	u.end(at, entry)
}

// stepsForWord is for sorting a word among others, or for following it.
const stepsForWord = 40

// search stops when report returns false or the meter runs out, and then returns false.
func (u *subsets) search(words []text.WordID, s *scratch, meter *effort.Meter, report func(entry int32) bool) bool {
	s.tick++
	for i, word := range words {
		at := u.links[u.follow(0, word)].node
		if at == 0 || s.reached[at] == s.tick { // A later occurrence has less after it.
			continue
		}
		s.reached[at] = s.tick
		if !meter.SpendEach(len(words)-i, stepsForWord) {
			return false
		}
		s.rest = append(s.rest[:0], words[i+1:]...)
		slices.Sort(s.rest)
		if !u.descend(at, slices.Compact(s.rest), meter, report) {
			return false
		}
	}
	return true
}

func (u *subsets) descend(at int32, rest []text.WordID, meter *effort.Meter, report func(entry int32) bool) bool {
	if u.nodes[at].words != 0 && !meter.SpendEach(len(rest), stepsForWord) {
		return false
	}
	for _, entry := range u.nodes[at].entries {
		if !report(entry) {
			return false
		}
	}
	for i := 0; i < len(rest) && u.nodes[at].words != 0; i++ {
		if next := u.follow(at, rest[i]); next != 0 && !u.descend(u.links[next].node, rest[i+1:], meter, report) {
			return false
		}
	}
	return true
}

// commands matches entries of several words against a command's arguments.
type commands struct {
	tokens map[string]text.WordID
	exact  subsets
	// loose has the same entries as stems and without flags. What it misses in
	// an action, parsing would miss too, so most actions are never parsed.
	loose   subsets
	always  bool // some entry has no word for loose to go by
	hasPipe bool
}

var unquote = strings.NewReplacer("|", " | ", `"`, "", "'", "")

// asProgram marks a token that only a command's first word has.
const asProgram = "\x00"

// add puts the mark before the entry's first word.
func (c *commands) add(folded, mark string, entry int32, vocabulary *text.Vocabulary) {
	c.hasPipe = c.hasPipe || strings.Contains(folded, "|")
	fields := strings.Fields(unquote.Replace(folded))
	isLoneWord := len(fields) == 1 && mark == "" // The search for substrings finds it.
	if len(fields) == 0 || isLoneWord {
		return
	}
	if path.IsAbs(fields[0]) {
		fields[0] = path.Base(fields[0])
	}
	var tokens, stems []text.WordID
	var f text.Folded
	for i, field := range fields {
		for _, token := range entryTokens(field) {
			if len(tokens) == 0 {
				token = mark + token
			}
			if c.tokens[token] == text.Unknown {
				c.tokens[token] = text.WordID(len(c.tokens) + 1)
			}
			tokens = append(tokens, c.tokens[token])
		}
		f.Reset(field)
		for _, word := range f.AppendWords(nil, text.Whole) {
			if field[0] != '-' && !f.IsFiller(word) {
				stems = append(stems, vocabulary.Add(f.At(word)))
			}
		}
		if i == 0 && len(stems) == 0 {
			c.always = true
		}
	}
	c.exact.add(tokens[0], tokens[1:], entry)
	if len(stems) > 0 {
		c.loose.add(stems[0], stems[1:], entry)
	}
}

// entryTokens returns what a command must have for one word of an entry.
func entryTokens(field string) []string {
	flag, value, valued := strings.Cut(field, "=")
	letters := strings.TrimPrefix(field, "-")
	switch {
	case !isFlag(field):
		return []string{operand(field)}
	case isBundle(letters):
		return shortFlags(letters, nil)
	case valued:
		return []string{longFlag(flag), operand(value)}
	}
	return []string{longFlag(flag)}
}

func isFlag(arg string) bool { return len(arg) >= 2 && arg[0] == '-' && arg != "--" }

func isLowerLetter(c byte) bool { return c >= 'a' && c <= 'z' }

// isBundle tells -rf from the long flags of find and Go, such as -delete.
func isBundle(letters string) bool {
	for i := range len(letters) {
		isRepeated := strings.IndexByte(letters, letters[i]) < i
		if !isLowerLetter(letters[i]) || isRepeated {
			return false
		}
	}
	return len(letters) <= 4
}

// argumentTokens appends every reading of one argument.
func argumentTokens(arg string, tokens []string) []string {
	if !isFlag(arg) {
		tokens = append(tokens, operand(arg))
		lastName := arg[strings.LastIndexAny(arg, `/\`)+1:]
		program := strings.TrimSuffix(lastName, ".exe")
		if program != arg && program != "" {
			tokens = append(tokens, program)
		}
		return tokens
	}
	flag, value, valued := strings.Cut(arg, "=")
	tokens = shortFlags(arg[1:], tokens)
	tokens = append(tokens, longFlag(flag))
	if valued {
		tokens = append(tokens, operand(value))
	}
	return tokens
}

func shortFlags(letters string, tokens []string) []string {
	for i := 0; i < min(len(letters), 64) && isLowerLetter(letters[i]); i++ {
		tokens = append(tokens, "-"+letters[i:i+1])
	}
	return tokens
}

func longFlag(flag string) string {
	name := strings.TrimLeft(flag, "-")
	for _, full := range []string{"force", "recursive"} {
		if len(name) > 2 && strings.HasPrefix(full, name) { // getopt takes a prefix.
			return "-" + name[:1]
		}
	}
	return "--" + name
}

func operand(arg string) string {
	if strings.Contains(arg, "/") {
		return path.Clean(arg)
	}
	return arg
}

// mightMatch reports whether an action is worth parsing, given its known words.
func (c *commands) mightMatch(action string, s *scratch) bool {
	if c.always {
		return true
	}
	opensEntry := func(word text.WordID) bool { return c.loose.follow(0, word) != 0 }
	if !slices.ContainsFunc(s.known, opensEntry) {
		return false
	}
	// Quoting can hide every word but the first.
	if len(s.known) > 64 || hasQuoting(action) {
		return true
	}
	return !c.loose.search(s.known, s, &effort.Meter{}, func(int32) bool { return false })
}

// hasQuoting looks for each mark by itself, which is several times as fast as strings.ContainsAny.
func hasQuoting(action string) bool {
	for _, mark := range []byte(`"\${`) {
		if strings.IndexByte(action, mark) >= 0 {
			return true
		}
	}
	return strings.Count(action, "'") > 1 // A lone apostrophe is no quote.
}
