package act

import (
	"slices"
	"strings"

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
	limitsOneItem := textsearch.HasAny(a.Words, "price", "prices", "item", "items", "product", "products", "listing", "listings")
	reader := inputReader{countsItems: !limitsOneItem, subject: a.stems(), tool: NameWords(tool.Bare)}
	hit, stopped := a.judge(reader.amountsIn(c.facts.Input))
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
	amount := highest(amounts)
	order := amount.Cmp(a.Limit)
	return Hit{What: "come to " + amount.String()}, order > 0 || order == 0 && a.Inclusive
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
