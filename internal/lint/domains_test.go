package lint_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestASitesNameWithoutItsEnding(t *testing.T) {
	file := runJSON(t, valid+"guardrails: {blocked_domains: [Pastebin, pastebin.com, ru, onion, localhost, .wiki]}", "-")[0]
	if assert.Equal(t, []string{"never-matches"}, file.rules()) {
		assert.Contains(t, file.Warnings[0].Message, `"pastebin.com"`)
	}
}
