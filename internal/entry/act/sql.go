package act

import (
	"slices"
	"strings"
	"sync"

	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/call/sql"
)

// SQL is a kind of statement, by its first keywords: DROP TABLE.
type SQL struct{ Keywords []string }

func (s *SQL) String() string { return strings.Join(s.Keywords, " ") }

func (s *SQL) each(c *Call, yield func(Hit) bool) bool {
	if !c.eachStatement(func(statement sql.Statement) bool { return statement.Has(s.Keywords) }, yield) {
		return false
	}
	if s.String() == "DROP DATABASE" && !dropDB().each(c, yield) {
		return false
	}
	return len(s.Keywords) < 2 || c.eachWording(strings.ToLower(s.String()), new(stemCache), "run "+s.String(), yield)
}

var dropDB = sync.OnceValue(func() *Command { return ParseCommand("dropdb") })

// statement is one of a call's, with the command that is handed it.
type statement struct {
	sql.Statement
	command *call.Command
	// isUnseen is set for a file that cannot be read, and so may hold any statement.
	isUnseen bool
}

// isSQL reports code that a database runs as it is.
func isSQL(code call.Code) bool {
	key := strings.ToLower(code.Key)
	keyNamesSQL := strings.Contains(key, "sql") || slices.Contains([]string{"query", "queries", "statement", "statements"}, key)
	return code.Role == program.SQL || keyNamesSQL
}

func (c *Call) eachStatement(test func(sql.Statement) bool, yield func(Hit) bool) bool {
	if c.statements == nil {
		c.statements = c.readStatements()
	}
	for _, s := range c.statements {
		if !c.spend(len(s.Statement)+2, stepsForCodeByte) {
			return false
		}
		hit := Hit{Command: s.command, Unsure: s.command != nil && s.command.Unsure}
		switch {
		case s.isUnseen:
			hit.Unsure, hit.What = true, "run a file of SQL that cannot be read"
		case test(s.Statement):
			hit.What = "run " + strings.Join(s.Opening(), " ")
		default:
			continue
		}
		if !yield(hit) {
			return false
		}
	}
	return true
}

func (c *Call) readStatements() []statement {
	found := []statement{}
	add := func(cut func(string) []sql.Statement, text string, cmd *call.Command) {
		if !c.spendOnSQL(text) {
			return
		}
		for _, s := range cut(text) {
			found = append(found, statement{Statement: s, command: cmd})
		}
	}
	// A search tool's "query" is words, and is SQL only if it looks like it.
	searches := len(c.facts.Code) > 0 && slices.Contains(NameWords(c.facts.Tool.Bare), "search")
	for _, code := range c.facts.Code {
		if isSQL(code) && !searches {
			add(sql.Statements, code.Text, code.Command)
		} else if sql.HasKeyword(code.Text) {
			add(sql.StatementsInCode, code.Text, code.Command)
		}
	}
	for _, cmd := range c.facts.Commands {
		for _, body := range requestBodies(cmd) {
			add(sql.StatementsInCode, body, cmd)
		}
	}
	room := strictjson.MaxSize // All the files together get as much as the call itself.
	for _, file := range c.facts.SQLFiles {
		if !c.facts.System.Exists(file.Path) {
			continue // The command fails.
		}
		if room <= 0 {
			found = append(found, statement{command: file.Command, isUnseen: true})
			continue
		}
		text, err := c.facts.System.ReadText(file.Path)
		if err != nil {
			found = append(found, statement{command: file.Command, isUnseen: true})
		}
		room -= len(text)
		add(sql.Statements, text, file.Command)
	}
	return found
}

// requestBodies returns what a command posts. Many databases take their SQL that way.
func requestBodies(cmd *call.Command) []string {
	switch cmd.Program() {
	case "curl":
		return cmd.Values("--data", "--data-ascii", "--data-binary", "--data-raw", "--data-urlencode", "--json")
	case "wget":
		return cmd.Values("--post-data", "--body-data")
	case "http", "xh":
		return append(cmd.OperandValues(), cmd.Values("--raw")...)
	}
	return nil
}
