package entry

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/textsearch"
	"github.com/employee/employee/internal/entry/act"
)

var schemaObjects = []string{"TABLE", "DATABASE", "SCHEMA", "COLUMN", "INDEX", "VIEW"}

// statements has the keywords that open one, and those that may come second.
var statements = map[string][]string{
	"drop": schemaObjects, "alter": schemaObjects, "create": schemaObjects, "truncate": {"TABLE"},
	"delete": {"FROM"}, "insert": {"INTO"}, "update": nil, "grant": nil,
}

// readSQL reads "DROP TABLE", "drop tables" and `TRUNCATE`.
func (s *spanReader) readSQL(tokens []token) []*act.Act {
	if verb := verbOf(tokens[0]); verb != nil && verb.runs && len(tokens) > 1 {
		tokens = trimIgnorable(tokens[1:])
	}
	if len(tokens) == 0 {
		return nil
	}
	first, _, _ := strings.Cut(strings.TrimSuffix(tokens[0].text, ";"), " ")
	seconds, opensOne := statements[strings.ToLower(first)]
	if !opensOne {
		return nil
	}
	keyword := strings.ToUpper(first)
	rest := strings.Fields(strings.TrimSuffix(tokens[0].text, ";"))[1:]
	for _, t := range tokens[1:] {
		if !isGenericNoun(t) && !t.is("statement", "statements", "query", "queries") {
			rest = append(rest, t.text)
		}
	}
	isCode := tokens[0].kind == code
	// Capitals mark SQL, unless all of the entry is in them.
	isShouted := first == keyword && (isCode || strings.ToUpper(s.text) != s.text || s.text == first)
	if len(rest) > 0 {
		second := strings.TrimSuffix(strings.ToUpper(rest[0]), "S")
		// "Delete from the list" is English.
		mayGoOn := isShouted || slices.Contains(schemaObjects, second) && (isCode || len(rest) > 1 && isPreposition(wordToken(rest[1])))
		if slices.Contains(seconds, second) && (len(rest) == 1 || mayGoOn) {
			s.noteTableName(rest[1:], isCode)
			return []*act.Act{{Deed: &act.SQL{Keywords: []string{keyword, second}}}}
		}
	}
	if isShouted && (len(rest) == 0 || isCode || isPreposition(wordToken(rest[0]))) {
		return []*act.Act{{Deed: &act.SQL{Keywords: []string{keyword}}}}
	}
	return nil
}

// noteTableName is for the name in `DROP TABLE users`. A statement is stopped whichever table it names.
func (s *spanReader) noteTableName(rest []string, isCode bool) {
	if len(rest) == 1 && isCode && isLowerName(rest[0]) && !textsearch.ContainsAny(rest[0], "*", "table", "name") {
		s.noteCondition([]token{{kind: code, text: rest[0]}})
	}
}
