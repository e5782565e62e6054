package slip

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/spelling"
	"github.com/employee/employee/internal/base/typography"
	"github.com/employee/employee/internal/match/domain"
)

const hostHint = `write example.com, "*.example.com" or 10.0.0.0/8, one to an entry`

// Domain checks an entry of allowed_domains or blocked_domains.
func Domain(entry string) *Slip {
	if _, ok := domain.Parse(entry); !ok {
		return hostSlip(entry)
	}
	if slices.Contains([]string{"all", "any", "everything"}, strings.ToLower(entry)) {
		return &Slip{"is read as the name of one host", `write "*" for every host`}
	}
	return nil
}

func hostSlip(entry string) *Slip {
	found := &Slip{"must be one host, not " + safe.Quote(entry), hostHint}
	if quoted := quotedName(entry); quoted != nil {
		found.Hint = quoted.Hint
	} else if strings.ContainsFunc(entry, typography.IsDash) {
		found.Hint = "write - in place of the dash"
	}
	return found
}

// NetworkAccess checks an entry that may be a host, none or prose. A host that
// is taken for prose leaves the agent with no allow list at all.
func NetworkAccess(entry string) *Slip {
	if isPlainName(entry) || domain.NamesHost(entry) {
		return nil
	}
	if isHostWithMore(typography.Plain(entry)) {
		return &Slip{"names a host but says more, so it would be read as prose and restrict nothing", "write one host to an entry, and the rest as a # comment"}
	}
	if looksLikeHost(strings.TrimSpace(typography.Plain(entry))) {
		return hostSlip(entry)
	}
	return nil
}

// looksLikeHost reports one word of ASCII with a dot inside its host.
func looksLikeHost(word string) bool {
	if strings.ContainsAny(word, " =") || strings.ContainsFunc(word, isIdeograph) {
		return false
	}
	if _, rest, hasScheme := strings.Cut(word, "://"); hasScheme {
		word = rest
	} else if strings.HasPrefix(word, "http") {
		word = strings.ReplaceAll(word, "/", "")
	}
	host, _, _ := strings.Cut(word, "/")
	return strings.Contains(strings.Trim(host, "."), ".") || strings.Trim(host, wrapping) == "localhost"
}

// wrapping is what people put around a host.
const wrapping = "\"'`<>[]"

// isHostWithMore reports a host that comes with a remark or with other hosts, and not in a sentence.
func isHostWithMore(entry string) bool {
	words := strings.Fields(strings.NewReplacer(",", " , ", ";", " , ", "|", " , ", "(", " (").Replace(entry))
	words = slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains([]string{"only", "and", "or", "&", "+", "/"}, strings.ToLower(word))
	})
	isHost := func(word string) bool {
		return domain.NamesHost(strings.Trim(word, wrapping)) && !strings.HasSuffix(word, ".")
	}
	isConnectionString := strings.Contains(entry, "=") && !strings.Contains(entry, " ")
	hasMore := strings.ContainsAny(entry, " ,;|(\n") && !isConnectionString
	if !hasMore || len(words) == 0 || !isHost(words[0]) {
		return false
	}
	if len(words) == 1 {
		return true
	}
	opening, _ := ends(words[1])
	opensRemark := strings.ContainsRune("(,-#", opening) || typography.IsDash(opening)
	return opensRemark || isHost(words[1])
}

// Offline checks an entry of a network_access that has no host, for another way to say none.
func Offline(entry string) *Slip {
	if len(entry) > 40 || strings.EqualFold(strings.TrimSpace(entry), "none") {
		return nil
	}
	beforeRemark, _, _ := strings.Cut(entry, "(")
	switch spelling.LettersAndDigits(beforeRemark) {
	case "none", "no", "false", "off", "offline", "disabled", "deny", "denied", "denyall", "blocked",
		"noaccess", "nonetwork", "nonetworkaccess", "nointernet", "nointernetaccess":
		return &Slip{"would be read as prose and restrict nothing", "write none, alone"}
	}
	return nil
}
