package runtime_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/runtime"
)

func TestToolSchemaLeavesOpenWhatAPersonMayApprove(t *testing.T) {
	c, err := contract.Parse([]byte(`role: {title: Clerk, level: mid}
lifecycle: {status: active}
enforcement:
  gates:
    - {id: whole, why: Use cents., kind: schema, tools: [refund], schema: {required: [cents]}}
    - {id: small, why: Ask first., kind: schema, tools: [refund, pay], schema: {properties: {cents: {maximum: 100}}}, effect: ask}
`))
	require.NoError(t, err)
	emp, err := runtime.New(c)
	require.NoError(t, err)
	assert.JSONEq(t, `{"required":["cents"]}`, string(emp.ToolSchema("refund")))
	assert.Nil(t, emp.ToolSchema("pay"))
}
