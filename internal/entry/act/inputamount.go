package act

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/exact"
	"github.com/employee/employee/internal/base/textsearch"
)

// inputReader finds the sums of money in a tool's input.
type inputReader struct {
	// countsItems is set if a price counts as often as the quantity beside it says.
	countsItems bool
	// subject has the stems of the entry's words, and tool the words of the tool's name.
	subject, tool []string
	// skipsExtras is set to look for the amount itself.
	skipsExtras bool
}

// amountsIn returns what an input comes to, or nothing if it has no amount, or one that cannot be read.
func (r inputReader) amountsIn(input string) []budget.Amount {
	amounts, readable := r.amountsUnder(nil, gjson.Parse(input))
	if !readable {
		return nil
	}
	// A small fee says nothing of an amount that is missing.
	r.skipsExtras = true
	if own, _ := r.amountsUnder(nil, gjson.Parse(input)); len(own) == 0 {
		return nil
	}
	return amounts
}

// namesExtra reports a key such as tax_amount, unless the entry or the tool is about that.
func (r inputReader) namesExtra(key []string) bool {
	isExtra := func(word string) bool {
		isOne := slices.Contains([]string{"tax", "vat", "shipping", "fee", "fees", "tip", "discount"}, word)
		return isOne && !slices.Contains(r.tool, word) && !subset(stemsOf([]string{word}), r.subject)
	}
	isWhole := textsearch.HasAny(key, "with", "without", "incl", "including", "excl", "excluding", "after", "before", "pre")
	return slices.ContainsFunc(key, isExtra) && !isWhole
}

// isLabel reports an object such as {"key": "order", "value": "10442"}.
func isLabel(object gjson.Result) bool {
	key := object.Get("key")
	return key.Type == gjson.String && object.Get("value").Exists() && !namesAmount(NameWords(key.Str))
}

// amountsUnder returns the amounts in a value, whose key has some words.
func (r inputReader) amountsUnder(key []string, value gjson.Result) (amounts []budget.Amount, readable bool) {
	switch {
	case value.IsArray():
		return r.amountOfList(key, value)
	case value.IsObject() && isLabel(value):
		return nil, true
	case value.IsObject():
		return r.amountsOfObject(value)
	case value.Type == gjson.Number && len(key) == 1 && subset(stemsOf(key), r.subject): // As in {"refund": 250}.
		key = []string{"amount"}
	}
	return amountOfScalar(key, value)
}

// amountOfList adds up the items, as they are parts of one amount.
func (r inputReader) amountOfList(key []string, list gjson.Result) (amounts []budget.Amount, readable bool) {
	var sum budget.Amount
	found := false
	for _, item := range list.ForEach {
		inner, readable := r.amountsUnder(key, item)
		if !readable {
			return nil, false
		}
		if len(inner) == 0 {
			continue
		}
		var err error
		sum, err = sum.Add(highest(inner))
		if err != nil {
			return nil, false
		}
		found = true
	}
	if !found {
		return nil, true
	}
	return []budget.Amount{sum}, true
}

func (r inputReader) amountsOfObject(object gjson.Result) (amounts []budget.Amount, readable bool) {
	var prices []budget.Amount
	var quantities []string
	for name, value := range object.ForEach {
		key := NameWords(name.Str)
		if r.skipsExtras && r.namesExtra(key) {
			continue
		}
		if r.countsItems && namesQuantity(key) && isNumberOrText(value) {
			quantities = append(quantities, cmp.Or(value.Str, value.Raw))
		}
		inner, readable := r.amountsUnder(key, value)
		if !readable {
			return nil, false
		}
		if len(inner) == 0 {
			continue
		}
		amounts = append(amounts, highest(inner))
		if namesUnitPrice(key) {
			prices = append(prices, highest(inner))
		}
	}
	if len(prices) == 0 || len(quantities) == 0 {
		return amounts, true
	}
	total, readable := totalOf(highest(prices), quantities)
	return append(amounts, total), readable
}

func highest(amounts []budget.Amount) budget.Amount {
	return slices.MaxFunc(amounts, budget.Amount.Cmp)
}

func isNumberOrText(value gjson.Result) bool {
	return value.Type == gjson.String || value.Type == gjson.Number
}

func namesUnitPrice(key []string) bool {
	return textsearch.HasAny(key, "price", "unit", "each", "per") && !textsearch.HasAny(key, "total", "subtotal", "line", "sum")
}

// namesQuantity reports a key that says how many are paid for.
func namesQuantity(key []string) bool {
	isSupply := textsearch.HasAny(key, "stock", "inventory", "available", "remaining", "max", "min")
	describesIt := textsearch.HasAny(key, "id", "type", "kind", "unit", "uom", "label") && !slices.Contains(key, "count")
	switch {
	case len(key) == 0 || isSupply || describesIt:
		return false
	case textsearch.HasAny(key, "quantity", "qty"):
		return true
	case key[len(key)-1] == "count":
		return len(key) == 1 || textsearch.HasAny(key, "item", "unit", "share", "seat", "night", "ticket", "license")
	case len(key) == 1:
		return textsearch.HasAny(key, "units", "shares", "seats", "nights")
	}
	// The plural tells number_of_tickets from ticket_number.
	counts := textsearch.HasAny(key, "num", "number", "total")
	return counts && textsearch.HasAny(key, "items", "units", "shares", "seats", "nights", "tickets", "licenses")
}

// totalOf multiplies a price by the greatest of some quantities. Their sign says only which way the money goes.
func totalOf(price budget.Amount, quantities []string) (total budget.Amount, readable bool) {
	var greatest budget.Amount
	for _, quantity := range quantities {
		count, err := budget.Parse(strings.TrimPrefix(quantity, "-"))
		if err != nil {
			return total, false
		}
		greatest = highest([]budget.Amount{greatest, count})
	}
	// Amounts, and the product of two, are far inside the range of exact numbers.
	each, _ := exact.Parse(price.String())
	count, _ := exact.Parse(greatest.String())
	product, _ := each.Mul(count)
	total, err := budget.Parse(product.String())
	return total, err == nil
}

func namesAmount(key []string) bool {
	switch {
	case textsearch.HasAny(key, "id", "currency", "type", "kind"):
		return false
	case textsearch.HasAny(key, "amount", "amt", "price", "cost", "value", "cents", "dollars", "usd", "eur", "gbp"):
		return true
	}
	countsThings := namesQuantity(key) && key[0] == "total" || textsearch.HasAny(key, "count", "weight", "pages", "days", "hours", "minutes")
	return textsearch.HasAny(key, "total", "sum") && !countsThings
}

func amountOfScalar(key []string, value gjson.Result) (amounts []budget.Amount, readable bool) {
	if !namesAmount(key) || !isNumberOrText(value) {
		return nil, true
	}
	text := cmp.Or(value.Str, value.Raw)
	written := text
	if slices.Contains(key, "cents") && strings.Trim(written, "0123456789") == "" {
		written += "e-2"
	}
	amount, err := budget.Parse(written)
	readable = err == nil
	if !readable {
		amount, _, readable = ParseAmount(text)
	}
	return []budget.Amount{amount}, readable
}
