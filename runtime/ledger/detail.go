package ledger

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/policy/ruleid"
)

func isGate(rule string) bool { return !slices.Contains(ruleid.All, rule) }

// isOldApproval reports whether an allowed firing is an approval, which the first
// release wrote so. Only a gate has escapes, and only a finding that held up the
// request names the gate's field.
func isOldApproval(rule, detail string) bool {
	return !isGate(rule) || strings.Contains(detail, "enforcement.gates[")
}

// causesIn returns the entries that a built-in rule's detail quotes, and the fields
// that it names without one. A detail reads: field "entry"; field; field[2] "entry"
func causesIn(detail string) []string {
	var causes []string
	for detail != "" {
		var cause string
		cause, detail = nextCause(detail)
		if cause != "" && !slices.Contains(causes, cause) {
			causes = append(causes, cause)
		}
	}
	return causes
}

// nextCause returns no cause for a part that was cut short.
func nextCause(detail string) (cause, rest string) {
	part, rest, _ := strings.Cut(detail, "; ")
	field, _, isQuoted := strings.Cut(part, ` "`)
	if !isQuoted {
		if strings.HasSuffix(part, "…") {
			return "", rest
		}
		return part, rest
	}
	quoted := detail[len(field+` "`):] // An entry may have a semicolon of its own.
	cause, rest, isWhole := strings.Cut(quoted+"; ", `"; `)
	if !isWhole {
		return "", ""
	}
	return cause, strings.TrimSuffix(rest, "; ")
}
