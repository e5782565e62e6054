package contract

import (
	"regexp/syntax"
	"strings"

	"github.com/employee/employee/internal/match/glob"
)

// These bound what is compiled for every request, or matched against it, in all of a contract.
const (
	maxToolGlobs    = 1024
	maxPatternSize  = 200_000
	maxSchemaValues = 4000
)

// costs counts a contract's globs, patterns and schemas, and reports the value that passes each limit.
type costs struct {
	*findings
	alternatives, toolGlobs, patternSize, schemaValues int
	exceeded                                           bool
}

// checkCosts reports whether the gates are small enough to be compiled.
func (c *Contract) checkCosts(f *findings) bool {
	count := costs{findings: f}
	count.addTools(c.Field("permissions.tool_access"))
	for _, label := range each(c.Field("enforcement.tools")) {
		count.addTools(label)
	}
	for _, price := range each(c.Field("enforcement.costs")) {
		count.addTool(price, price.Key)
	}
	for _, price := range each(c.Field("enforcement.prices")) {
		count.addTool(price, price.Key)
	}
	for _, g := range each(c.Field("enforcement.gates")) {
		count.addTools(g.Get("tools"))
		for _, path := range each(g.Get("paths")) {
			count.addGlob(path, path.Text)
		}
		if pattern := g.Get("pattern"); pattern != nil {
			count.addPattern(pattern, pattern.Text)
		}
		if schema := g.Get("schema"); schema != nil {
			count.addSchema(schema)
		}
	}
	return !count.exceeded
}

func (c *costs) add(v *Value, total *int, more, limit int, what, hint string) {
	wasWithin := *total <= limit
	*total += more
	if wasWithin && *total > limit {
		c.exceeded = true
		c.at(v, Error, "limit", "brings the contract to more than "+what+", which is the limit", hint)
	}
}

func (c *costs) addTools(list *Value) {
	for _, tool := range each(list) {
		c.addTool(tool, tool.Text)
	}
}

func (c *costs) addTool(v *Value, name string) {
	if strings.ContainsAny(name, "*?[{") {
		c.add(v, &c.toolGlobs, 1, maxToolGlobs, "1,024 globs of tools", "use names, or fewer and wider globs")
		c.addGlob(v, name)
	}
}

func (c *costs) addGlob(v *Value, pattern string) {
	if len(pattern) > glob.MaxLength {
		c.at(v, Error, "limit", "is a glob of more than 1,024 bytes, which is the limit", "use several shorter ones")
		return
	}
	if choices := glob.Choices(pattern); choices > 1 {
		c.add(v, &c.alternatives, choices, glob.MaxChoices, "1,024 alternatives in its globs' braces", "use a star, or list the names one by one")
	}
}

func (c *costs) addPattern(v *Value, pattern string) {
	if c.patternSize > maxPatternSize {
		return
	}
	size := len(pattern)
	if size <= maxPatternSize {
		// A pattern that does not parse is reported with its gate.
		if tree, err := syntax.Parse(pattern, syntax.Perl); err == nil {
			size = max(size, sizeWrittenOut(tree))
		}
	}
	c.add(v, &c.patternSize, size, maxPatternSize, "200,000 characters of patterns with their repeats written out", "use + or * in place of a large count")
}

// sizeWrittenOut cannot overflow, as the parser refuses repeats that nest to more than 1,000.
func sizeWrittenOut(tree *syntax.Regexp) int {
	size := 0
	for _, part := range tree.Sub {
		size += sizeWrittenOut(part)
	}
	switch tree.Op {
	case syntax.OpLiteral:
		return len(tree.Rune)
	case syntax.OpRepeat:
		return size * max(1, tree.Min, tree.Max)
	}
	return max(1, size)
}

func (c *costs) addSchema(v *Value) {
	c.add(v, &c.schemaValues, 1, maxSchemaValues, "4,000 values in its gates' schemas", "check a long list with a command gate")
	switch {
	case v.Key == "pattern" && v.Kind == String:
		c.addPattern(v, v.Text)
	case v.parent != nil && v.parent.Key == "patternProperties":
		c.addPattern(v, v.Key)
	}
	for _, item := range each(v) {
		c.addSchema(item)
	}
}
