package contract

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v4"
)

// Declared reports whether a file means to be a contract: whether it declares lifecycle, guardrails,
// kind: agent-employment, enforcement.base or a file under spec.extends at its top level, or a role beside a key
// such as agent_id, and does not just quote them. It reads lines, so a contract with a syntax error counts.
func Declared(data []byte) bool {
	text := decode(data)
	hasWord := func(word string) bool { return strings.Contains(text, word) }
	if !slices.ContainsFunc([]string{"lifecycle", "guardrails", "agent-employment", "enforcement", "extends"}, hasWord) && !hasOwnKey(text) {
		return false
	}
	lines := strings.Split(text, "\n")
	s := split(lines)
	if s.start >= len(lines) {
		return false
	}
	opensWithBrace := strings.HasPrefix(strings.TrimSpace(lines[s.start]), "{")
	if opensWithBrace && flowDeclares(strings.Join(lines[s.start:s.end], "\n")) {
		return true
	}
	if s.fenced && !s.unclosed {
		return declares(lines[s.start:s.end])
	}
	if s.unclosed {
		s.start++
	}
	return declares(lines[s.start:])
}

// flowDeclares is declares for JSON and for YAML in braces.
func flowDeclares(flow string) bool {
	object := gjson.Parse(flow)
	if object.Get("lifecycle").IsObject() || object.Get("guardrails").IsObject() || object.Get("enforcement.base").Bool() {
		return true
	}
	if object.Get("role.title").Exists() && hasOwnKey(flow) {
		return true
	}
	if object.Get("spec.kind").Str == "agent-employment" || object.Get("kind").Str == "agent-employment" {
		return true
	}
	if gjson.Valid(flow) {
		return !object.Get("apiVersion").Exists() && extendsFile(`{"spec": `+object.Get("spec").Raw+"}")
	}
	if !strings.Contains(flow, "apiVersion") && extendsFile(flow) {
		return true
	}
	// This is flow YAML, or JSON so broken that its top level cannot be told.
	packed := strings.NewReplacer(`"`, "", "'", "", " ", "", "\n", "").Replace(flow)
	hasRules := strings.Contains(packed, "lifecycle:{") || strings.Contains(packed, "guardrails:{")
	return hasRules && strings.Contains(packed, "role:{")
}

func declares(lines []string) bool {
	var fence, section string
	var hasRole, hasRules, isResource bool
	var spec []string
	topIndent := -1
	for _, line := range lines {
		trimmed := strings.TrimSpace(line)
		hasContent := trimmed != "" && trimmed[0] != '#'
		if topIndent < 0 && hasContent {
			topIndent = indentOf(line)
		}
		if fence != "" {
			if closes(fence, trimmed) {
				fence = ""
			}
			continue
		}
		fence, _ = codeFence(trimmed)
		if fence != "" {
			continue
		}
		key, rest, indent := cutKey(line)
		if hasContent && indentOf(line) == topIndent {
			section = key
		}
		if section == "spec" {
			spec = append(spec, line)
		}
		isResource = isResource || section == "apiVersion" // One of Kubernetes has a spec too.
		opensSection := indent == topIndent && opensCollection(rest)
		namesRules := key == "lifecycle" || key == "guardrails"
		statesKind := isSpecOrKind(section) && isSpecOrKind(key) && strings.Contains(rest, "agent-employment")
		statesBase := section == "enforcement" && strings.Contains(line, "base: true")
		if opensSection && namesRules || statesKind || statesBase {
			return true
		}
		// Beside a role, a section counts even at the wrong indent or of the wrong type.
		if opensSection && key == "role" {
			hasRole = true
		}
		if namesRules || hasOwnKey(line) {
			hasRules = true
		}
	}
	return hasRole && hasRules || !isResource && extendsFile(strings.Join(spec, "\n"))
}

// extendsFile reports YAML whose spec.extends names a file. A job of GitLab's that is called spec extends another job.
func extendsFile(text string) bool {
	if !strings.Contains(text, "extends") || !strings.Contains(text, "spec") {
		return false
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil || len(document.Content) == 0 {
		return brokenExtends().MatchString(text)
	}
	names := memberOf(memberOf(document.Content[0], "spec"), "extends")
	isFile := func(name *yaml.Node) bool { return hasParentExtension(name.Value) }
	return isFile(names) || names.Kind == yaml.SequenceNode && slices.ContainsFunc(names.Content, isFile)
}

// brokenExtends finds spec.extends in text that does not parse.
var brokenExtends = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\s{"']*spec["']?:[\s{"']*extends["']?:[-\s\["']*[^\s,:]+\.(md|ya?ml|json)\b`)
})

// memberOf returns the value of a key, or an empty node.
func memberOf(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i+1]
		}
	}
	return &yaml.Node{}
}

// hasOwnKey reports a key that, beside a role, gives away a contract whose lifecycle is misspelt or missing.
func hasOwnKey(text string) bool {
	return slices.ContainsFunc([]string{"agent_id", "extends", "budget_limit", "prohibited_actions", "in_scope", "tool_access"}, func(key string) bool {
		return strings.Contains(text, key+":") || strings.Contains(text, `"`+key+`"`)
	})
}

func isSpecOrKind(key string) bool { return key == "spec" || key == "kind" }
