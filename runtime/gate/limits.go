package gate

import (
	"context"
	"errors"
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/employee/employee/internal/base/effort"
)

// maxFindings bounds what a gate finds in one text. To drop the rest would let them
// pass wherever the first are escaped or old, so more is an error.
const maxFindings = 100_000

var errTooManyFindings = errors.New("it may have more than 100,000 findings, the limit for one text")

// The steps that the predicates take.
const (
	stepsForLine        = 40
	stepsForWordsByte   = 12
	stepsForSecretsByte = 25
	stepsForFinding     = 1000
	stepsForGoByte      = 20
	stepsForGoToken     = 400
	// stepsForProgram is for starting one. Its time-out bounds the rest.
	stepsForProgram = 500_000
)

// spend counts work against the request that a gate runs for. Outside one, each run has the limit to itself.
func spend(ctx context.Context, count, steps int) error {
	if !effort.From(ctx).SpendEach(count, steps) {
		return effort.ErrSpent
	}
	return nil
}

// patternCost estimates what a regular expression takes. The engine's time is the
// length of a line by the partial matches that it keeps, and a counted repeat keeps
// one for each count.
type patternCost struct {
	// prefix starts each match. The engine skips to it at next to no cost.
	prefix       string
	stepsForByte int
}

func costOf(pattern *regexp.Regexp) patternCost {
	// The partial matches of an ordinary pattern seldom live at once. Those of a wide one may.
	const stepsForAny, ordinaryWidth, stepsForOrdinary, stepsForWide = 20, 16, 2, 10
	prefix, _ := pattern.LiteralPrefix()
	tree, err := syntax.Parse(pattern.String(), syntax.Perl)
	if err != nil { // It has been compiled, so this cannot be.
		return patternCost{stepsForByte: effort.Limit}
	}
	width := widthOf(tree)
	steps := stepsForAny + stepsForOrdinary*min(width, ordinaryWidth) + stepsForWide*max(0, width-ordinaryWidth)
	return patternCost{prefix: prefix, stepsForByte: steps}
}

// widthOf estimates the partial matches that an expression keeps at once.
func widthOf(tree *syntax.Regexp) int {
	const most, lettersForMatch = 1 << 24, 16
	width := 0
	for _, part := range tree.Sub {
		width = min(most, width+widthOf(part))
	}
	switch tree.Op {
	case syntax.OpLiteral:
		return 1 + len(tree.Rune)/lettersForMatch
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return 1
	case syntax.OpRepeat:
		return int(min(most, int64(width)*int64(max(1, tree.Min, tree.Max))))
	}
	return width
}

func (c patternCost) spend(ctx context.Context, text string) error {
	lines, searched := 0, 0
	for line := range strings.Lines(text) {
		lines++
		if strings.Contains(line, c.prefix) {
			searched += len(line)
		}
	}
	if err := spend(ctx, 1, len(text)+lines*stepsForLine); err != nil {
		return err
	}
	return spend(ctx, searched, c.stepsForByte)
}

// spendOnGo counts a source's tokens roughly, as each becomes a node of its tree.
func spendOnGo(ctx context.Context, source string) error {
	tokens := 0
	for i := range len(source) {
		if strings.IndexByte("\n,;.([{+-*/%&|^<>=!:", source[i]) >= 0 {
			tokens++
		}
	}
	if err := spend(ctx, len(source), stepsForGoByte); err != nil {
		return err
	}
	return spend(ctx, tokens, stepsForGoToken)
}
