package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheExampleClientsFailClosed(t *testing.T) {
	packages, dir := outside(t), t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("../examples/clients")))
	write(t, dir, "package.json", `{"type":"module"}`)
	output, code := run(t, dir, "", filepath.Join(packages, "node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022",
		"--typeRoots", filepath.Join(packages, "node_modules/@types"), "--types", "node", "main.ts")
	require.Zero(t, code, output)
	write(t, dir, "employee.md", head+"guardrails: {prohibited_actions: [wipe disks], required_approval: [send mail]}")
	write(t, dir, "dying/employee", "#!/bin/sh\nread line\necho '{\"effect\":\"allow\",\"reasons\":[]}'\nread line\nprintf '{\"effect\":\"allow\"'\n")
	require.NoError(t, os.Chmod(filepath.Join(dir, "dying/employee"), 0o700))

	for _, client := range [][]string{{"python3", "employee.py"}, {"node", "main.js"}} {
		effects := func(path, contract string) (got []string) {
			output, code := run(t, dir, "", "env", slices.Concat([]string{"PATH=" + path}, client, []string{contract, "café\nmenu", "send mail", "wipe disks", "read"})...)
			assert.Zero(t, code)
			for line := range strings.Lines(output) {
				got = append(got, strings.TrimSuffix(strings.Fields(line)[0], ":"))
			}
			return got
		}
		path := os.Getenv("PATH")
		assert.Equal(t, []string{"allow", "ask", "deny", "allow"}, effects(path, "employee.md"), client)
		assert.Equal(t, []string{"deny", "deny", "deny", "deny"}, effects(path, "absent.md"), client)
		assert.Equal(t, []string{"allow", "deny", "deny", "deny"}, effects(filepath.Join(dir, "dying")+":"+path, "employee.md"), client)
	}
}
