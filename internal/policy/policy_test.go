package policy

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/policy/ruleid"
	"github.com/employee/employee/schema"
)

func fields(t *testing.T) []Field {
	c, err := contract.Parse([]byte("role: {title: Clerk, level: mid}\nlifecycle: {status: active}"))
	require.NoError(t, err)
	return Fields(c, c)
}

func TestEveryEnforcedFieldHasOneRule(t *testing.T) {
	var paths []string
	for _, field := range fields(t) {
		assert.NotContains(t, paths, field.Path)
		assert.NotNil(t, field.Compare, field.Path)
		paths = append(paths, field.Path)
	}
	var walk func(prefix string, properties gjson.Result)
	walk = func(prefix string, properties gjson.Result) {
		for key, property := range properties.ForEach {
			path := prefix + key.Str
			isEnforced := strings.HasPrefix(property.Get("description").Str, "Enforced") || prefix == "enforcement." && key.Str != "tests"
			assert.True(t, !isEnforced || slices.Contains(paths, path), path)
			walk(path+".", property.Get("properties"))
		}
	}
	walk("", gjson.Get(schema.JSON(), "properties"))
}

func TestNoGateCanTakeARulesID(t *testing.T) {
	for _, field := range fields(t) {
		decides := strings.HasPrefix(field.Effect, "deny") || strings.HasPrefix(field.Effect, "ask")
		assert.True(t, !decides || slices.Contains(ruleid.All, field.Rule), field.Path)
	}
}
