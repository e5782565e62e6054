package condition

import (
	"github.com/expr-lang/expr/ast"
)

// fold is a function that runs a predicate over the items of a list.
type fold struct {
	// each is what the predicate must give.
	each  kind
	start value
	// add takes in one item and the predicate's answer, and says whether the result is settled.
	add func(result, item, answer value) (next value, settled bool, err error)
	// end, if set, makes the function's value of the result.
	end    func(result value) value
	result kind
}

var folds = map[string]fold{
	"any":    {each: boolean, start: booleanOf(false), add: until(true, true), result: boolean},
	"all":    {each: boolean, start: booleanOf(true), add: until(false, false), result: boolean},
	"none":   {each: boolean, start: booleanOf(true), add: until(true, false), result: boolean},
	"one":    {each: boolean, start: intOf(0), add: addCount, end: isOne, result: boolean},
	"count":  {each: boolean, start: intOf(0), add: addCount, result: number},
	"sum":    {each: number, start: intOf(0), add: addNumber, result: number},
	"filter": {each: boolean, start: listOf(nil), add: addIfTrue, result: list},
	"map":    {each: anything, start: listOf(nil), add: addAnswer, result: list},
}

// until settles on an outcome at the first item with some answer.
func until(wanted, outcome bool) func(result, item, answer value) (value, bool, error) {
	return func(result, _, answer value) (value, bool, error) {
		if answer.truth == wanted {
			return booleanOf(outcome), true, nil
		}
		return result, false, nil
	}
}

func addCount(result, item, answer value) (value, bool, error) {
	if !answer.truth {
		return result, false, nil
	}
	return addNumber(result, item, intOf(1))
}

func isOne(result value) value { return booleanOf(result.number.Cmp(intOf(1).number) == 0) }

func addNumber(result, _, answer value) (value, bool, error) {
	sum, err := result.number.Add(answer.number)
	return numberOf(sum), false, err
}

func addIfTrue(result, item, answer value) (value, bool, error) {
	if answer.truth {
		result.items = append(result.items, item)
	}
	return result, false, nil
}

func addAnswer(result, _, answer value) (value, bool, error) {
	return listOf(append(result.items, answer)), false, nil
}

func (c *compiler) overItems(node ast.Node, f fold, arguments []ast.Node) expression {
	items := c.compileAs(arguments[0], list)
	var body ast.Node = &ast.PointerNode{}
	if len(arguments) > 1 {
		predicate, isPredicate := arguments[1].(*ast.PredicateNode)
		if !isPredicate {
			return c.fail(node, "its second argument must be about #, the item", "")
		}
		body = predicate.Node
	}
	before := c.nodes
	predicate := c.compileAs(body, f.each)
	steps := stepsPerItem + (c.nodes-before)*stepsPerNode
	return expression{kinds: f.result, eval: func(r *run) (value, error) {
		of, err := items.as(r, list)
		if err != nil {
			return value{}, err
		}
		item, index := r.item, r.index
		result, err := f.over(r, of.items, predicate, steps)
		r.item, r.index = item, index
		if f.end != nil {
			result = f.end(result)
		}
		return result, err
	}}
}

func (f fold) over(r *run, items []value, predicate expression, steps int) (value, error) {
	result := f.start
	for i, item := range items {
		if err := r.spend(steps + result.number.Size()); err != nil {
			return value{}, err
		}
		r.item, r.index = item, i
		answer, err := predicate.as(r, f.each)
		if err != nil {
			return value{}, err
		}
		var settled bool
		result, settled, err = f.add(result, item, answer)
		if settled || err != nil {
			return result, err
		}
	}
	return result, nil
}
