package call

import (
	"github.com/employee/employee/internal/base/effort"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/call/program"
)

// maxValues bounds the keys and values of a tool's input.
const maxValues = 250_000

const tooManyValues = "the input has more than 250,000 keys and values, the limit for a tool call"

func hasTooManyValues(input string) bool {
	return len(input) > maxValues && strictjson.CountValues(input) > maxValues
}

// heldForRules is what reading leaves of a request's steps, so that the rules can
// still deny what stands before the part that was too much.
const heldForRules = effort.Limit / 2

// The steps that reading takes.
const (
	stepsForCommand = 4000
	stepsForWord    = 300
	stepsForPath    = 3000
	// stepsForPathByte is high as each directory above a path is looked up.
	stepsForPathByte = 30
	stepsForCode     = 2000
	stepsForHost     = 3000
	stepsForEntry    = 600
	stepsForLine     = 100
	// stepsForByte is for text that is copied and kept.
	stepsForByte = 6
)

func (f *Facts) spendOnPath(path string) bool {
	return f.Effort.Spend(stepsForPath) && f.Effort.SpendEach(len(path), stepsForPathByte)
}

func (f *Facts) spendOnText(text string) bool { return f.Effort.SpendEach(len(text), stepsForByte) }

func (f *Facts) spendOnCommand(words []string) bool {
	for _, word := range words {
		f.spendOnText(word)
	}
	return f.Effort.Spend(stepsForCommand + stepsForWord*len(words))
}

// addUnparsed notes a command that is asked about in any case. A search of its start may still find cause to deny it.
func (r *reader) addUnparsed(source string) {
	const searched = 1 << 20
	r.addCode(Code{Text: source[:min(len(source), searched)], Role: program.Code})
}
