package contract

import (
	"path"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/spelling"
)

// enforcedKey is a key whose loss would let an agent do more.
type enforcedKey struct {
	section, name string
	// common marks a name that could mean something else in another section.
	common bool
	// guesses are what people write for it, without separators.
	guesses string
}

var enforcedKeys = []enforcedKey{
	{"", "guardrails", false, "guards safeguards restrictions"},
	{"", "lifecycle", true, ""},
	{"", "scope", true, ""},
	{"", "permissions", true, "perms"},
	{"", "operating_policy", false, "operatingpolicies policy policies"},
	{"", "economy", true, "economics"},
	{"", "delegation", true, ""},
	{"", "enforcement", true, "enforce"},
	{"guardrails", "prohibited_actions", false, "*prohibit* *forbid* notallowed* banned* disallowed* deny deniedactions denylist blockedactions blockedcommands restrictedactions never"},
	{"guardrails", "required_approval", false, "approval approvals approval*required* require*approval* needsapproval humanapproval"},
	{"guardrails", "max_spend_per_task", false, "maxspend* maxcost* *pertask pertask* taskbudget"},
	{"guardrails", "confidence_threshold", false, "*confidence*"},
	{"guardrails", "max_execution_time", false, "maxexec* maxruntime executiontime*"},
	{"guardrails", "max_api_calls_per_minute", false, "maxapicalls* *perminute ratelimit"},
	{"guardrails", "blocked_domains", false, "block*domain* den*domain* blockedhosts blockedurls blockedsites domainbl* blocklist blacklist"},
	{"guardrails", "allowed_domains", false, "allow*domain* allowedhosts allowedurls allowedsites domainallow* domainwhite* allowlist whitelist domains"},
	{"economy", "budget_limit", false, "*budget* spend*limit spend*cap costlimit limit cap"},
	{"economy", "currency", true, ""},
	{"lifecycle", "status", true, "state"},
	{"lifecycle", "start_date", true, "start starts startsat validfrom"},
	{"lifecycle", "end_date", true, "end ends endsat expir* validuntil terminationdate"},
	{"scope", "out_of_scope", false, "out outscope notinscope exclude excluded excludes exclusions"},
	{"scope", "in_scope", false, "in include included includes"},
	{"operating_policy", "ask_first", false, "ask askbefore"},
	{"operating_policy", "avoid", true, "dont donot"},
	{"permissions", "tool_access", false, "tools allowedtools toolsallowed deniedtools blockedtools"},
	{"permissions", "network_access", false, "network"},
	{"permissions", "can_modify_permissions", false, ""},
	{"delegation", "sub_delegation", false, ""},
	{"delegation", "excluded_task_types", false, ""},
	{"protocols", "human_review", true, ""},
	{"protocols.human_review", "review_triggers", false, ""},
	{"enforcement", "budget_period", false, ""},
	{"enforcement", "gates", true, ""},
	{"enforcement", "aliases", true, ""},
	{"enforcement", "costs", true, ""},
	{"enforcement", "prices", true, ""},
	{"enforcement", "timezone", true, ""},
	{"enforcement", "tools", true, ""},
	{"enforcement", "tests", true, ""},
	{"enforcement", "base", true, ""},
	{"enforcement", "pool", true, ""},
	{"enforcement", "root", true, ""},
	{"enforcement", "scope_model", false, ""},
	{"spec", "extends", true, "inherits import imports"},
}

func (k enforcedKey) path() string { return strings.TrimPrefix(k.section+"."+k.name, ".") }

func isEnforced(field string) bool {
	if strings.HasPrefix(field, "enforcement.") {
		return true
	}
	return slices.ContainsFunc(enforcedKeys, func(k enforcedKey) bool {
		return strings.HasSuffix(field, k.name) && k.path() == field
	})
}

// unknownKey is an error if the key looks like an enforced one, whose rule
// would otherwise be lost without a sound, and a warning if not.
func (w *walker) unknownKey(v *Value, parent *field) {
	if !parent.closed && w.isAuthorsOwn(v, parent) {
		return
	}
	if w.full(Error) {
		return
	}
	sibling := spelling.Nearest(v.Key, parent.names)
	meant := intended(v.Key, parent.path)
	hint := "move it under custom_fields, or delete it"
	if sibling != "" {
		hint = "did you mean " + sibling + "?"
	}
	opensComment := strings.HasPrefix(v.Key, "//") || strings.HasPrefix(v.Key, "/*")
	switch {
	case isPlain(v.key) && opensComment:
		w.inFile(Position{v.key.Line, v.key.Column}, "syntax", "this is no comment in JSON or YAML, and swallows the key after it", "delete it")
	case meant != nil && meant.isLikelierThan(sibling, v.Key):
		w.reportStray(v, meant, parent.path)
	case parent.closed:
		if sibling == "" {
			hint = "the keys here are " + strings.Join(parent.names, ", ")
		}
		w.atKey(v, Error, "unknown-key", "is not a known key", hint)
	case v.Kind == Null && v.parent.node.Style != 0 && v.node.Value == "":
		w.atKey(v, Error, "syntax", "is a key with no value: the comma before it ended the last value", "quote that value; numbers take a decimal point")
	default:
		w.atKey(v, Warning, "unknown-key", "is not a known key, and is ignored", hint)
		w.findStrays(v)
	}
}

