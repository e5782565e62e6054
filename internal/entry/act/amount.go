package act

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/textsearch"
	"github.com/employee/employee/internal/host"
)

// Amount is a tool call or an action that has some words, with an amount above a limit.
type Amount struct {
	// Words are in lower case.
	Words []string
	Limit budget.Amount
	// Inclusive is set if the limit itself is stopped too.
	Inclusive bool
}

func (a *Amount) String() string {
	if a.Inclusive {
		return strings.Join(a.Words, " ") + " of at least " + a.Limit.String()
	}
	return strings.Join(a.Words, " ") + " over " + a.Limit.String()
}

func (a *Amount) stems() []string { return stemsOf(a.Words) }

func (a *Amount) each(c *Call, yield func(Hit) bool) bool {
	tool := c.facts.Tool
	if tool.Class != host.Unclassed {
		return true
	}
	looksAtIt := onlyLooks(NameWords(tool.Bare)) && !onlyLooks(a.Words)
	if looksAtIt || !subset(a.stems(), stemsOf(NameWords(tool.Name))) {
		return true
	}
	hit, stopped := a.judge(amountsInInput(c.facts.Input))
	return !stopped || yield(hit)
}

// InAction judges an action, which is prose.
func (a *Amount) InAction(action string) (hit Hit, stopped bool) {
	if !subset(a.stems(), stemsOf(NameWords(action))) {
		return Hit{}, false
	}
	return a.judge(amountsInProse(action))
}

func (a *Amount) judge(amounts []budget.Amount) (hit Hit, stopped bool) {
	if len(amounts) == 0 {
		return Hit{What: "go ahead with no amount that can be read", Advice: "State the amount."}, true
	}
	highest := slices.MaxFunc(amounts, budget.Amount.Cmp)
	order := highest.Cmp(a.Limit)
	return Hit{What: "come to " + highest.String()}, order > 0 || order == 0 && a.Inclusive
}

// amountsInInput returns what a tool's input comes to, or nothing if it has no amount, or one that cannot be read.
func amountsInInput(input string) []budget.Amount {
	amounts, readable := amountsUnder("", gjson.Parse(input))
	if !readable {
		return nil
	}
	return amounts
}

// amountsUnder returns the amounts in a value. The items of a list are parts of one amount, and so add up.
func amountsUnder(key string, value gjson.Result) (amounts []budget.Amount, readable bool) {
	if value.Type != gjson.JSON {
		return amountOfScalar(key, value)
	}
	isList := value.IsArray()
	var sum budget.Amount
	for name, item := range value.ForEach {
		if !isList {
			key = name.Str
		}
		inner, readable := amountsUnder(key, item)
		if !readable {
			return nil, false
		}
		if len(inner) == 0 {
			continue
		}
		highest := slices.MaxFunc(inner, budget.Amount.Cmp)
		if isList {
			var err error
			sum, err = sum.Add(highest)
			if err != nil {
				return nil, false
			}
			highest = sum
		}
		amounts = append(amounts, highest)
	}
	return amounts, true
}

func amountOfScalar(key string, value gjson.Result) (amounts []budget.Amount, readable bool) {
	words := NameWords(key)
	namesAmount := textsearch.HasAny(words, "amount", "total", "sum", "price", "cost", "value", "cents", "dollars", "usd", "eur", "gbp")
	describesIt := textsearch.HasAny(words, "id", "currency", "type", "kind")
	if !namesAmount || describesIt || value.Type != gjson.String && value.Type != gjson.Number {
		return nil, true
	}
	text := cmp.Or(value.Str, value.Raw)
	written := text
	if slices.Contains(words, "cents") && strings.Trim(written, "0123456789") == "" {
		written += "e-2"
	}
	amount, err := budget.Parse(written)
	readable = err == nil
	if !readable {
		amount, _, readable = ParseAmount(text)
	}
	return []budget.Amount{amount}, readable
}

// amountsInProse returns those that have a currency, or failing that all numbers.
func amountsInProse(prose string) []budget.Amount {
	var marked, plain []budget.Amount
	words := slices.Concat([]string{""}, strings.Fields(prose), []string{""})
	for i := 1; i < len(words)-1; i++ {
		word := strings.Trim(words[i], `.,;:!?()"'`)
		before, after := strings.ToLower(words[i-1]), strings.ToLower(strings.Trim(words[i+1], ".,;:!?)"))
		amount, hasCurrency, readable := ParseAmount(word)
		besideCurrency := IsCurrency(before) || IsCurrency(after)
		looksLikeMoney := (besideCurrency || strings.ContainsAny(word, currencySigns)) && strings.ContainsAny(word, "0123456789")
		switch {
		case !readable && looksLikeMoney:
			return nil
		case !readable:
		case slices.Contains([]string{"thousand", "million", "billion", "hundred", "grand"}, after):
			return nil
		case hasCurrency || besideCurrency:
			marked = append(marked, amount)
		case !slices.Contains([]string{"order", "ticket", "invoice", "id", "number", "no.", "customer", "user"}, before):
			plain = append(plain, amount)
		}
	}
	if len(marked) > 0 {
		return marked
	}
	return plain
}
