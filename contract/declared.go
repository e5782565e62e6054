package contract

import (
	"strings"

	"github.com/tidwall/gjson"
)

// Declared reports whether a file means to be a contract: whether it declares
// lifecycle, guardrails or kind: agent-employment at its top level, and does
// not just quote them. It reads lines, so a contract with a syntax error counts.
func Declared(data []byte) bool {
	text := decode(data)
	if !strings.Contains(text, "lifecycle") && !strings.Contains(text, "guardrails") && !strings.Contains(text, "agent-employment") {
		return false
	}
	lines := strings.Split(text, "\n")
	s := split(lines)
	if s.start >= len(lines) {
		return false
	}
	first := strings.TrimSpace(lines[s.start])
	if strings.HasPrefix(first, "{") {
		flow := strings.Join(lines[s.start:s.end], "\n")
		object := gjson.Parse(flow)
		if object.Get("lifecycle").IsObject() || object.Get("guardrails").IsObject() ||
			object.Get("spec.kind").Str == "agent-employment" || object.Get("kind").Str == "agent-employment" {
			return true
		}
		// Flow YAML, or JSON so broken that its top level cannot be told.
		if packed := strings.NewReplacer(`"`, "", "'", "", " ", "", "\n", "").Replace(flow); !gjson.Valid(flow) &&
			strings.Contains(packed, "role:{") && (strings.Contains(packed, "lifecycle:{") || strings.Contains(packed, "guardrails:{")) {
			return true
		}
	}
	if s.fenced && !s.unclosed {
		return declares(lines[s.start:s.end])
	}
	if s.unclosed {
		s.start++
	}
	return declares(lines[s.start:])
}

func declares(lines []string) bool {
	var fence, section string
	top, hasRole, hasRules := -1, false, false
	for _, line := range lines {
		trimmed := strings.TrimSpace(line)
		if top < 0 && trimmed != "" && trimmed[0] != '#' {
			top = len(line) - len(strings.TrimLeft(line, " "))
		}
		if fence != "" {
			if closes(fence, trimmed) {
				fence = ""
			}
			continue
		}
		if fence, _ = codeFence(trimmed); fence != "" {
			continue
		}
		key, rest, indent := cutKey(line)
		if indent == top && trimmed != "" && trimmed[0] != '#' {
			section = key
		}
		switch {
		case indent == top && (key == "lifecycle" || key == "guardrails") && opensCollection(rest),
			(section == "spec" || section == "kind") && (key == "kind" || key == "spec") && strings.Contains(rest, "agent-employment"):
			return true
		}
		// Beside a role, a section counts even at the wrong indent or of the wrong type.
		hasRole = hasRole || indent == top && key == "role" && opensCollection(rest)
		hasRules = hasRules || key == "lifecycle" || key == "guardrails"
	}
	return hasRole && hasRules
}
