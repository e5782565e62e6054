// Package site makes a static staff directory from contracts. Its bytes depend on
// neither the day nor the machine, so that CI can check that they are current.
package site

import (
	_ "embed"

	"github.com/employee/employee/internal/docs/htmlpage"
	"github.com/employee/employee/runtime"
)

var (
	//go:embed index.html
	indexTemplate string
	//go:embed agent.html
	agentTemplate string
	//go:embed status.html
	statusTemplate string
	//go:embed site.css
	style string
	//go:embed status.js
	statusScript string
	//go:embed index.js
	indexScript string
)

const indexFile = "index.html"

// render returns the index and a page an agent, by file name.
func render(dir string, staff []*runtime.Employee) (map[string][]byte, error) {
	source := htmlpage.Source{Template: agentTemplate + statusTemplate, Style: style}
	plainPage := htmlpage.New(source)
	source.Script = statusScript
	datedPage := htmlpage.New(source)

	pages := map[string][]byte{}
	markdown, files := newMarkdown(), fileNames(dir, staff)
	agents := make([]agent, len(staff))
	for i, emp := range staff {
		var err error
		agents[i], err = agentOf(emp, files[i], markdown)
		if err != nil {
			return nil, err
		}
		page := plainPage
		if agents[i].Status.IsDated() {
			page = datedPage
		}
		pages[files[i]], err = htmlpage.Render(page, agents[i])
		if err != nil {
			return nil, err
		}
	}
	page := htmlpage.New(htmlpage.Source{Template: indexTemplate + statusTemplate, Style: style, Script: statusScript + indexScript})
	var err error
	pages[indexFile], err = htmlpage.Render(page, indexOf(agents))
	return pages, err
}
