// Package site makes a static staff directory from contracts.
package site

import (
	"cmp"
	_ "embed"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/cli/export"
	"github.com/employee/employee/internal/docs/explain"
	"github.com/employee/employee/internal/docs/htmlpage"
	"github.com/employee/employee/runtime"
)

var (
	//go:embed index.html
	indexTemplate string
	//go:embed agent.html
	agentTemplate string
)

type agent struct {
	explain.Explanation
	File, Role, Purpose, Status, Prompt string
	Enforced, Granted, Prose            []explain.Clause
	Body                                template.HTML
}

// Pages returns the index and a page an agent, by file name.
func Pages(staff []*runtime.Employee) (map[string][]byte, error) {
	pages := map[string][]byte{}
	taken := map[string]int{"index": 1}
	page, markdown := htmlpage.New(agentTemplate), newMarkdown()
	var agents []agent
	for _, emp := range staff {
		c := emp.Contract()
		name := export.SkillName(c)
		taken[name]++
		if taken[name] > 1 {
			name += "_" + strconv.Itoa(taken[name]) // No name has an underscore of its own.
		}
		var body strings.Builder
		if err := markdown.Convert([]byte(safe.Lines(emp.HideSecrets(c.Body))), &body); err != nil {
			return nil, err
		}
		a := agent{
			Explanation: explain.Of(emp.Contract()), File: name + ".html", Status: c.Lifecycle.Status, Prompt: emp.SystemPrompt(),
			Role: emp.HideSecrets(c.Role.Title), Purpose: safe.Shorten(emp.HideSecrets(c.Mission.Purpose), 160),
			Body: template.HTML(body.String()), // newMarkdown lets no HTML through.
		}
		a.Enforced, a.Granted, a.Prose = a.Split()
		rendered, err := htmlpage.Render(page, a)
		if err != nil {
			return nil, err
		}
		pages[a.File] = rendered
		agents = append(agents, a)
	}
	slices.SortStableFunc(agents, func(a, b agent) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	var err error
	pages["index.html"], err = htmlpage.Render(htmlpage.New(indexTemplate), agents)
	return pages, err
}
