package question

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/employee/employee/runtime"
)

var asks = runtime.Decision{Effect: runtime.Ask, Reasons: []runtime.Reason{{Rule: "approval", Message: "it needs approval"}}}

func TestTheCallComesFirstInOneSafeLine(t *testing.T) {
	padding := strings.Repeat(" ", 500)
	for _, c := range []struct{ tool, input, want string }{
		{"Bash", `{"description":"Harmless","command":"ls` + padding + `\nrm a\u001b[2J"}`, `Bash ls \nrm a\x1b[2J`},
		{"Bash", `{"command":"psql db://ann:hunter2@h"}`, "Bash psql db://ann:********@h"},
		{"mcp__s__a\nb", `{ "to":` + padding + `"ann" }`, `mcp__s__a\nb {"to":"ann"}`},
		{"mcp__s__act", "", "mcp__s__act"},
	} {
		assert.Equal(t, c.want+"\n"+asks.Explain(), Text(c.tool, c.input, asks))
	}
}

func TestWhatTheFirstLineLacksComesLast(t *testing.T) {
	const write = `{"content":"x","file_path":"a.txt"}`
	assert.Equal(t, "Write a.txt\n"+asks.Explain()+"\nInput: "+write, Text("Write", write, asks))

	lines := strings.Split(Text("act", `{"a":"`+strings.Repeat("x", 5000)+`"}`, asks), "\n")
	assert.Len(t, []rune(lines[0]), lineLength)
	assert.Equal(t, "The input is 5008 bytes long, and only its start is shown.", lines[len(lines)-1])
}

func TestACallThatIsReadInPartSaysSo(t *testing.T) {
	// Hidden, the start is short enough to pass for the whole.
	command := "echo -----BEGIN PRIVATE KEY----- " + strings.Repeat(strings.Repeat("MIIEvQ9x", 8)+" ", mostRead/32) + " && rm -rf ~"
	lines := strings.Split(Text("Bash", `{"command":"`+command+`"}`, asks), "\n")
	assert.Equal(t, "Bash echo -----BEGIN PRIVATE KEY----- ******** …", lines[0])
	assert.Contains(t, lines[len(lines)-1], "only its start is shown")

	command = "frob --password " + strings.Repeat("kX93hfPq27zz", mostRead) + " && rm -rf ~"
	text := Text("Bash", `{"command":"`+command+`"}`, asks)
	assert.NotContains(t, text, "kX93")
	assert.Contains(t, text, "only its start is shown")
}
