package site

import (
	"html/template"
	"strings"

	"github.com/yuin/goldmark"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/docs/explain"
	"github.com/employee/employee/internal/docs/htmlpage"
	"github.com/employee/employee/runtime"
)

// agent is what the pages show of one contract.
type agent struct {
	explain.Explanation
	// File is its page. Tag tells it from its namesakes on the index.
	File, Tag                 string
	Role, Department, Purpose string
	Status                    status
	Budget                    caps
	Enforced, Granted, Prose  []explain.Clause
	Prompt                    string
	Untold                    []untoldGate
	Bodies                    []body

	// path is the contract's, and texts are its values that read from right to left.
	path  string
	texts []string
}

// untoldGate is one that the prompt leaves out. Without mentions, it only watches.
type untoldGate struct{ ID, Mentions string }

// body is the Markdown of the agent's contract, or of a base.
type body struct {
	Base string
	HTML template.HTML
}

func agentOf(emp *runtime.Employee, file string, markdown goldmark.Markdown) (agent, error) {
	c := emp.Contract()
	brief := func(text string) string {
		return safe.Shorten(strings.Join(strings.Fields(emp.HideSecrets(text)), " "), 120)
	}
	a := agent{
		Explanation: explain.Of(c), File: file, Prompt: emp.SystemPrompt(),
		Role: brief(c.Role.Title), Department: brief(c.Field("role.department").String()), Purpose: brief(c.Mission.Purpose),
		Status: statusOf(c), Budget: capsOf(c, brief), path: c.Path,
	}
	if c.Identity.AgentID != c.Name() {
		a.Tag = brief(c.Identity.AgentID)
	}
	a.Enforced, a.Granted, a.Prose = a.Split()
	for _, layer := range c.Layers() {
		a.texts = appendRightToLeft(a.texts, layer.Field(""))
		a.Untold = append(a.Untold, untoldGates(layer, brief)...)
		html, err := renderBody(markdown, emp.HideSecrets(layer.Body))
		if err != nil {
			return agent{}, err
		}
		if html != "" {
			a.Bodies = append(a.Bodies, body{baseName(c, layer), html})
		}
	}
	return a, nil
}

func untoldGates(c *contract.Contract, shown func(string) string) []untoldGate {
	var gates []untoldGate
	for _, g := range c.Enforcement.Gates {
		switch {
		case g.Watch:
			gates = append(gates, untoldGate{ID: g.ID})
		case len(g.Mentions) > 0:
			gates = append(gates, untoldGate{g.ID, shown(strings.Join(g.Mentions, ", "))})
		}
	}
	return gates
}

func appendRightToLeft(texts []string, v *contract.Value) []string {
	if htmlpage.Direction(v.Text) != "" {
		texts = append(texts, safe.Line(strings.Join(strings.Fields(v.Text), " ")))
	}
	for i := range v.Items {
		texts = appendRightToLeft(texts, &v.Items[i])
	}
	return texts
}

// Quoting returns our lines about the agent, in which each of its own texts keeps its direction.
func (a agent) Quoting(lines string) template.HTML { return htmlpage.Quoting(lines, a.texts) }
