package host

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// The digests are those that Codex 0.177.4 lists for these hooks.
func TestCodexsHashOfAHook(t *testing.T) {
	const command = `"type":"command","command":"employee hook codex --project-contract employee.md","timeout":30`
	assert.Equal(t, "sha256:4d114cf81557c7c08ed0f696d0b10f2e65920ccd138249f98e6fc76c0b7a5532", codexHash(Handler{Event: "PreToolUse", Matcher: ".*", JSON: `{` + command + `,"onFailure":"block"}`}))
	assert.Equal(t, "sha256:24c3d368e36cd69f7c5dbdae06e41fcd5bfc96744bbc1dcb68bfb0c84093c919", codexHash(Handler{Event: "SessionStart", JSON: `{` + command + `}`}))
}
