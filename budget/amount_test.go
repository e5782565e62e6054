package budget

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestParse(t *testing.T) {
	for in, want := range map[string]string{
		"0": "0", "-0": "0", "0.10": "0.1", "1e3": "1000", "+2.5E-1": "0.25", ".5": "0.5", "5.": "5",
		"1e20": "100000000000000000000", "1e-30": "0.000000000000000001", "0e99999999999999999999": "0",
		"1e-99999999999999999999": "0.000000000000000001", strings.Repeat("0", 90) + "7": "7",
		"12345678901234567890.123456789012345678": "12345678901234567890.123456789012345678",
	} {
		got, err := Parse(in)
		require.NoError(t, err, in)
		assert.Equal(t, want, got.String(), in)
	}
	for _, in := range []string{
		"", ".", "-", "e3", "1e", "1e+", "1.2.3", "1,5", " 1", "$5", "NaN", "Inf", "0x10", "-1", "-1e-30",
		"1e21", "1e9999999", "100000000000000000000.0000000000000000001", strings.Repeat("9", 80),
	} {
		_, err := Parse(in)
		assert.ErrorIs(t, err, ErrInvalidAmount, in)
	}
}

func rat(t require.TestingT, s string) *big.Rat {
	r, ok := new(big.Rat).SetString(s)
	require.True(t, ok, s)
	return r
}

func TestParseAgreesWithBigNumbers(t *testing.T) {
	unit, most := rat(t, "1e-18"), rat(t, "1e20")
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.StringMatching(`[0-9]{1,22}(\.[0-9]{1,22})?(e-?[0-9]{1,2})?`).Draw(t, "decimal")
		exact := rat(t, s)
		cost, err := Parse(s)
		if exact.Cmp(most) > 0 {
			require.ErrorIs(t, err, ErrInvalidAmount)
			return
		}
		require.NoError(t, err)
		limit, err := ParseLimit(s)
		require.NoError(t, err)
		for _, gap := range []*big.Rat{new(big.Rat).Sub(rat(t, cost.String()), exact), new(big.Rat).Sub(exact, rat(t, limit.String()))} {
			require.True(t, gap.Sign() >= 0 && gap.Cmp(unit) < 0, "rounded by %s", gap)
		}
	})
}

func TestFloatsAreReadByTheirShortestForm(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := rapid.Float64Range(0, 1e20).Draw(t, "float")
		if rapid.Bool().Draw(t, "short") {
			f = float64(rapid.Int64Range(0, 1e16).Draw(t, "digits")) / math.Pow10(rapid.IntRange(0, 12).Draw(t, "places"))
		}
		got, err := FromFloat(f)
		require.NoError(t, err)
		require.Equal(t, MustParse(strconv.FormatFloat(f, 'f', -1, 64)), got)
	})
}

func TestArithmetic(t *testing.T) {
	sum, err := MustParse("18.5").Add(MustParse("0.25"))
	require.NoError(t, err)
	assert.Equal(t, MustParse("18.75"), sum)
	assert.Equal(t, MustParse("0.75"), sum.Sub(MustParse("18")))
	assert.True(t, sum.Sub(MustParse("19")).IsZero())
	assert.Equal(t, []int{-1, 0, 1}, []int{sum.Cmp(MustParse("40")), sum.Cmp(MustParse("18.750")), sum.Cmp(MustParse("18.7"))})
	_, err = MustParse("1e20").Add(MustParse("1e-18"))
	assert.ErrorIs(t, err, ErrInvalidAmount)
}
