package condition

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/employee/employee/internal/base/exact"
)

// MaxLength is the length of the longest expression, in bytes.
const MaxLength = 4096

// Error is a fault in an expression.
type Error struct {
	Span
	Message, Hint string
}

func (e *Error) Error() string { return e.Message }

// Compile returns an [*Error] for an expression that could never give true or false.
func Compile(source string) (*Condition, error) { return CompileApart(source, "") }

// CompileApart is [Compile] for a condition that shares its counts only with those of the same group.
func CompileApart(source, group string) (*Condition, error) {
	if len(source) > MaxLength {
		return nil, &Error{Message: "it is longer than 4,096 bytes, the limit for a condition"}
	}
	tree, err := parser.Parse(source)
	if err != nil {
		return nil, syntaxError(source, err)
	}
	c := &compiler{source: []rune(source), condition: &Condition{}, group: group}
	ast.Walk(&tree.Node, c)
	c.condition.tree = tree.Node
	c.condition.root = c.compileAs(tree.Node, boolean)
	if constant, isConstant := tree.Node.(*ast.BoolNode); isConstant && !constant.Value {
		c.fail(constant, "it never holds", "to pause a gate, write effect: watch")
	}
	if c.err != nil {
		return nil, c.err
	}
	if c.readsTool {
		c.condition.Tools = append(c.condition.Tools, c.texts...)
	}
	return c.condition, nil
}

func syntaxError(source string, err error) *Error {
	located, isLocated := errors.AsType[*file.Error](err)
	if !isLocated {
		return &Error{Message: err.Error()}
	}
	end := utf8.RuneCountInString(source)
	fault := &Error{Span: Span{min(located.From, end), min(located.To, end)}, Message: located.Message}
	switch {
	case strings.ContainsAny(source, "“”‘’"):
		fault.Hint = `write straight quotes: "text"`
	case strings.Contains(located.Message, `Operator("=")`):
		fault.Hint = "write == to compare"
	case strings.Contains(located.Message, "EOF"):
		fault.Message = "it ends too soon"
		fault.Hint = "if it has a # or a comma, put all of it in single quotes"
	}
	return fault
}

// compiler keeps the first fault, and goes on with a harmless expression in its place.
type compiler struct {
	group     string
	source    []rune
	condition *Condition
	err       *Error
	// variables are those of let, from the outermost.
	variables []variable
	// texts are the expression's literals, any of which may be compared with the tool.
	texts     []string
	readsTool bool
	// nodes counts those compiled so far.
	nodes int
}

type variable struct {
	name  string
	kinds kind
}

// literal is a number with all the digits that were typed.
type literal struct{ exact.Number }

// MarshalJSON is how expr prints a constant.
func (l literal) MarshalJSON() ([]byte, error) { return []byte(l.String()), nil }

// Visit notes the texts, and puts exact numbers in place of the parser's floats.
func (c *compiler) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.StringNode:
		c.texts = append(c.texts, n.Value)
	case *ast.IntegerNode:
		ast.Patch(node, &ast.ConstantNode{Value: literal{exact.Int(int64(n.Value))}})
	case *ast.FloatNode:
		typed := string(c.source[n.Location().From:n.Location().To])
		exactly, err := exact.Parse(strings.ReplaceAll(typed, "_", ""))
		if err != nil {
			c.fail(n, err.Error(), "")
		}
		ast.Patch(node, &ast.ConstantNode{Value: literal{exactly}})
	}
}

func spanOf(node ast.Node) Span { return Span{node.Location().From, node.Location().To} }

func (c *compiler) fail(node ast.Node, message, hint string) expression {
	if c.err == nil {
		c.err = &Error{spanOf(node), message, hint}
	}
	return expression{kinds: anything}
}

func constant(v value) expression {
	return expression{kinds: v.kind, eval: func(*run) (value, error) { return v, nil }}
}

func (c *compiler) compile(node ast.Node) expression {
	c.nodes++
	e := c.compileNode(node)
	e.node = node
	return e
}

func (c *compiler) compileAs(node ast.Node, wanted kind) expression {
	e := c.compile(node)
	if e.kinds&wanted == 0 {
		c.fail(node, fmt.Sprintf("%s is %s, not %s", node, e.kinds, wanted), "")
	}
	return e
}

