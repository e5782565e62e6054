package host

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTranscriptsAreFoundBehindALink(t *testing.T) {
	target, link := t.TempDir(), filepath.Join(t.TempDir(), "subagents")
	require.NoError(t, os.WriteFile(filepath.Join(target, "agent-a.jsonl"), nil, 0o600))
	assert.Empty(t, transcriptsUnder(link))

	require.NoError(t, os.Symlink(target, link))
	assert.Equal(t, []string{filepath.Join(link, "agent-a.jsonl")}, transcriptsUnder(link))
}

func TestADirectoryThatCannotBeListedIsNotPassedOver(t *testing.T) {
	session := t.TempDir()
	loop := filepath.Join(session, "subagents")
	require.NoError(t, os.Symlink(loop, loop))
	event := payload(`{"transcript_path":"` + session + `.jsonl","agent_id":"a"}`)

	for _, all := range []bool{true, false} {
		assert.Contains(t, claudeTranscripts(event, all), loop+string(filepath.Separator))
	}
}
