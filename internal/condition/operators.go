package condition

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/employee/employee/internal/base/exact"
)

func (c *compiler) unary(n *ast.UnaryNode) expression {
	if n.Operator == "!" || n.Operator == "not" {
		operand := c.compileAs(n.Node, boolean)
		return expression{kinds: boolean, eval: func(r *run) (value, error) {
			holds, err := operand.boolean(r)
			return booleanOf(!holds), err
		}}
	}
	operand := c.compileAs(n.Node, number)
	return expression{kinds: number, eval: func(r *run) (value, error) {
		v, err := operand.as(r, number)
		if n.Operator == "-" {
			v.number = v.number.Neg()
		}
		return v, err
	}}
}

func (c *compiler) binary(n *ast.BinaryNode) expression {
	switch n.Operator {
	case "&&", "and":
		return c.logical(n, false)
	case "||", "or":
		return c.logical(n, true)
	case "??":
		return c.coalesce(n)
	case "==", "!=":
		return c.equality(n)
	case "<", "<=", ">", ">=":
		return c.order(n)
	case "in":
		return c.membership(n)
	case "contains":
		return c.textTest(n, strings.Contains)
	case "startsWith":
		return c.textTest(n, strings.HasPrefix)
	case "endsWith":
		return c.textTest(n, strings.HasSuffix)
	case "matches":
		return c.matches(n)
	case "+":
		return c.addition(n)
	case "-":
		return c.arithmetic(n, exact.Number.Sub)
	case "*":
		return c.arithmetic(n, exact.Number.Mul)
	case "/":
		return c.arithmetic(n, exact.Number.Div)
	case "%":
		return c.arithmetic(n, exact.Number.Mod)
	case "..":
		return c.fail(n, "a range can only follow in", "write hour in 9..17")
	}
	return c.fail(n, n.Operator+" is not part of the language of conditions", "see docs/conditions.md")
}

// logical stops at a left side that has the deciding value.
func (c *compiler) logical(n *ast.BinaryNode, deciding bool) expression {
	left, right := c.compileAs(n.Left, boolean), c.compileAs(n.Right, boolean)
	return expression{kinds: boolean, eval: func(r *run) (value, error) {
		holds, err := left.boolean(r)
		if err != nil || holds == deciding {
			return booleanOf(holds), err
		}
		return right.as(r, boolean)
	}}
}

func (c *compiler) coalesce(n *ast.BinaryNode) expression {
	left, right := c.compile(n.Left), c.compile(n.Right)
	if isMember(n.Left) { // With a ?. in it, it would be a chain.
		c.fail(n.Left, "?? never sees a missing key, as "+n.Left.String()+" fails first", "read the key with ?. in place of the dot")
	}
	return expression{kinds: left.kinds&^(null|absent) | right.kinds, eval: func(r *run) (value, error) {
		v, err := left.eval(r)
		if err != nil || v.kind&(null|absent) == 0 {
			return v, err
		}
		return right.eval(r)
	}}
}

// operation evaluates both sides, each of some kinds, and applies a function to them.
func operation(left, right expression, wanted, result kind, apply func(r *run, a, b value) (value, error)) expression {
	return expression{kinds: result, eval: func(r *run) (value, error) {
		a, err := left.as(r, wanted)
		if err != nil {
			return value{}, err
		}
		b, err := right.as(r, wanted)
		if err != nil {
			return value{}, err
		}
		if err := r.spend(a.weight() + b.weight()); err != nil {
			return value{}, err
		}
		return apply(r, a, b)
	}}
}

func unlike(n *ast.BinaryNode, a, b kind) error {
	return fmt.Errorf("%s is %s, and %s is %s", n.Left, a, n.Right, b)
}

// sides compiles two operands that must be of one kind.
func (c *compiler) sides(n *ast.BinaryNode, wanted kind) (left, right expression) {
	left, right = c.compileAs(n.Left, wanted), c.compileAs(n.Right, wanted)
	c.checkClock(n.Left, n.Right)
	c.checkClock(n.Right, n.Left)
	if !canCompare(left.kinds&wanted, right.kinds&wanted) {
		c.fail(n, unlike(n, left.kinds, right.kinds).Error(), "")
	}
	return left, right
}

