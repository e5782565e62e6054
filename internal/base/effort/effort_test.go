package effort

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestARefusalIsRemembered(t *testing.T) {
	var m Meter
	m.Hold(Limit - 10)
	assert.True(t, m.Spend(10))
	assert.NoError(t, m.Err())
	assert.False(t, m.SpendEach(1<<30, 1<<30))
	assert.False(t, m.Spend(0))

	m.Hold(0)
	assert.True(t, m.Spend(Limit/2), "what was held back is still there")
	assert.ErrorIs(t, m.Err(), ErrSpent)
}

func TestAContextCarriesItsMeter(t *testing.T) {
	var m Meter
	assert.Same(t, &m, From(With(t.Context(), &m)))
	assert.False(t, From(t.Context()).IsEmpty())
}