// isAuthorsOwn reports a key that is unknown on purpose.
func (w *walker) isAuthorsOwn(v *Value, parent *field) bool {
	return v.Key == "custom_fields" || w.onlyHoldsAnchor(v, parent)
}

// onlyHoldsAnchor reports a top-level key of the author's own, whose value is
// used elsewhere through an alias.
func (w *walker) onlyHoldsAnchor(v *Value, parent *field) bool {
	_, reused := w.aliased[v.node]
	return reused && parent.path == "" && intended(v.Key, "") == nil
}

// isLikelierThan reports that a typed key means k rather than a key of its own
// section that it is also near to.
func (k enforcedKey) isLikelierThan(sibling, typed string) bool {
	return sibling == "" || sibling == k.name || spelling.LettersAndDigits(typed) == spelling.LettersAndDigits(k.name)
}

// ownRuleSections are names that people give to a section of their own rules.
var ownRuleSections = []string{"rules", "limits", "safety", "security", "boundaries", "constraints"}

// findStrays looks for enforced keys under a key that is itself unknown.
func (w *walker) findStrays(v *Value) {
	for i := range v.Items {
		child := &v.Items[i]
		if _, reused := w.aliased[child.node]; reused || child.Key == "custom_fields" {
			continue
		}
		section := "?"
		if v.parent.parent == nil && slices.Contains(ownRuleSections, spelling.LettersAndDigits(v.Key)) {
			section = "" // A section of one's own for rules is read as closely as the top level.
		}
		if meant := intended(child.Key, section); meant != nil {
			w.reportStray(child, meant, "?")
		} else {
			w.findStrays(child)
		}
	}
}

func (w *walker) reportStray(v *Value, meant *enforcedKey, section string) {
	switch meant.section {
	case section:
		w.atKey(v, Error, "misspelt-key", "is not a known key, so its rule would be lost", "did you mean "+meant.name+"?")
	case "":
		w.atKey(v, Error, "misplaced-key", "is not read here, so its rules would be lost", meant.name+" belongs at the top level, with no indent")
	default:
		w.atKey(v, Error, "misplaced-key", "is not read here, so its rule would be lost", "did you mean "+meant.name+", under "+meant.section+"?")
	}
}

// intended returns the enforced key that an unknown key in a section stands
// for, if any. Loose guesses count only at the top level and in the sections
// that hold rules; elsewhere it takes a near spelling of an uncommon name.
func intended(key, section string) *enforcedKey {
	if len(key) > 100 || key == "" {
		return nil
	}
	typed := spelling.LettersAndDigits(key[strings.LastIndexAny(key, ".:")+1:]) // "guardrails.prohibited_actions"
	if typed == "" {
		typed = spelling.LettersAndDigits(key)
	}
	forRules := holdsRules(section)
	var best *enforcedKey
	bestRank := 0
	for i := range enforcedKeys {
		if rank := enforcedKeys[i].rank(typed, section, forRules); rank > bestRank {
			best, bestRank = &enforcedKeys[i], rank
		}
	}
	return best
}

// holdsRules reports the top level, and the sections that are there for rules.
func holdsRules(section string) bool {
	switch section {
	case "":
		return true
	case "spec", "delegation":
		return false
	}
	return isEnforced(section) && !strings.Contains(section, ".")
}

// rank says how likely it is that a key typed in a section means k. It is 0 if
// it does not.
func (k enforcedKey) rank(typed, section string, forRules bool) int {
	const guessed, spelt, inItsSection, certain = 1, 3, 3, 9
	name := spelling.LettersAndDigits(k.name)
	if typed == name && !k.common {
		return certain
	}
	home := k.section == section
	spellingCounts := home || forRules || !k.common
	describesAgent := section == "role" || section == "identity"
	oftenPutWithAgent := k.name == "avoid" || k.name == "end_date"
	isUnambiguous := section == "" || !k.common
	mayStrayHere := forRules && k.section != "" && isUnambiguous
	guessCounts := home || mayStrayHere

	var rank int
	switch {
	case spellingCounts && spelling.IsNear(typed, name):
		rank = spelt
	case describesAgent && oftenPutWithAgent && typed == name:
		rank = spelt
	case guessCounts && k.guessedAs(typed):
		rank = guessed
	default:
		return 0
	}
	if home {
		rank += inItsSection
	}
	return rank
}

func (k enforcedKey) guessedAs(typed string) bool {
	for guess := range strings.FieldsSeq(k.guesses) {
		if matched, _ := path.Match(guess, typed); matched {
			return true
		}
	}
	return false
}
