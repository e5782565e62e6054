//go:build !race

// The race detector empties pools at random, which would count as allocation.

package runtime_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/runtime"
)

func TestAllowingAllocatesNothing(t *testing.T) {
	emp := compile(t, runtime.Options{}, clerk)
	require.Equal(t, "allow", summary(emp.Check(allowed)))
	assert.Zero(t, testing.AllocsPerRun(100, func() { emp.Check(allowed) }))
}
