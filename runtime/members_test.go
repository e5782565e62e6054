package runtime_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/runtime"
)

func TestAPatternSeesTheMembersWhoseKeysItSpells(t *testing.T) {
	for _, c := range []struct {
		pattern, json string
		want          runtime.Effect
	}{
		{`"ssn":`, `{"ssn":"123"}`, runtime.Deny},
		{`\btier.*vip`, `{"a":[{"tier": "vip"}]}`, runtime.Deny},
		{`"(internal|draft)":\s*true`, `{"n":1,"internal":true}`, runtime.Deny},
		{`"cards":\[`, `{"text":"{\"cards\":[1]}"}`, runtime.Deny},
		{`internal.*true`, `{"internal":false,"public":true}`, runtime.Allow},
		{`[";]|\}\}`, `{"a":{"b":"c"}}`, runtime.Allow},
	} {
		parsed, err := contract.Parse([]byte("role: {title: Clerk, level: mid}\nlifecycle: {status: active}\n" +
			"enforcement: {gates: [{id: g, why: Private., kind: pattern, reads: [requests, results], pattern: '" + c.pattern + "'}]}"))
		require.NoError(t, err)
		emp, err := runtime.New(parsed)
		require.NoError(t, err)
		assert.Equal(t, c.want, emp.Check(runtime.Request{Tool: "save", Input: []byte(c.json)}).Effect, c.pattern)
		d, err := emp.ReviewResult(t.Context(), runtime.Request{Tool: "get"}, c.json)
		require.NoError(t, err)
		assert.Equal(t, c.want, d.Effect, c.pattern)
	}
}
