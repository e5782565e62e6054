package glob

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestChoices(t *testing.T) {
	for pattern, want := range map[string]int{
		"src/**":                    1,
		"a,b}":                      1,
		`\{a,b\}`:                   1,
		"*.{go,ts}":                 2,
		"{a,b}/{c,d,e}":             6,
		"{a,{b,c}{d,e}}":            5,
		"{a,b":                      2,
		strings.Repeat("{a,*}", 99): MaxChoices + 1,
	} {
		assert.Equal(t, want, Choices(pattern), pattern)
	}
}
