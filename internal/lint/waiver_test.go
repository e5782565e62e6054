package lint_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWaivers(t *testing.T) {
	const waiver = "# employee-lint: allow unknown-key"
	for name, c := range map[string]struct {
		text   string
		left   []string
		waived int
	}{
		"on its line":           {"colour: green " + waiver, nil, 1},
		"above its line":        {waiver + "\n\n# A note.\ncolour: green", nil, 1},
		"with a reason":         {waiver + " -- the wiki reads it\ncolour: green", nil, 1},
		"in a list":             {waiver + ", ended\ncolour: green", nil, 1},
		"one line only":         {waiver + "\ncolour: green\nflavour: mint", []string{"unknown-key"}, 1},
		"below its line":        {"colour: green\n" + waiver, []string{"unknown-key"}, 0},
		"of another rule":       {"colour: green # employee-lint: allow ended", []string{"unknown-key"}, 0},
		"outside a comment":     {`colour: "employee-lint: allow unknown-key"`, []string{"unknown-key"}, 0},
		"inside a string":       {`colour: "blue ` + waiver + ` -- why"`, []string{"unknown-key"}, 0},
		"after such a string":   {`colour: "# employee-lint: allow ended" ` + waiver, nil, 1},
		"in a block of text":    {"mission:\n  purpose: |\n    File.\n    " + waiver + "\ncolour: green", []string{"unknown-key"}, 0},
		"opening a block":       {"colour: | " + waiver + "\n  # employee-lint: allow nothing", nil, 1},
		"in the body":           {"---\n# employee-lint: allow nothing", nil, 0},
		"of an error":           {"principles: 1 # employee-lint: allow type", []string{"type"}, 0},
		"with a misspelt rule":  {waiver + ", endde\ncolour: green", []string{"unknown-waiver", "unknown-key"}, 0},
		"without a rule":        {"# employee-lint: allow", []string{"unknown-waiver"}, 0},
		"with the wrong action": {"# employee-lint: ignore ended", []string{"unknown-waiver"}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			file := runJSON(t, valid+c.text+"\n", "-", "--strict")[0]
			assert.Equal(t, c.left, file.rules())
			assert.Equal(t, c.waived, file.Waived)
			assert.Equal(t, c.left == nil, file.Valid)
		})
	}
}

func withID(id string) string { return valid + "identity: {agent_id: " + id + "}" }

func TestASharedIDIsReportedInEveryFileThatDoesNotWaiveIt(t *testing.T) {
	inDirWith(t, map[string]string{
		"a.md": withID("clerk"),
		"b.md": withID("clerk"),
		"c.md": withID("clerk") + " # employee-lint: allow duplicate-agent-id",
		"d.md": withID("porter"),
		"e.md": valid,
		"f.md": valid,
	})
	files := runJSON(t, "", ".")
	require.Len(t, files, 6)
	for i, other := range []string{"b.md", "a.md"} {
		require.Equal(t, []string{"duplicate-agent-id"}, files[i].rules())
		assert.Equal(t, `identity.agent_id "clerk" is also the id in `+other, files[i].Warnings[0].Message)
	}
	assert.Equal(t, 1, files[2].Waived)
	for _, file := range files[2:] {
		assert.Empty(t, file.rules(), file.File)
	}
}

func TestALinkAndItsTargetAreOneAgent(t *testing.T) {
	inDirWith(t, map[string]string{"a.md": withID("clerk")})
	link(t, "a.md", "b.md")
	assert.Equal(t, outcome{stdout: "a.md: ok\nb.md: ok\n"}, run("", "--strict", "-f", "compact", "."))
}
