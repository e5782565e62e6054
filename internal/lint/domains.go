package lint

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/safe"
)

// usualLabels are what people mean to block by one label: endings of names, and hosts that have no other.
var usualLabels = []string{"com", "org", "net", "onion", "xyz", "top", "zip", "mov", "local", "internal", "lan", "corp", "test", "localhost", "metadata"}

// checkBlockedDomains warns of a site's name without its ending, which does not block the site.
func (r *reviewer) checkBlockedDomains() {
	for _, v := range r.items("guardrails.blocked_domains") {
		name := strings.ToLower(strings.TrimSpace(v.Text))
		isCountry := len(name) == 2
		if !strings.ContainsAny(name, ".:*") && !isCountry && !slices.Contains(usualLabels, name) {
			r.warn(v, "never-matches", "does not block a site such as "+safe.Quote(name+".com"), "write the site's whole name, or "+safe.Quote("."+name)+" if you mean this very name")
		}
	}
}
