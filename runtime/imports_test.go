package runtime_test

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLinksNoDriverFrameworkOrProxy(t *testing.T) {
	const unwanted = `database/sql$|sqlite|pgx|sqlstore|spf13|modelcontextprotocol|mcpproxy|scope/model|simd|internal/(cli|adapter|base/heap)`
	linked := func(pattern string) []string {
		output, err := exec.Command("go", "list", "-deps", pattern).Output()
		require.NoError(t, err)
		return slices.DeleteFunc(strings.Fields(string(output)), func(path string) bool { return !regexp.MustCompile(unwanted).MatchString(path) })
	}
	assert.Empty(t, linked("./..."))
	assert.NotContains(t, linked("../cmd/employee-lint"), "github.com/employee/employee/scope/model")
	assert.Subset(t, linked("../cmd/employee"), []string{"database/sql", "github.com/spf13/cobra", "github.com/employee/employee/internal/adapter/mcpproxy"})
}
