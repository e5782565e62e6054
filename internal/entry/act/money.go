package act

import (
	"slices"
	"strings"

	"github.com/employee/employee/budget"
)

const currencySigns = "$€£¥₹₽"

// IsCurrency reports a currency's sign, code or name.
func IsCurrency(word string) bool {
	switch strings.TrimSuffix(strings.ToLower(word), "s") {
	case "$", "€", "£", "¥", "usd", "eur", "gbp", "chf", "jpy", "cad", "aud",
		"usdc", "usdt", "btc", "eth", "dollar", "euro", "pound", "buck",
		"sek", "nok", "dkk", "kr", "pln", "zł", "czk", "huf", "inr", "rupee", "cny", "yuan", "yen", "krw", "brl", "mxn", "peso", "nzd", "sgd", "hkd", "zar", "aed", "franc":
		return true
	}
	return false
}

// ParseAmount reads one such as $5,000.50, 20€ or 10k. Where a comma may be a decimal point, or a point may part thousands, it cannot.
func ParseAmount(text string) (amount budget.Amount, hasCurrency, readable bool) {
	number := strings.Trim(strings.TrimSpace(text), currencySigns+" ")
	if digits, code, found := strings.Cut(number, " "); found && IsCurrency(code) {
		number = digits
	}
	hasCurrency = len(number) < len(strings.TrimSpace(text))
	number, exponent := strings.TrimPrefix(number, "-"), ""
	for suffix, power := range map[string]string{"k": "e3", "K": "e3", "M": "e6"} {
		if digits, found := strings.CutSuffix(number, suffix); found {
			number, exponent = digits, power
			break
		}
	}
	whole, fraction, _ := strings.Cut(number, ".")
	if mayBeThousands := len(fraction) == 3 && len(whole) <= 3 && whole != "0" && exponent == ""; mayBeThousands {
		return amount, hasCurrency, false
	}
	groups := strings.Split(whole, ",")
	isGrouped := !slices.ContainsFunc(groups[1:], func(group string) bool { return len(group) != 3 })
	if number == "" || strings.Trim(number, "0123456789.,") != "" || !isGrouped || strings.Contains(number[len(whole):], ",") {
		return amount, hasCurrency, false
	}
	amount, err := budget.Parse(strings.ReplaceAll(number, ",", "") + exponent)
	return amount, hasCurrency, err == nil
}
