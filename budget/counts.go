package budget

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/employee/employee/internal/base/exact"
)

// Counts are exact decimal numbers, by name. A name that is absent is zero.
type Counts map[string]string

// normalized returns a copy that has each number in its shortest form, and no zeros.
func (c Counts) normalized() (Counts, error) {
	normal := make(Counts, len(c))
	for name, text := range c {
		if !utf8.ValidString(name) {
			return nil, fmt.Errorf("budget: the name of the count %q is not valid UTF-8", name)
		}
		n, err := exact.Parse(text)
		if err != nil {
			return nil, fmt.Errorf("%w: the count %q: %w", ErrInvalidAmount, name, err)
		}
		if !n.IsZero() {
			normal[name] = n.String()
		}
	}
	return normal, nil
}

// sums returns what some names would come to if terms were added or taken off.
// With no sign it returns nothing.
func (c Counts) sums(names []string, terms Counts, direction sign) ([]string, error) {
	if direction == 0 {
		return nil, nil
	}
	sums := make([]string, len(names))
	for i, name := range names {
		total, isPresent := c[name]
		if !isPresent {
			total = "0"
		}
		sum, ok := addDecimals(total, terms[name], direction)
		if !ok {
			return nil, fmt.Errorf("the task's history is corrupt: the count %q is not a number", name)
		}
		sums[i] = sum
	}
	return sums, nil
}

// set gives names their values, and deletes those that are zero. Like append, it
// returns the result, which is nil if it is empty.
func (c Counts) set(names, values []string) Counts {
	for i, value := range values {
		switch {
		case value == "0":
			delete(c, names[i])
		case c == nil:
			c = Counts{names[i]: value}
		default:
			c[names[i]] = value
		}
	}
	if len(c) == 0 {
		return nil
	}
	return c
}

// addDecimals has no limit on digits, as an [exact.Number] has. A sum can be longer
// than any of its terms, and that must not keep a hold from being settled.
func addDecimals(total, term string, direction sign) (sum string, ok bool) {
	smallTotal, totalErr := strconv.ParseInt(total, 10, 32)
	smallTerm, termErr := strconv.ParseInt(term, 10, 32)
	if totalErr == nil && termErr == nil {
		return strconv.FormatInt(smallTotal+int64(direction)*smallTerm, 10), true
	}
	a, b := parseDecimal(total), parseDecimal(term)
	if a == nil || b == nil {
		return "", false
	}
	if direction == minus {
		b.Neg(b)
	}
	a.Add(a, b)
	places, _ := a.FloatPrec()
	return a.FloatString(places), true
}

// parseDecimal returns nil for anything but a plain decimal.
func parseDecimal(text string) *big.Rat {
	if strings.Trim(text, "-.0123456789") != "" {
		return nil
	}
	n, _ := new(big.Rat).SetString(text)
	return n
}