func (c *compiler) compileNode(node ast.Node) expression {
	switch n := node.(type) {
	case *ast.NilNode:
		return constant(value{kind: absent})
	case *ast.BoolNode:
		return constant(booleanOf(n.Value))
	case *ast.StringNode:
		return constant(textOf(n.Value))
	case *ast.ConstantNode:
		return constant(numberOf(n.Value.(literal).Number))
	case *ast.IdentifierNode:
		return c.name(n)
	case *ast.PointerNode:
		return c.pointer(n)
	case *ast.ChainNode:
		return c.compile(n.Node)
	case *ast.MemberNode:
		return c.member(n)
	case *ast.ArrayNode:
		return c.array(n)
	case *ast.UnaryNode:
		return c.unary(n)
	case *ast.BinaryNode:
		compiled := c.binary(n)
		c.checkCanHold(n)
		return compiled
	case *ast.ConditionalNode:
		return c.conditional(n)
	case *ast.VariableDeclaratorNode:
		return c.let(n)
	case *ast.BuiltinNode:
		return c.call(n, n.Name, n.Arguments)
	case *ast.CallNode:
		if callee, isName := n.Callee.(*ast.IdentifierNode); isName {
			return c.call(n, callee.Value, n.Arguments)
		}
		return c.fail(n, "a value has no methods", `write lower(x), len(x) or x startsWith "a"`)
	}
	return c.fail(node, node.String()+" is not part of the language of conditions", "see docs/conditions.md")
}

func (c *compiler) array(n *ast.ArrayNode) expression {
	elements := make([]expression, len(n.Nodes))
	for i, node := range n.Nodes {
		elements[i] = c.compile(node)
	}
	eval := func(r *run) (value, error) {
		items, err := evalAll(r, elements, func(int) kind { return anything })
		return listOf(items), err
	}
	if c.err == nil && !slices.ContainsFunc(n.Nodes, func(node ast.Node) bool { return !isLiteral(node) }) {
		v, _ := eval(&run{}) // Literals cannot fail.
		return constant(v)
	}
	return expression{kinds: list, eval: eval}
}

func isLiteral(node ast.Node) bool {
	switch node.(type) {
	case *ast.StringNode, *ast.ConstantNode, *ast.BoolNode:
		return true
	}
	return false
}

func evalAll(r *run, expressions []expression, wanted func(int) kind) ([]value, error) {
	values := make([]value, len(expressions))
	for i, e := range expressions {
		var err error
		values[i], err = e.as(r, wanted(i))
		if err != nil {
			return nil, err
		}
	}
	return values, r.spend(len(values) * stepsPerItem)
}

func (c *compiler) conditional(n *ast.ConditionalNode) expression {
	if n.Cond == n.Exp1 {
		return c.fail(n, "?: is not part of the language of conditions", "write ??")
	}
	test, then, otherwise := c.compileAs(n.Cond, boolean), c.compile(n.Exp1), c.compile(n.Exp2)
	return expression{kinds: then.kinds | otherwise.kinds, eval: func(r *run) (value, error) {
		holds, err := test.boolean(r)
		switch {
		case err != nil:
			return value{}, err
		case holds:
			return then.eval(r)
		}
		return otherwise.eval(r)
	}}
}

func (c *compiler) let(n *ast.VariableDeclaratorNode) expression {
	bound, slot := c.compile(n.Value), len(c.variables)
	c.variables = append(c.variables, variable{n.Name, bound.kinds})
	body := c.compile(n.Expr)
	c.variables = c.variables[:slot]
	return expression{kinds: body.kinds, eval: func(r *run) (value, error) {
		v, err := bound.eval(r)
		if err != nil {
			return value{}, err
		}
		r.variables = append(r.variables[:slot], v)
		return body.eval(r)
	}}
}

// nearest returns a hint that names the choice which a word is a slip for, or else all of them.
func nearest(word string, choices []string) string {
	for _, choice := range choices {
		lower, lowerChoice := strings.ToLower(word), strings.ToLower(choice)
		isShortFor := len(word) >= 3 && strings.HasPrefix(lowerChoice, lower)
		if isShortFor || levenshtein.ComputeDistance(lower, lowerChoice) <= min(2, len(word)/2) {
			return "did you mean " + choice + "?"
		}
	}
	return "there are " + strings.Join(choices, ", ")
}
