package contract

import "go.yaml.in/yaml/v4"

const (
	maxDepth = 64
	maxNodes = 200_000
	// maxText is twice MaxSize because UTF-16 grows when decoded. Only aliases reach it.
	maxText = 2 * MaxSize

	tooDeep = "the contract is nested more than 64 levels deep"
)

// measure walks a document with its aliases expanded and stops at the first
// limit, as the parser accepts cycles and alias bombs. The keys of aliased
// are the nodes that aliases point to.
func measure(f *findings, top *yaml.Node) (aliased map[*yaml.Node]bool, fits bool) {
	m := meter{findings: f}
	fits = m.walk(top, 1)
	return m.open, fits
}

type meter struct {
	*findings
	nodes, text int
	open        map[*yaml.Node]bool // for each aliased node, whether we are inside it
}

func (m *meter) walk(n *yaml.Node, depth int) bool {
	refuse := func(message string) bool {
		m.inFile(Position{n.Line, n.Column}, "limit", message, "")
		return false
	}
	if n.Kind == yaml.AliasNode {
		if m.open[n.Alias] {
			return refuse("this alias points to a value that contains it")
		}
		if m.open == nil {
			m.open = map[*yaml.Node]bool{}
		}
		m.open[n.Alias] = true
		defer func() { m.open[n.Alias] = false }()
		return m.walk(n.Alias, depth)
	}
	m.nodes++
	m.text += len(n.Value)
	switch {
	case m.nodes > maxNodes:
		return refuse("the contract has more than 200,000 nodes once its aliases are expanded")
	case m.text > maxText:
		return refuse("the contract has more than 4 MiB of text once its aliases are expanded")
	case depth > maxDepth && n.Kind != yaml.ScalarNode:
		return refuse(tooDeep)
	}
	for _, child := range n.Content {
		if !m.walk(child, depth+1) {
			return false
		}
	}
	return true
}