func (c *compiler) equality(n *ast.BinaryNode) expression {
	left, right := c.sides(n, anything)
	wanted := n.Operator == "=="
	return operation(left, right, anything, boolean, func(r *run, a, b value) (value, error) {
		if !canCompare(a.kind, b.kind) {
			return value{}, unlike(n, a.kind, b.kind)
		}
		isEqual, err := r.equal(a, b)
		return booleanOf(isEqual == wanted), err
	})
}

func (c *compiler) order(n *ast.BinaryNode) expression {
	left, right := c.sides(n, number|text)
	c.checkOrdered(n.Left)
	c.checkOrdered(n.Right)
	// What the other side must be says best what is wrong with one.
	wanted := left.kinds & right.kinds & (number | text)
	below, same, above := n.Operator[0] == '<', len(n.Operator) == 2, n.Operator[0] == '>'
	return operation(left, right, wanted, boolean, func(_ *run, a, b value) (value, error) {
		sign := a.number.Cmp(b.number)
		if a.kind != b.kind || a.kind == text && (isNumeral(a.text) || isNumeral(b.text)) {
			return value{}, unlike(n, a.kind, b.kind)
		}
		if a.kind == text {
			sign = strings.Compare(a.text, b.text)
		}
		return booleanOf(sign < 0 && below || sign == 0 && same || sign > 0 && above), nil
	})
}

// isNumeral reports text whose order would be the alphabet's, where "9" comes after "100".
func isNumeral(s string) bool {
	_, err := exact.Parse(s)
	return err == nil
}

func (c *compiler) checkOrdered(node ast.Node) {
	if s, isText := node.(*ast.StringNode); isText && isNumeral(s.Value) {
		c.fail(s, s.String()+" is text, whose order is the alphabet's", "write the number without quotes")
	}
	if name, isName := node.(*ast.IdentifierNode); isName && name.Value == "weekday" {
		c.fail(name, "weekdays have no order", `write weekday in ["Saturday", "Sunday"]`)
	}
}

func (c *compiler) membership(n *ast.BinaryNode) expression {
	if bounds, isRange := n.Right.(*ast.BinaryNode); isRange && bounds.Operator == ".." {
		return c.inRange(n.Left, bounds)
	}
	left, right := c.compile(n.Left), c.compile(n.Right)
	c.checkClock(n.Left, n.Right)
	if right.kinds&(list|object) == 0 {
		c.fail(n.Right, fmt.Sprintf("%s is %s, not a list", n.Right, right.kinds), "write contains to look in text")
	}
	return operation(left, right, anything, boolean, func(r *run, a, b value) (value, error) {
		if b.kind == object && a.kind == text {
			_, found, err := r.member(b, a.text)
			return booleanOf(found), err
		}
		if b.kind != list && b.kind != absent {
			return value{}, unlike(n, a.kind, b.kind)
		}
		var kinds kind
		for _, item := range b.items {
			kinds |= item.kind
			if isEqual, err := r.equal(a, item); isEqual || err != nil {
				return booleanOf(isEqual), err
			}
		}
		if kinds != 0 && !canCompare(a.kind, kinds) {
			return value{}, fmt.Errorf("%s is %s, and each of %s is %s", n.Left, a.kind, n.Right, kinds)
		}
		return booleanOf(false), nil
	})
}

// inRange holds for any number from one bound to the other, and not only for whole ones.
func (c *compiler) inRange(subject ast.Node, bounds *ast.BinaryNode) expression {
	c.checkClock(subject, bounds.Left)
	c.checkClock(subject, bounds.Right)
	low, isLowKnown := literalOf(bounds.Left)
	high, isHighKnown := literalOf(bounds.Right)
	if isLowKnown && isHighKnown && low.Cmp(high) > 0 {
		c.fail(bounds, bounds.String()+" is empty", fmt.Sprintf("write %s >= %s || %s <= %s", subject, low, subject, high))
	}
	operands := []expression{c.compileAs(bounds.Left, number), c.compileAs(subject, number), c.compileAs(bounds.Right, number)}
	return expression{kinds: boolean, eval: func(r *run) (value, error) {
		v, err := evalAll(r, operands, func(int) kind { return number })
		if err != nil {
			return value{}, err
		}
		return booleanOf(v[0].number.Cmp(v[1].number) <= 0 && v[1].number.Cmp(v[2].number) <= 0), nil
	}}
}

