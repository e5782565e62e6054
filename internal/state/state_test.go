package state

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/contract"
)

func TestNoAgentHasThePoolsDirectory(t *testing.T) {
	root := t.TempDir()
	for _, id := range []string{"_pools", "_Pools", "pools", "/pools"} {
		var c contract.Contract
		c.Identity.AgentID = id
		dir, err := Dir(root, &c)
		require.NoError(t, err)
		assert.NotEqual(t, PoolsDir(root), dir, id)
	}
}
