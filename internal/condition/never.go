package condition

import (
	"regexp/syntax"
	"slices"
	"strings"
	"time"

	"github.com/expr-lang/expr/ast"

	"github.com/employee/employee/internal/base/exact"
)

// checkCanHold refuses a comparison, or a run of them joined by &&, that no value could meet.
func (c *compiler) checkCanHold(n *ast.BinaryNode) {
	subjects := map[string]*allowed{}
	for _, part := range conjuncts(n) {
		subject, operator, other := comparisonOf(withPlainDate(asBinary(part)))
		if subject == nil {
			continue
		}
		key := subject.String()
		if subjects[key] == nil {
			subjects[key] = allowedAtFirst(subject)
		}
		if !subjects[key].narrow(operator, other) {
			hint := ""
			if isAnd(n) {
				hint = "should && be ||?"
			}
			c.fail(n, n.String()+" can never hold", hint)
		}
	}
	c.checkCase(n)
	if n.Operator == "==" || n.Operator == "!=" {
		c.checkQuotedName(n.Left)
		c.checkQuotedName(n.Right)
		if n.Left.String() == "now()" || n.Right.String() == "now()" {
			c.fail(n, "now() is an instant, and never a whole day", "compare it with >= and <")
		}
	}
}

// checkQuotedName refuses a request's value whose name is in quotes. It spares a file's name, such as "input.json".
func (c *compiler) checkQuotedName(node ast.Node) {
	s, isText := node.(*ast.StringNode)
	if !isText {
		return
	}
	root, key, _ := strings.Cut(s.Value, ".")
	isName := (root == "input" || root == "context") && !strings.ContainsAny(key, " /")
	if isName && !mayEndFileName(key[strings.LastIndexByte(key, '.')+1:]) {
		c.fail(s, s.String()+" is that very text, and not the request's value", "remove the quotes")
	}
}

// mayEndFileName takes a short word for an extension, unless it is a common key.
func mayEndFileName(word string) bool {
	commonKeys := []string{"id", "to", "from", "user", "name", "url", "path", "key", "sku", "type", "date", "code"}
	longExtensions := []string{"jsonl", "ndjson", "parquet", "geojson", "ipynb", "proto", "swift", "scala", "svelte", "graphql", "sqlite"}
	return len(word) <= 4 && !slices.Contains(commonKeys, word) || slices.Contains(longExtensions, word)
}

// canMatch reports whether a pattern could match what lower or upper gives.
func canMatch(subject ast.Node, pattern *syntax.Regexp) bool {
	if pattern.Op == syntax.OpLiteral && pattern.Flags&syntax.FoldCase == 0 {
		return canGive(subject, string(pattern.Rune))
	}
	return !slices.ContainsFunc(pattern.Sub, func(part *syntax.Regexp) bool { return !canMatch(subject, part) })
}

func conjuncts(node ast.Node) []ast.Node {
	if n := asBinary(node); isAnd(n) {
		return append(conjuncts(n.Left), conjuncts(n.Right)...)
	}
	return []ast.Node{node}
}

// withPlainDate puts its seconds in place of a date that is written out. Which of two is the earlier is the same in any zone.
func withPlainDate(n *ast.BinaryNode) *ast.BinaryNode {
	call, isCall := n.Right.(*ast.BuiltinNode)
	if !isCall || call.Name != "date" {
		return n
	}
	written, _ := textAt(call.Arguments, 0)
	day, err := parseDate(written, time.UTC)
	if err != nil {
		return n
	}
	return &ast.BinaryNode{Operator: n.Operator, Left: n.Left, Right: &ast.ConstantNode{Value: literal{exact.Int(day.Unix())}}}
}

// comparisonOf returns what is compared with a literal, or nil.
func comparisonOf(n *ast.BinaryNode) (subject ast.Node, operator string, other ast.Node) {
	if bound := subjectFirst(n); bound != nil {
		return bound.Left, bound.Operator, bound.Right
	}
	name, isName := n.Left.(*ast.IdentifierNode)
	hasManyNames := isName && name.Value == "tool"
	if n.Operator == "==" && isLiteral(n.Right) && !hasManyNames {
		return n.Left, n.Operator, n.Right
	}
	return nil, "", nil
}

// allowed is the values that a subject may still have.
type allowed struct {
	low, high *bound
	// only is the one text that it must be, or "".
	only string
}

type bound struct {
	exact.Number
	isOpen bool
}

func allowedAtFirst(subject ast.Node) *allowed {
	if n, isConstant := literalOf(subject); isConstant {
		return &allowed{low: &bound{Number: n}, high: &bound{Number: n}}
	}
	name, _, isCall := strings.Cut(subject.String(), "(")
	_, isOperation := subject.(*ast.BinaryNode)
	switch {
	case name == "hour":
		return &allowed{low: &bound{}, high: &bound{Number: exact.Int(23)}}
	case name == "cost", isCall && !isOperation && slices.Contains([]string{"calls", "did", "len", "count"}, name):
		return &allowed{low: &bound{}}
	}
	return &allowed{}
}

// narrow reports whether any value is left after one more comparison.
func (a *allowed) narrow(operator string, other ast.Node) bool {
	n, isNumber := literalOf(other)
	if !isNumber {
		fits := a.only == "" || a.only == other.String()
		a.only = other.String()
		return fits
	}
	next := &bound{n, len(operator) == 1}
	if operator[0] != '<' && (a.low == nil || n.Cmp(a.low.Number) > 0 || n.Cmp(a.low.Number) == 0 && next.isOpen) {
		a.low = next
	}
	if operator[0] != '>' && (a.high == nil || n.Cmp(a.high.Number) < 0 || n.Cmp(a.high.Number) == 0 && next.isOpen) {
		a.high = next
	}
	if a.low == nil || a.high == nil {
		return true
	}
	order := a.low.Cmp(a.high.Number)
	return order < 0 || order == 0 && !a.low.isOpen && !a.high.isOpen
}

// checkCase refuses text that lower, upper or weekday could never give.
func (c *compiler) checkCase(n *ast.BinaryNode) {
	if !slices.Contains([]string{"==", "!=", "in", "contains", "startsWith", "endsWith"}, n.Operator) {
		return
	}
	written := []ast.Node{n.Right}
	if items, isList := n.Right.(*ast.ArrayNode); isList {
		written = items.Nodes
	}
	for _, node := range written {
		if s, isText := node.(*ast.StringNode); isText && !canGive(n.Left, s.Value) {
			c.fail(s, n.Left.String()+" never has "+s.String()+" in it", "mind the letter case")
		}
	}
}

func canGive(subject ast.Node, part string) bool {
	if subject.String() == "weekday" {
		return slices.ContainsFunc(weekdays, func(day string) bool { return strings.Contains(day, part) })
	}
	call, isCall := subject.(*ast.BuiltinNode)
	switch {
	case isCall && call.Name == "lower":
		return part == strings.ToLower(part)
	case isCall && call.Name == "upper":
		return part == strings.ToUpper(part)
	}
	return true
}
