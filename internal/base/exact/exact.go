// Package exact has numbers that are never rounded.
package exact

import (
	"cmp"
	"errors"
	"math/big"
	"strconv"
	"strings"
)

// Number is a rational number. The zero value is 0.
type Number struct {
	// millionths holds the usual small decimal, which then needs no allocation.
	millionths int64
	// ratio holds any other, and is never changed.
	ratio *big.Rat
}

const (
	one = 1_000_000
	// maxMillionths keeps a sum of two from overflowing.
	maxMillionths = 1 << 61
	// maxDigits and maxBits keep every operation quick.
	maxDigits = 400
	maxBits   = 8192
)

// The errors.
var (
	ErrRange  = errors.New("a number has more than 400 digits")
	ErrSyntax = errors.New("it is not a number")
	ErrZero   = errors.New("it divides by zero")
)

// Int returns a whole number.
func Int(n int64) Number {
	if n > -maxMillionths/one && n < maxMillionths/one {
		return Number{millionths: n * one}
	}
	return Number{ratio: new(big.Rat).SetInt64(n)}
}

// Parse reads a decimal number, which may have a sign and an exponent.
func Parse(text string) (Number, error) {
	if n, isSmall := parseSmall(text); isSmall {
		return n, nil
	}
	if strings.Trim(text, "0123456789+-.eE") != "" {
		return Number{}, ErrSyntax
	}
	_, exponent, hasExponent := strings.Cut(strings.ToLower(text), "e")
	power, err := strconv.Atoi(exponent)
	if hasExponent && errors.Is(err, strconv.ErrSyntax) {
		return Number{}, ErrSyntax
	}
	if len(text) > 2*maxDigits || power > maxDigits || power < -maxDigits {
		return Number{}, ErrRange
	}
	ratio, ok := new(big.Rat).SetString(text)
	if !ok || strings.ContainsAny(text, "/_") {
		return Number{}, ErrSyntax
	}
	return of(ratio)
}

func parseSmall(text string) (n Number, isSmall bool) {
	digits, isNegative := strings.CutPrefix(text, "-")
	whole, fraction, _ := strings.Cut(digits, ".")
	if whole == "" || len(whole) > 12 || len(fraction) > 6 {
		return Number{}, false
	}
	for _, part := range [...]string{whole, fraction, "000000"[len(fraction):]} {
		for i := range len(part) {
			if part[i] < '0' || part[i] > '9' {
				return Number{}, false
			}
			n.millionths = n.millionths*10 + int64(part[i]-'0')
		}
	}
	if isNegative {
		n.millionths = -n.millionths
	}
	return n, true
}

func of(ratio *big.Rat) (Number, error) {
	if ratio.Num().BitLen()+ratio.Denom().BitLen() > maxBits {
		return Number{}, ErrRange
	}
	return Number{ratio: ratio}, nil
}

func (n Number) rat() *big.Rat {
	if n.ratio != nil {
		return n.ratio
	}
	return big.NewRat(n.millionths, one)
}

// Cmp returns -1, 0 or 1 as n is below, equal to or above m.
func (n Number) Cmp(m Number) int {
	if n.ratio == nil && m.ratio == nil {
		return cmp.Compare(n.millionths, m.millionths)
	}
	return n.rat().Cmp(m.rat())
}

// IsZero reports whether n is 0.
func (n Number) IsZero() bool { return n.Cmp(Number{}) == 0 }

// Size is a measure of the work that an operation on n takes, from 0.
func (n Number) Size() int {
	if n.ratio == nil {
		return 0
	}
	return 64 + n.ratio.Num().BitLen() + n.ratio.Denom().BitLen()
}

// Neg returns -n.
func (n Number) Neg() Number {
	if n.ratio == nil {
		return Number{millionths: -n.millionths}
	}
	return Number{ratio: new(big.Rat).Neg(n.ratio)}
}

// Add returns n+m.
func (n Number) Add(m Number) (Number, error) {
	sum := n.millionths + m.millionths
	if n.ratio == nil && m.ratio == nil && sum > -maxMillionths && sum < maxMillionths {
		return Number{millionths: sum}, nil
	}
	return of(new(big.Rat).Add(n.rat(), m.rat()))
}

// Sub returns n-m.
func (n Number) Sub(m Number) (Number, error) { return n.Add(m.Neg()) }

// Mul returns n*m.
func (n Number) Mul(m Number) (Number, error) { return of(new(big.Rat).Mul(n.rat(), m.rat())) }

// Div returns n/m.
func (n Number) Div(m Number) (Number, error) {
	if m.IsZero() {
		return Number{}, ErrZero
	}
	return of(new(big.Rat).Quo(n.rat(), m.rat()))
}

// Mod returns what is left of n when m is taken from it as often as it fits. It has n's sign.
func (n Number) Mod(m Number) (Number, error) {
	times, err := n.Div(m)
	if err != nil {
		return Number{}, err
	}
	taken, err := times.Trunc().Mul(m)
	if err != nil {
		return Number{}, err
	}
	return n.Sub(taken)
}

// Trunc returns n without its fraction.
func (n Number) Trunc() Number {
	if n.ratio == nil {
		return Number{millionths: n.millionths - n.millionths%one}
	}
	return Number{ratio: new(big.Rat).SetInt(new(big.Int).Quo(n.ratio.Num(), n.ratio.Denom()))}
}

// Whole returns n as an int, if it is a whole number that fits in 32 bits.
func (n Number) Whole() (int, bool) {
	if n.ratio == nil {
		whole := n.millionths / one
		return int(whole), n.millionths%one == 0 && whole == int64(int32(whole))
	}
	return int(n.ratio.Num().Int64()), n.ratio.IsInt() && n.ratio.Num().BitLen() < 32
}

// String returns the shortest decimal form, or a fraction such as 1/3 if there is none.
func (n Number) String() string {
	if n.ratio == nil && n.millionths%one == 0 {
		return strconv.FormatInt(n.millionths/one, 10)
	}
	ratio := n.rat()
	places, isDecimal := ratio.FloatPrec()
	if !isDecimal {
		return ratio.String()
	}
	return ratio.FloatString(places)
}
