package condition

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/employee/employee/internal/base/exact"
)

var names = []string{"tool", "input", "cost", "context", "weekday", "hour"}

func (c *compiler) name(n *ast.IdentifierNode) expression {
	for slot, v := range slices.Backward(c.variables) {
		if v.name == n.Value {
			return expression{kinds: v.kinds, eval: func(r *run) (value, error) { return r.variables[slot], nil }}
		}
	}
	switch n.Value {
	case "tool":
		c.readsTool = true
		return expression{kinds: text, eval: toolName}
	case "input":
		c.condition.ReadsInput = true
		return expression{kinds: object, eval: func(r *run) (value, error) { return objectOf(r.request.Input()), nil }}
	case "context":
		c.condition.ReadsContext = true
		return expression{kinds: object, eval: func(r *run) (value, error) { return objectOf(r.request.Context()), nil }}
	case "cost":
		c.condition.ReadsCost = true
		return expression{kinds: number, eval: cost}
	case "weekday":
		c.condition.ReadsClock = true
		return expression{kinds: text, eval: func(r *run) (value, error) { return textOf(r.request.Now().Weekday().String()), nil }}
	case "hour":
		c.condition.ReadsClock = true
		return expression{kinds: number, eval: func(r *run) (value, error) { return intOf(r.request.Now().Hour()), nil }}
	case "null", "None", "undefined":
		return c.fail(n, n.Value+" is not a known name", "write nil")
	}
	hint := nearest(n.Value, slices.Concat(names, []string{"true", "false"}))
	if !strings.HasSuffix(hint, "?") {
		hint = fmt.Sprintf("write input.%s for a key of the tool's input, or %q for text", n.Value, n.Value)
	}
	return c.fail(n, n.Value+" is not a known name", hint)
}

func objectOf(json string) value {
	return value{kind: object, text: cmp.Or(strings.TrimSpace(json), "{}")}
}

func toolName(r *run) (value, error) {
	name, _ := r.request.Tool()
	return value{kind: text, text: name, isTool: true}, nil
}

func cost(r *run) (value, error) {
	if r.request.Cost().IsZero() {
		return intOf(0), nil
	}
	n, err := exact.Parse(r.request.Cost().String())
	return numberOf(n), err
}

func (c *compiler) pointer(n *ast.PointerNode) expression {
	switch n.Name {
	case "":
		return expression{kinds: anything &^ absent, eval: func(r *run) (value, error) { return r.item, nil }}
	case "index":
		return expression{kinds: number, eval: func(r *run) (value, error) { return intOf(r.index), nil }}
	}
	return c.fail(n, n.String()+" is not a known name", "write # for the item, or #index")
}

func (c *compiler) member(n *ast.MemberNode) expression {
	holder, key := c.compileAs(n.Node, object|list), c.compileAs(n.Property, text|number)
	kinds := anything &^ absent
	// As in expr, a ?. that finds nothing ends the chain after it.
	inOptionalChain := n.Optional || holder.kinds&absent != 0 && isMember(n.Node)
	if inOptionalChain {
		kinds = anything &^ null
	}
	return expression{kinds: kinds, eval: func(r *run) (value, error) {
		of, err := holder.eval(r)
		switch {
		case err != nil:
			return value{}, err
		case inOptionalChain && of.kind&(null|absent) != 0:
			return value{kind: absent}, nil
		case of.kind&(object|list) == 0:
			return value{}, fmt.Errorf("%s is %s, not an object or a list", n.Node, of.kind)
		}
		v, found, err := r.lookUp(of, key)
		switch {
		case err != nil:
			return value{}, err
		case n.Optional && (!found || v.kind == null):
			return value{kind: absent}, nil
		case !found:
			return value{}, errors.New(n.String() + " is missing")
		}
		return v, nil
	}}
}

func isMember(node ast.Node) bool {
	_, is := node.(*ast.MemberNode)
	return is
}

// lookUp takes an object's member or a list's item. A negative place counts from the end.
func (r *run) lookUp(of value, key expression) (v value, found bool, err error) {
	if of.kind == object {
		name, err := key.as(r, text)
		if err != nil {
			return value{}, false, err
		}
		return r.member(of, name.text)
	}
	place, err := key.as(r, number)
	if err != nil {
		return value{}, false, err
	}
	index, isWhole := place.number.Whole()
	if index < 0 {
		index += len(of.items)
	}
	if !isWhole || index < 0 || index >= len(of.items) {
		return value{}, false, nil
	}
	return of.items[index], true, nil
}

var weekdays = []string{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"}

// checkClock refuses a comparison of the clock with a value that it never has.
func (c *compiler) checkClock(subject, other ast.Node) {
	name, isName := subject.(*ast.IdentifierNode)
	if !isName || slices.ContainsFunc(c.variables, func(v variable) bool { return v.name == name.Value }) {
		return
	}
	switch n := other.(type) {
	case *ast.ArrayNode:
		for _, item := range n.Nodes {
			c.checkClock(subject, item)
		}
	case *ast.StringNode:
		if name.Value == "weekday" && !slices.Contains(weekdays, n.Value) {
			c.fail(n, n.String()+" is no weekday", nearest(n.Value, weekdays))
		}
		if name.Value == "hour" {
			c.fail(n, "hour is a number, not text", "write 9 for nine o'clock")
		}
	case *ast.ConstantNode:
		hour, isWhole := n.Value.(literal).Whole()
		if name.Value == "hour" && (!isWhole || hour > 24) {
			c.fail(n, n.String()+" is no hour", "hour is a whole number from 0 to 23")
		}
		if name.Value == "weekday" {
			c.fail(n, "weekday is a name, not a number", `write "Saturday"`)
		}
	}
}
