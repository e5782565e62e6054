// Package redact keeps a contract's secrets out of what is printed.
//
// Package secret knows a secret by the text around it. A contract's is also
// known by its key, and is then hidden wherever else it turns up.
package redact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/secret"
)

// Hidden stands in for a wallet or a connection string.
const Hidden = "[hidden]"

// For returns what hides any secret, and the wallets and connection strings of some contracts and their parents.
func For(contracts ...*contract.Contract) func(text string) string {
	var known []replacement
	var layers []*contract.Contract
	for _, c := range contracts {
		layers = append(layers, c.Layers()...)
	}
	for _, c := range layers {
		for _, value := range PrivateValues(c) {
			known = append(known, replacement{value, Hidden})
		}
		for v, found := range Secrets(c.Field("")) {
			known = append(known, distinctive(v.Text, found)...)
		}
	}
	if known == nil {
		return secret.Hide
	}
	// Of two that start alike, the longer must win.
	slices.SortStableFunc(known, func(a, b replacement) int { return cmp.Compare(len(b.text), len(a.text)) })
	var pairs []string
	for _, r := range known {
		pairs = append(pairs, r.text, r.with, strings.ToLower(r.text), r.with, strings.ToUpper(r.text), r.with)
	}
	replacer := strings.NewReplacer(pairs...)
	return func(text string) string { return secret.Hide(replacer.Replace(text)) }
}

type replacement struct{ text, with string }

// distinctive returns the secrets that are hidden wherever they turn up.
func distinctive(text string, found []secret.Finding) (known []replacement) {
	for _, f := range found {
		value := text[f.Start:f.End]
		if secret.IsDistinctive(value, f) {
			known = append(known, replacement{value, secret.Stars})
		}
	}
	return known
}

// Document is a [contract.Contract], or the [contract.Report] on one that may not load.
type Document interface {
	Field(path string) *contract.Value
}

// PrivateValues returns the wallets and connection strings, which are hidden whole.
func PrivateValues(c Document) []string {
	values := c.Field("economy.wallets").Strings()
	values = append(values, c.Field("identity.wallet").String(), c.Field("protocols.x402.wallet_address").String())
	if services := c.Field("integration.services"); services != nil {
		for i := range services.Items {
			values = append(values, services.Items[i].Get("connection_string").String())
		}
	}
	return slices.DeleteFunc(values, isBareName)
}

// isBareName reports a value such as "main", which only names a wallet or a connection.
func isBareName(value string) bool {
	return len(value) < 26 && (len(value) <= 5 || !strings.ContainsAny(value, ":="))
}
