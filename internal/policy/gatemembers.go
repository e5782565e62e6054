package policy

import (
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/strictjson"
)

// patternKeys are the words of a gate's pattern, in lower case. JSON is read a value to a line, where
// a pattern such as `"tier":\s*"vip"` finds nothing. So a member whose key it spells is also read as written.
// The others are not, or a pattern about quotes or braces would fire on all JSON.
type patternKeys map[string]bool

func keysOf(pattern string) patternKeys {
	keys := patternKeys{}
	var word strings.Builder
	isEscaped := false
	for _, r := range pattern + " " {
		isInWord := !isEscaped && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '-')
		isEscaped = !isEscaped && r == '\\'
		if isInWord {
			word.WriteRune(unicode.ToLower(r))
		} else if word.Len() > 0 {
			keys[word.String()] = true
			word.Reset()
		}
	}
	return keys
}

// membersIn returns those of a text that is JSON, and of JSON inside its strings.
func (k patternKeys) membersIn(text string, wrappings int) (members []string) {
	if len(k) == 0 || wrappings == 0 || !isJSONDocument(text) {
		return nil
	}
	for key, written := range strictjson.WrittenMembers(text) {
		if k[strings.ToLower(key)] {
			members = append(members, written)
		}
		if !strings.Contains(written, `\"`) {
			continue
		}
		_, value, _ := strings.Cut(written[len(key):], ":")
		members = append(members, k.membersIn(gjson.Parse(value).Str, wrappings-1)...)
	}
	return members
}
