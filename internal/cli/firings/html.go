package firings

import (
	_ "embed"

	"github.com/employee/employee/internal/docs/htmlpage"
	"github.com/employee/employee/runtime/ledger"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyle string
)

type page struct {
	Report
	Rows   []row
	Axis   axis
	Charts []chart
	// Peak is the findings of the tallest bar of any chart, which fill a chart's height.
	Peak int
	// Quiet are the rules that found nothing, and so get no chart.
	Quiet []string
	// Strays counts the firings that are off the axis.
	Strays int
}

type row struct {
	ledger.RuleSummary
	BlockRate, EscapeRate string
}

// HTML returns one self-contained page: the advice, a table, and a chart for each rule that found something.
func (r Report) HTML() ([]byte, error) {
	p := page{Report: r, Axis: axisOf(r)}
	for _, rule := range r.Rules {
		p.Rows = append(p.Rows, rowOf(rule))
		c := chartOf(rule, p.Axis)
		p.Peak = max(p.Peak, c.Peak)
		p.Strays += c.strays
		switch {
		case c.Findings > 0:
			p.Charts = append(p.Charts, c)
		case rule.Findings() == 0:
			p.Quiet = append(p.Quiet, rule.Rule)
		}
	}
	for i := range p.Charts {
		p.Charts[i].scaleTo(p.Peak)
	}
	return htmlpage.Render(htmlpage.New(htmlpage.Source{Template: pageTemplate, Style: pageStyle}), p)
}

func rowOf(rule ledger.RuleSummary) row {
	r := row{RuleSummary: rule, BlockRate: percent(rule.BlockRate()), EscapeRate: "–"}
	if rule.Blocked+rule.Allowed > 0 {
		r.EscapeRate = percent(rule.EscapeRate())
	}
	return r
}

// Period says what the page counts.
func (p page) Period() string {
	asOf := ", as of " + day(p.Now.UTC()) + "."
	switch {
	case len(p.Rules) == 0 && p.Since.IsZero():
		return "No firings yet" + asOf
	case len(p.Rules) == 0:
		return "No firings" + p.sinceClause() + asOf
	case p.Since.IsZero():
		return "All firings on record" + asOf
	}
	return "Firings" + p.sinceClause() + asOf
}

// Legend returns the outcomes that the table has columns for, but for passes.
func (p page) Legend() []ledger.Outcome {
	outcomes := []ledger.Outcome{ledger.Blocked, ledger.Allowed}
	if p.HasApproved() {
		outcomes = append(outcomes, ledger.Approved)
	}
	if p.HasWatched() {
		outcomes = append(outcomes, ledger.Watched)
	}
	return outcomes
}
