package exact

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestNumbersAgreeWithBigRatios(t *testing.T) {
	decimal := rapid.StringMatching(`-?[0-9]{1,14}(\.[0-9]{1,8})?(e-?[0-9])?`)
	rapid.Check(t, func(t *rapid.T) {
		textA, textB := decimal.Draw(t, "a"), decimal.Draw(t, "b")
		a, err := Parse(textA)
		require.NoError(t, err)
		b, err := Parse(textB)
		require.NoError(t, err)
		wantA, _ := new(big.Rat).SetString(textA)
		wantB, _ := new(big.Rat).SetString(textB)
		require.Equal(t, wantA.Cmp(wantB), a.Cmp(b))
		difference, err := a.Sub(b)
		require.NoError(t, err)
		got, _ := new(big.Rat).SetString(difference.String())
		require.Zero(t, got.Cmp(new(big.Rat).Sub(wantA, wantB)))
	})
}

func TestParseRefusesWhatIsNoDecimalOrTooLong(t *testing.T) {
	for _, text := range []string{"", "-", "1/2", "0x10", "1_0", "1e", "1 ", "NaN", "1.2.3"} {
		_, err := Parse(text)
		assert.ErrorIs(t, err, ErrSyntax, text)
	}
	for _, text := range []string{"1e401", "1e-401", "1e99999999999999999999"} {
		_, err := Parse(text)
		assert.ErrorIs(t, err, ErrRange, text)
	}
}

func TestALongSumDoesNotOverflow(t *testing.T) {
	step, err := Parse("999999999999.5")
	require.NoError(t, err)
	var sum Number
	for range 100 {
		sum, err = sum.Add(step)
		require.NoError(t, err)
	}
	assert.Equal(t, "99999999999950", sum.String())
}
