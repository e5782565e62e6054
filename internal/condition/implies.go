package condition

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

// Implies reports whether a gate on other surely fires wherever one on c does, by holding or by
// being unable to tell. It knows bounds, lists and parts that were added or dropped.
func (c *Condition) Implies(other *Condition) bool {
	p := prover{tries: 20_000}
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
	case a.String() == b.String():
		return true
	case isAnd(left) && isAnd(right) && failAlike(left.Left, right.Left) && p.implies(left.Left, right.Left) && p.implies(left.Right, right.Right):
		return true
	case isOr(left):
		return p.implies(left.Left, b) && p.implies(left.Right, b)
	case isAnd(right):
		return p.implies(a, right.Left) && p.implies(a, right.Right)
	case isOr(right) && (p.implies(a, right.Left) || p.implies(a, right.Right)):
		return true
	case isAnd(left):
		return p.implies(left.Left, b) || !canFail(left.Left) && p.implies(left.Right, b)
	case negated(a) != nil && negated(b) != nil:
		isChain := isAnd(asBinary(negated(a))) && canFail(a) // Its stricter form would fail less often.
		return !isChain && failAlike(a, b) && p.implies(negated(b), negated(a))
	}
	return boundImplies(left, right) || choicesImply(left, right) || p.itemsImply(a, b)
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
	return failAlike(a, b) && p.implies(left.Arguments[1].(*ast.PredicateNode).Node, right.Arguments[1].(*ast.PredicateNode).Node)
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
	if few == nil || many == nil || !failAlike(a, b) {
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

// canFail is false for an expression that reads only what every request has.
func canFail(node ast.Node) bool {
	return ast.Find(node, func(part ast.Node) bool {
		switch n := part.(type) {
		case *ast.MemberNode, *ast.BuiltinNode, *ast.PointerNode:
			return true
		case *ast.CallNode:
			return n.Callee.String() != "does"
		case *ast.BinaryNode:
			return n.Operator == "/" || n.Operator == "%"
		}
		return false
	}) != nil
}

// failAlike reports two expressions that differ only in the literals that they compare with.
func failAlike(a, b ast.Node) bool {
	left, right := asBinary(a), asBinary(b)
	firstCall, isFirstCall := a.(*ast.BuiltinNode)
	secondCall, isSecondCall := b.(*ast.BuiltinNode)
	switch {
	case a.String() == b.String() || !canFail(a) && !canFail(b):
		return true
	case negated(a) != nil && negated(b) != nil:
		return failAlike(negated(a), negated(b))
	case subjectFirst(left) != nil && subjectFirst(right) != nil:
		return subjectFirst(left).Left.String() == subjectFirst(right).Left.String()
	case choicesOf(left) != nil && choicesOf(right) != nil:
		return left.Left.String() == right.Left.String() && kindsOfChoices(left) == kindsOfChoices(right)
	case isFirstCall && isSecondCall && firstCall.Name == secondCall.Name && (firstCall.Name == "any" || firstCall.Name == "all"):
		isSameList := firstCall.Arguments[0].String() == secondCall.Arguments[0].String()
		return isSameList && failAlike(firstCall.Arguments[1].(*ast.PredicateNode).Node, secondCall.Arguments[1].(*ast.PredicateNode).Node)
	}
	// In a chain, a looser left side lets the right one be read, and fail, more often.
	return isAnd(left) && isAnd(right) && failAlike(left.Left, right.Left) && failAlike(left.Right, right.Right)
}

func kindsOfChoices(n *ast.BinaryNode) (kinds kind) {
	choices := []ast.Node{n.Right}
	if written, isList := n.Right.(*ast.ArrayNode); isList {
		choices = written.Nodes
	}
	for _, choice := range choices {
		switch choice.(type) {
		case *ast.StringNode:
			kinds |= text
		case *ast.ConstantNode:
			kinds |= number
		default:
			kinds |= anything
		}
	}
	return kinds
}
