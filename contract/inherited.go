package contract

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/safe"
)

// Rules are never merged, but the terms that they are written in are handed down: a
// file that states no zone, currency or label takes that of its nearest parent.

// Timezone returns the name of the zone that this file's rules go by, or "" for UTC.
func (c *Contract) Timezone() string {
	for _, layer := range c.Layers() {
		if layer.Enforcement.Timezone != "" {
			return layer.Enforcement.Timezone
		}
	}
	return ""
}

// Currency returns the one that the agent's money is counted in, or "" if no layer names one.
func (c *Contract) Currency() string {
	for _, layer := range c.countingLayers() {
		if layer.Economy.Currency != "" {
			return layer.Economy.Currency
		}
	}
	for _, layer := range c.ancestors {
		if layer.Economy.Currency != "" {
			return layer.Economy.Currency
		}
	}
	return ""
}

// countingLayers returns the layers that have amounts. The agent's own has those of its requests.
func (c *Contract) countingLayers() []*Contract {
	return slices.DeleteFunc(c.Layers(), func(layer *Contract) bool {
		hasPrices := len(layer.Enforcement.Costs)+len(layer.Enforcement.Prices) > 0
		return layer != c && !layer.capsMoney() && !hasPrices
	})
}

func (c *Contract) capsMoney() bool {
	return c.Economy.BudgetLimit != nil || c.Guardrails.MaxSpendPerTask != nil
}

// checkCurrencies refuses caps that would be held against amounts in another unit.
func (c *Contract) checkCurrencies(f *findings) {
	if len(c.ancestors) == 0 || !slices.ContainsFunc(c.Layers(), (*Contract).capsMoney) {
		return
	}
	own := c.Field("economy.currency")
	var first *Contract
	for _, layer := range c.countingLayers() {
		currency := layer.Currency()
		if layer == c {
			currency = c.Economy.Currency
		}
		switch {
		case currency == "":
		case first == nil:
			first = layer
		case currency == first.Currency():
		case first == c:
			f.at(own, Error, "extends", "is "+safe.Quote(own.Text)+", but "+c.NameOf(layer)+" counts in "+safe.Quote(currency), "use one currency, as nothing is converted")
		default:
			message := "has two currencies: " + safe.Quote(first.Currency()) + " in " + c.NameOf(first) + " and " + safe.Quote(currency) + " in " + c.NameOf(layer)
			f.at(c.Field(extendsField), Error, "extends", message, "use one currency, as nothing is converted")
		}
	}
}

// checkFleet refuses a pool that could not be one, and a root that no machine has.
func (c *Contract) checkFleet(f *findings) {
	pool := c.Field("enforcement.pool")
	switch {
	case pool == nil:
	case !c.Enforcement.Base:
		f.at(pool, Error, "extends", "is read only in a base", "move it and its budget_limit to a file with base: true, and extend that")
	case c.Economy.BudgetLimit == nil:
		f.at(pool, Error, "extends", "has no size, so it would cap nothing", "add economy.budget_limit")
	}
	root := c.Field("enforcement.root")
	switch {
	case root == nil || root.Kind != String:
	case strings.TrimSpace(root.Text) == "":
		f.at(root, Error, "blank", "is blank", "write it or delete it")
	case strings.HasPrefix(root.Text, "~") || strings.ContainsAny(root.Text, `$*\`):
		f.at(root, Error, "format", "must be a plain path, not "+safe.Quote(root.Text), "write it from this file's directory, with forward slashes, such as ../..")
	}
	c.checkCurrencies(f)
}
