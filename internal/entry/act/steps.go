package act

import (
	"strings"

	"github.com/employee/employee/internal/call"
)

// The steps that a search takes. Where they run out it finds nothing more, and the request asks.
const (
	stepsForCommand = 60
	stepsForWord    = 20
	stepsForPath    = 300
	// stepsForName is for comparing one name of a path with one of a glob.
	stepsForName = 20
	// stepsForMention is for a word of some code that is tried as a path.
	stepsForMention    = 1500
	stepsForCodeByte   = 4
	stepsForSecretByte = 15
	stepsForStem       = 110
	stepsForSQLByte    = 10
	stepsForSQLWord    = 200
	// stepsForStatement is for each statement, and for what stands in each pair of parentheses.
	stepsForStatement = 600
)

func (c *Call) spend(count, steps int) bool { return c.facts.Effort.SpendEach(count, steps) }

func (c *Call) spendOnCommand(cmd *call.Command) bool {
	return c.facts.Effort.Spend(stepsForCommand + stepsForWord*(len(cmd.Words)+len(cmd.Environment)))
}

// spendOnFacts is for one pass over all that a call does.
func (c *Call) spendOnFacts() bool {
	facts := c.facts
	count := len(facts.Commands) + len(facts.Reads) + len(facts.Staged) + len(facts.Changes) + len(facts.Elsewhere) + len(facts.Hosts) + len(facts.Code)
	return c.spend(count, stepsForWord)
}

// spendOnSQL takes each mark or space to end a word.
func (c *Call) spendOnSQL(text string) bool {
	words := 0
	for i := range len(text) {
		isLetter := text[i]|0x20 >= 'a' && text[i]|0x20 <= 'z'
		isDigit := text[i] >= '0' && text[i] <= '9'
		if !isLetter && !isDigit {
			words++
		}
	}
	statements := strings.Count(text, ";") + strings.Count(text, "(")
	return c.spend(len(text), stepsForSQLByte) && c.spend(words, stepsForSQLWord) && c.spend(statements, stepsForStatement)
}
