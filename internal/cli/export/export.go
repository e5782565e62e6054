// Package export writes a contract in the forms that other tools take.
package export

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/tidwall/sjson"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/policy/redact"
	"github.com/employee/employee/runtime"
)

// Formats maps the name of each format to its writer.
var Formats = map[string]func(*runtime.Employee) (string, error){
	"skill": skill, "messages": messages, "langchain": langChain, "json": wholeContract,
}

// SkillName returns the skill's name, which its directory must have too.
func SkillName(c *contract.Contract) string {
	const longest = 64
	hide := redact.For(c)
	for _, text := range []string{c.Identity.AgentID, c.Name(), c.Role.Title} {
		// A secret would no longer be known once it is spelt as a name.
		if name := safe.Name(text, longest); name != "" && hide(text) == text {
			return name
		}
	}
	return "employee"
}

// skill leaves out allowed-tools: that key grants permission, where a
// contract's tool_access only restricts.
func skill(emp *runtime.Employee) (string, error) {
	c := emp.Contract()
	description := "Work as " + english.WithArticle(c.Role.Title) + ". " + cmp.Or(c.Identity.Description, c.Mission.Purpose)
	if len(c.Scope.InScope) > 0 {
		description += " Use for: " + strings.Join(c.Scope.InScope, "; ") + "."
	}
	words := strings.Fields(emp.HideSecrets(description))
	description = safe.Shorten(safe.Line(strings.Join(words, " ")), 1024)
	// Go's escapes are YAML's too. Some readers end frontmatter at any "---".
	quoted := strings.ReplaceAll(strconv.Quote(description), "---", `--\x2d`)
	return fmt.Sprintf("---\nname: %q\ndescription: %s\n---\n\n%s", SkillName(c), quoted, emp.SystemPrompt()), nil
}

func messages(emp *runtime.Employee) (string, error) {
	type message struct {
		Role    string `json:"role"`
		Content string `json:"content"`
	}
	return indented([]message{{"system", emp.SystemPrompt()}})
}

// langChain doubles braces, which its templates take for variables.
func langChain(emp *runtime.Employee) (string, error) {
	return strings.NewReplacer("{", "{{", "}", "}}").Replace(emp.SystemPrompt()), nil
}

// wholeContract keeps wallets and the rest of a connection string, as it is data for programs.
func wholeContract(emp *runtime.Employee) (string, error) {
	return withParents(emp.Contract(), func(c *contract.Contract) ([]byte, error) {
		return asJSON(new(redact.Copy(c.Field(""))), secret.Hide(c.Body))
	})
}

// WithSecrets is the JSON format with nothing hidden.
func WithSecrets(emp *runtime.Employee) (string, error) {
	return withParents(emp.Contract(), func(c *contract.Contract) ([]byte, error) { return asJSON(c.Field(""), c.Body) })
}

// withParents lists them under the one key that takes anything. Without them, a reader would see too few rules.
func withParents(c *contract.Contract, encode func(*contract.Contract) ([]byte, error)) (string, error) {
	type parent struct {
		File     string          `json:"file"`
		Contract json.RawMessage `json:"contract"`
	}
	var parents []parent
	for _, layer := range c.Ancestors() {
		document, err := encode(layer)
		if err != nil {
			return "", err
		}
		parents = append(parents, parent{c.NameOf(layer), document})
	}
	document, err := encode(c)
	if err == nil && parents != nil {
		document, err = sjson.SetBytes(document, "custom_fields.inherited_contracts", parents)
	}
	if err != nil {
		return "", err
	}
	return indented(json.RawMessage(document))
}

func asJSON(root *contract.Value, body string) ([]byte, error) {
	document, err := root.MarshalJSON()
	// The body stays reachable, under the one key that takes anything.
	if err == nil && body != "" && root.Get("custom_fields").Get("markdown_body") == nil {
		return sjson.SetBytes(document, "custom_fields.markdown_body", body)
	}
	return document, err
}

func indented[T any](value T) (string, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return string(safe.JSON(out.Bytes())), err
}