func literalOf(node ast.Node) (n exact.Number, isLiteral bool) {
	switch node := node.(type) {
	case *ast.ConstantNode:
		return node.Value.(literal).Number, true
	case *ast.UnaryNode:
		n, isLiteral = literalOf(node.Node)
		return n.Neg(), isLiteral && node.Operator == "-"
	}
	return n, false
}

func (c *compiler) textTest(n *ast.BinaryNode, test func(s, part string) bool) expression {
	left, right := c.compileAs(n.Left, text), c.compileAs(n.Right, text)
	return operation(left, right, text, boolean, func(r *run, a, b value) (value, error) {
		return booleanOf(r.testText(test, a, b.text)), nil
	})
}

// testText tries the tool's name in any case, with and without its server.
func (r *run) testText(test func(s, part string) bool, subject value, part string) bool {
	if !subject.isTool {
		return test(subject.text, part)
	}
	name, bare := r.request.Tool()
	part = strings.ToLower(part)
	return test(strings.ToLower(name), part) || test(strings.ToLower(bare), part)
}

func (c *compiler) matches(n *ast.BinaryNode) expression {
	left := c.compileAs(n.Left, text)
	source, isLiteral := n.Right.(*ast.StringNode)
	if !isLiteral {
		return c.fail(n.Right, "a pattern must be written out, in quotes", "")
	}
	if strings.Contains(source.Value, "\b") {
		return c.fail(source, `\b in quotes is a backspace`, "put the pattern in backticks")
	}
	pattern, err := regexp.Compile(source.Value)
	if err != nil {
		return c.fail(source, strings.Replace(err.Error(), "error parsing regexp", "the pattern is broken", 1), "")
	}
	if parsed, _ := syntax.Parse(source.Value, syntax.Perl); !canMatch(n.Left, parsed) {
		return c.fail(source, n.Left.String()+" never has a part of "+source.String()+" in it", "mind the letter case")
	}
	stepsPerByte := 2 + sizeOfPattern(source.Value)/16
	return operation(left, constant(textOf("")), text, boolean, func(r *run, a, _ value) (value, error) {
		if err := r.spend(len(a.text) * stepsPerByte); err != nil {
			return value{}, err
		}
		if !a.isTool {
			return booleanOf(pattern.MatchString(a.text)), nil
		}
		name, bare := r.request.Tool()
		return booleanOf(slices.ContainsFunc([]string{name, bare, strings.ToLower(name), strings.ToLower(bare)}, pattern.MatchString)), nil
	})
}

// sizeOfPattern counts the instructions of a valid pattern, each of which may run on each byte.
func sizeOfPattern(source string) int {
	parsed, _ := syntax.Parse(source, syntax.Perl)
	program, _ := syntax.Compile(parsed.Simplify())
	return len(program.Inst)
}

func (c *compiler) addition(n *ast.BinaryNode) expression {
	left, right := c.sides(n, number|text)
	kinds := left.kinds & right.kinds & (number | text)
	return operation(left, right, kinds, kinds, func(r *run, a, b value) (value, error) {
		if a.kind != b.kind {
			return value{}, unlike(n, a.kind, b.kind)
		}
		if a.kind == text {
			return textOf(a.text + b.text), r.spend(len(a.text) + len(b.text))
		}
		sum, err := a.number.Add(b.number)
		return numberOf(sum), err
	})
}

func (c *compiler) arithmetic(n *ast.BinaryNode, apply func(a, b exact.Number) (exact.Number, error)) expression {
	left, right := c.compileAs(n.Left, number), c.compileAs(n.Right, number)
	return operation(left, right, number, number, func(r *run, a, b value) (value, error) {
		r.steps += 4 * stepsPerItem
		result, err := apply(a.number, b.number)
		return numberOf(result), err
	})
}
