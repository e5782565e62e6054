package condition

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

// Implies reports whether other surely holds wherever c does. It knows bounds, lists
// and parts that were added or dropped, and is false when it cannot tell.
func (c *Condition) Implies(other *Condition) bool {
	p := prover{tries: 100_000}
	return p.implies(c.tree, other.tree)
}

// prover gives up after some tries, as the ways to pair parts grow exponentially.
type prover struct{ tries int }

func (p *prover) implies(a, b ast.Node) bool {
	p.tries--
	if p.tries < 0 {
		return false
	}
	left, right := asBinary(a), asBinary(b)
	switch {
	case isOr(left):
		return p.implies(left.Left, b) && p.implies(left.Right, b)
	case isAnd(right):
		return p.implies(a, right.Left) && p.implies(a, right.Right)
	case isOr(right) && (p.implies(a, right.Left) || p.implies(a, right.Right)):
		return true
	case isAnd(left):
		return p.implies(left.Left, b) || p.implies(left.Right, b)
	case negated(a) != nil && negated(b) != nil:
		return p.implies(negated(b), negated(a))
	}
	return a.String() == b.String() || boundImplies(left, right) || choicesImply(left, right) || p.itemsImply(a, b)
}

// asBinary returns a node with no operator for one that is not binary.
func asBinary(node ast.Node) *ast.BinaryNode {
	if binary, isBinary := node.(*ast.BinaryNode); isBinary {
		return binary
	}
	return &ast.BinaryNode{}
}

func isOr(n *ast.BinaryNode) bool  { return n.Operator == "||" || n.Operator == "or" }
func isAnd(n *ast.BinaryNode) bool { return n.Operator == "&&" || n.Operator == "and" }

func negated(node ast.Node) ast.Node {
	if unary, isUnary := node.(*ast.UnaryNode); isUnary && (unary.Operator == "!" || unary.Operator == "not") {
		return unary.Node
	}
	return nil
}

// itemsImply compares any(list, a) with any(list, b), and likewise all.
func (p *prover) itemsImply(a, b ast.Node) bool {
	left, isLeftCall := a.(*ast.BuiltinNode)
	right, isRightCall := b.(*ast.BuiltinNode)
	if !isLeftCall || !isRightCall || left.Name != right.Name || left.Name != "any" && left.Name != "all" {
		return false
	}
	isSameList := left.Arguments[0].String() == right.Arguments[0].String()
	return isSameList && p.implies(left.Arguments[1].(*ast.PredicateNode).Node, right.Arguments[1].(*ast.PredicateNode).Node)
}

// subjectFirst turns 5 < x round, and returns nil for what is no comparison with a number.
func subjectFirst(n *ast.BinaryNode) *ast.BinaryNode {
	mirrored, isOrder := map[string]string{"<": ">", "<=": ">=", ">": "<", ">=": "<="}[n.Operator]
	if !isOrder {
		return nil
	}
	if _, isBound := literalOf(n.Right); isBound {
		return n
	}
	if _, isBound := literalOf(n.Left); isBound {
		return &ast.BinaryNode{Operator: mirrored, Left: n.Right, Right: n.Left}
	}
	return nil
}

func boundImplies(a, b *ast.BinaryNode) bool {
	a, b = subjectFirst(a), subjectFirst(b)
	if a == nil || b == nil || a.Operator[0] != b.Operator[0] || a.Left.String() != b.Left.String() {
		return false
	}
	boundA, _ := literalOf(a.Right)
	boundB, _ := literalOf(b.Right)
	further := boundA.Cmp(boundB)
	if a.Operator[0] == '<' {
		further = -further
	}
	return further > 0 || further == 0 && len(a.Operator) <= len(b.Operator)
}

// choicesImply compares x == "a" and x in ["a", "b"].
func choicesImply(a, b *ast.BinaryNode) bool {
	few, many := choicesOf(a), choicesOf(b)
	if few == nil || many == nil || a.Left.String() != b.Left.String() {
		return false
	}
	return !slices.ContainsFunc(few, func(choice string) bool { return !slices.Contains(many, choice) })
}

func choicesOf(n *ast.BinaryNode) (choices []string) {
	if n.Operator == "==" {
		return []string{n.Right.String()}
	}
	if written, isList := n.Right.(*ast.ArrayNode); isList && n.Operator == "in" {
		for _, node := range written.Nodes {
			choices = append(choices, node.String())
		}
	}
	return choices
}
