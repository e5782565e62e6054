package budget

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzAmounts(f *testing.F) {
	f.Add("0.1", 0.1)
	f.Add("99999999999999999999.9999999999999999991", 999999.9999999995)
	f.Add("-.0e+21", 1e-19)
	decimal := regexp.MustCompile(`^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?([0-9]+))?$`)
	unit, most := rat(f, "1e-18"), rat(f, "1e20")
	f.Fuzz(func(t *testing.T, s string, number float64) { // money-gate: allow
		read, err := FromFloat(number)
		written, writtenErr := Parse(strconv.FormatFloat(number, 'f', -1, 64))
		require.Equal(t, written, read)
		require.Equal(t, writtenErr == nil, err == nil)
		require.False(t, err == nil && (math.IsNaN(number) || number < 0))

		up, upErr := Parse(s)
		down, downErr := ParseLimit(s)
		parts := decimal.FindStringSubmatch(s)
		if parts != nil && len(parts[3]) > 3 {
			return // The model would take minutes.
		}
		if parts == nil || rat(t, s).Sign() < 0 || rat(t, s).Cmp(most) > 0 {
			require.ErrorIs(t, upErr, ErrInvalidAmount)
			require.ErrorIs(t, downErr, ErrInvalidAmount)
			return
		}
		require.True(t, upErr == nil && downErr == nil)
		exact := rat(t, s)
		for _, gap := range []*big.Rat{new(big.Rat).Sub(rat(t, up.String()), exact), new(big.Rat).Sub(exact, rat(t, down.String()))} {
			require.True(t, gap.Sign() >= 0 && gap.Cmp(unit) < 0, "%s is not between %s and %s", s, down, up)
		}
	})
}
