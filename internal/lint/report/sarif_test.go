package report

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/employee/employee/contract"
)

func findingOf(severity contract.Severity, message string) Finding {
	return Finding{Diagnostic: contract.Diagnostic{Severity: severity, Rule: "rule", Message: message}}
}

func TestSARIFKeepsErrorsAndCountsWhatItLeavesOut(t *testing.T) {
	warnings := slices.Repeat([]Finding{findingOf(contract.Warning, "w")}, maxSARIFResults)
	run := Run{Files: []File{{Path: "a.md", Findings: warnings}}}
	assert.Empty(t, SARIFWarning(run))

	run.Files = append(run.Files, File{Path: "b.md", Findings: []Finding{findingOf(contract.Error, "e")}})
	out := gjson.Get(render(t, "sarif", run), "runs.0")
	assert.EqualValues(t, 25_000, out.Get("results.#").Int())
	assert.Equal(t, "error", out.Get("results.0.level").Str)
	assert.Contains(t, out.Get("invocations.0.toolExecutionNotifications.0.message.text").Str, "leaves out 1 finding,")
	assert.Contains(t, SARIFWarning(run), "leaves out 1 finding,")
}

func TestSARIFStaysBelowTenMegabytesWhenGzipped(t *testing.T) {
	file := File{Path: "a.md"}
	for range 20_000 {
		var message strings.Builder
		for range 36 {
			message.WriteString(rand.Text())
		}
		file.Findings = append(file.Findings, findingOf(contract.Error, message.String()))
	}
	out := render(t, "sarif", Run{Files: []File{file}})
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(out))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	assert.Less(t, packed.Len(), 10_000_000)
	assert.True(t, gjson.Get(out, "runs.0.invocations").Exists())
}
