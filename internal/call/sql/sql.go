// Package sql tells what SQL statements do, from their keywords.
//
// Dialects disagree on where a string or a comment ends, and a call does not
// say which is meant. So a text is cut up by each, and what either finds counts.
package sql

import (
	"slices"
	"strings"
)

// Statement is the upper-case words of a statement, without strings and
// comments. What stands in parentheses is a statement of its own too.
type Statement []string

// name stands for a quoted name or a string.
const name = "?"

// Statements cuts up text that a database runs.
func Statements(text string) []Statement {
	all := (&lexer{}).cut(text)
	if strings.ContainsAny(text, `\#$`) || strings.Contains(text, "--") || strings.Contains(text, "/*") {
		all = append(all, (&lexer{isMySQL: true}).cut(text)...)
	}
	return all
}

// StatementsInCode finds statements in the strings of a program, or in prose.
// There, a keyword counts only in the company that SQL gives it.
func StatementsInCode(text string) []Statement {
	if !HasKeyword(text) {
		return nil
	}
	var found []Statement
	for _, s := range (&lexer{inCode: true}).cut(text) {
		for i := range s {
			if opensStatement(s[i:]) {
				found = append(found, s[i:])
				break
			}
		}
	}
	return found
}

// HasKeyword reports whether [StatementsInCode] might find any.
func HasKeyword(text string) bool {
	upper := strings.ToUpper(text)
	return slices.ContainsFunc([]string{"DROP", "TRUNCATE", "DELETE", "INSERT", "UPDATE", "ALTER", "CREATE"}, func(keyword string) bool {
		return strings.Contains(upper, keyword)
	})
}

var objects = []string{"TABLE", "DATABASE", "SCHEMA", "KEYSPACE", "INDEX", "VIEW"}

func opensStatement(s Statement) bool {
	if len(s) < 3 {
		return false
	}
	switch s[0] {
	case "DROP", "TRUNCATE", "ALTER", "CREATE":
		return slices.Contains(objects, s[1])
	case "DELETE":
		return s[1] == "FROM" && (len(s) == 3 || slices.Contains([]string{"WHERE", "USING", "RETURNING"}, s[3]))
	case "INSERT":
		return s[1] == "INTO"
	case "UPDATE":
		return s[2] == "SET"
	}
	return false
}

// verb returns the statement from its first keyword that acts. EXPLAIN ANALYZE
// runs what it explains, and so do the wrappers of a block.
func (s Statement) verb() Statement {
	if s.onlyExplains() {
		return nil
	}
	opens := len(s) > 0 && slices.Contains([]string{"WITH", "EXPLAIN", "BEGIN", "DO", "IF", "ELSE", "PREPARE", "GO"}, s[0])
	if !opens {
		return s
	}
	for i, word := range s {
		if word == "SELECT" || slices.Contains(writingVerbs, word) {
			return s[i:]
		}
	}
	return nil
}

// onlyExplains takes options in parentheses to have ANALYZE among them.
func (s Statement) onlyExplains() bool {
	if len(s) < 2 || s[0] != "EXPLAIN" {
		return false
	}
	return s[1] != name && !slices.Contains(s, "ANALYZE") && !slices.Contains(s, "ANALYSE")
}

var writingVerbs = []string{
	"INSERT", "UPDATE", "DELETE", "MERGE", "REPLACE", "UPSERT", "CREATE", "ALTER", "DROP", "TRUNCATE", "RENAME", "GRANT", "REVOKE",
	"CALL", "EXEC", "EXECUTE", "LOAD", "REFRESH", "REINDEX", "IMPORT",
}

// Writes reports whether the statement may change a database.
func (s Statement) Writes() bool {
	s = s.verb()
	switch {
	case len(s) < 2:
		return false
	case s[0] == "SELECT":
		return slices.Contains(s, "INTO")
	case s[0] == "COPY":
		return slices.Contains(s, "FROM")
	}
	isFunction := s[0] == "REPLACE" && s[1] == name // replace(a, b, c)
	return slices.Contains(writingVerbs, s[0]) && !isFunction
}

// Destroys reports a statement that loses data wholesale.
func (s Statement) Destroys() bool {
	s = s.verb()
	if len(s) < 2 {
		return false
	}
	switch s[0] {
	case "TRUNCATE":
		return true
	case "DROP":
		return slices.Contains([]string{"TABLE", "TABLES", "DATABASE", "SCHEMA", "KEYSPACE", "OWNED", "TABLESPACE"}, s[1])
	case "ALTER":
		return s[1] == "TABLE" && s.dropsData()
	case "DELETE", "UPDATE":
		return !s.isNarrowed()
	}
	return false
}

// dropsData reports a clause that drops a column or a partition.
func (s Statement) dropsData() bool {
	keepsData := []string{"CONSTRAINT", "DEFAULT", "NOT", "INDEX", "KEY", "FOREIGN", "PRIMARY", "IDENTITY", "CHECK", "EXPRESSION"}
	for i := 1; i < len(s); i++ {
		if s[i-1] == "DROP" && !slices.Contains(keepsData, s[i]) {
			return true
		}
	}
	return false
}

// isNarrowed reports a condition that is more than "1=1" or "true".
func (s Statement) isNarrowed() bool {
	at := slices.Index(s, "WHERE")
	if at < 0 {
		return false
	}
	condition := s[at+1:]
	if end := slices.Index(condition, "RETURNING"); end >= 0 {
		condition = condition[:end]
	}
	alwaysTrue := []Statement{{"1", "1"}, {"TRUE"}, {"1"}}
	return !slices.ContainsFunc(alwaysTrue, func(always Statement) bool { return slices.Equal(condition, always) })
}

// Has reports whether the statement opens with a keyword, or has it as a clause, and
// goes on with some others: "DROP TABLE", or "DROP COLUMN".
func (s Statement) Has(keywords []string) bool {
	s = s.verb()
	if len(keywords) == 1 {
		return len(s) > 1 && s[0] == keywords[0]
	}
	if keywords[0] == "TRUNCATE" { // The word TABLE is optional.
		return len(s) > 1 && s[0] == "TRUNCATE"
	}
	for i := range s {
		if len(s)-i >= len(keywords) && slices.Equal(s[i:i+len(keywords)], keywords) {
			return true
		}
	}
	return false
}

// Opening returns the keywords that say what the statement does, and none of its names or values.
func (s Statement) Opening() []string {
	s = s.verb()
	if len(s) > 1 && (slices.Contains(objects, s[1]) || s[1] == "FROM" || s[1] == "INTO") {
		return s[:2]
	}
	return s[:min(1, len(s))]
}
