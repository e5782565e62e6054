package condition

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/exact"
)

// Counter is something that a condition counts or sums over a task's requests.
type Counter struct {
	// Entry is set for did, and Tool for calls and total.
	Entry, Tool string
	// Span is where that text stands in the expression.
	Span
	// keys are those by which calls are told apart, in order, and summed is the key of a total.
	keys   []string
	summed string
	// group is that of [CompileApart].
	group string
}

// A counter's name may end in one of these marks.
const (
	// unsureMark counts the requests that may or may not have done it. Of a total it has the
	// negative amounts, which must not make room: a call counts even if the tool refuses it.
	unsureMark = "?"
	// unreadMark counts the calls whose amount or keys could not be read.
	unreadMark = "!"
	// keyedMark counts the calls that had the keys, and keylessMark those that did not.
	keyedMark   = "+"
	keylessMark = "-"
)

// name is a digest, so that the history holds none of a call's values.
func (c *Counter) name(values []string) string {
	parts := slices.Concat([]string{c.group + c.Entry, strings.ToLower(c.Tool), c.summed}, c.keys, values)
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return base64.RawURLEncoding.EncodeToString(sum[:12])
}

// Count adds to counts what a request that meets the counter's entry or tool adds to its task.
func (c *Counter) Count(counts budget.Counts, input string, met Answer) {
	r := &run{}
	switch {
	case met == Maybe:
		counts[c.name(nil)+unsureMark] = "1"
	case c.summed != "":
		amount, found, err := r.atPath(objectOf(input), c.summed)
		if err == nil && found && amount.kind == text { // Many tools take money as text, to keep it exact.
			amount, err = asNumber(r, []value{amount})
		}
		switch {
		case err != nil || !found || amount.kind != number:
			counts[c.name(nil)+unreadMark] = "1"
		case amount.number.Cmp(exact.Number{}) < 0:
			counts[c.name(nil)+unsureMark] = amount.number.String()
		default:
			counts[c.name(nil)] = amount.number.String()
		}
	case c.keys == nil:
		counts[c.name(nil)] = "1"
	default:
		c.countByKeys(r, counts, input)
	}
}

func (c *Counter) countByKeys(r *run, counts budget.Counts, input string) {
	values := make([]string, len(c.keys))
	for i, key := range c.keys {
		v, found, err := r.atPath(objectOf(input), key)
		if err == nil && !found {
			counts[c.name(nil)+keylessMark] = "1"
			return
		}
		if err == nil {
			values[i], err = r.canonical(v)
		}
		if err != nil {
			counts[c.name(nil)+unreadMark] = "1"
			return
		}
	}
	counts[c.name(values)] = "1"
	counts[c.name(nil)+keyedMark] = "1"
}

// atPath follows keys and places in lists with dots between them, unless one key is spelt so.
func (r *run) atPath(of value, path string) (v value, found bool, err error) {
	if of.kind == object {
		v, found, err = r.member(of, path)
	}
	if found || err != nil {
		return v, found, err
	}
	key, rest, isNested := strings.Cut(path, ".")
	index, notNumber := strconv.Atoi(key)
	switch {
	case of.kind == list && notNumber == nil && index >= 0 && index < len(of.items):
		v, found = of.items[index], true
	case of.kind == object && isNested:
		v, found, err = r.member(of, key)
	}
	if !found || !isNested {
		return v, found, err
	}
	return r.atPath(v, rest)
}

var factFunctions = []string{"does", "did", "calls", "total"}

// fact compiles a function that asks about the request or its task. What it asks
// about is written out, as that must be known when an earlier request is admitted.
func (c *compiler) fact(node ast.Node, name string, arguments []ast.Node) expression {
	usage := map[string]string{
		"does": `write does("git push")`, "did": `write did("go test")`,
		"calls": `write calls("refund"), or calls("refund", {id: input.id})`, "total": `write total("refund", "amount")`,
	}[name]
	subject, isText := textAt(arguments, 0)
	summed, isKey := textAt(arguments, 1)
	switch {
	case !isText:
	case name == "does" && len(arguments) == 1:
		c.condition.Entries = append(c.condition.Entries, Entry{subject, spanOf(arguments[0])})
		return does(subject)
	case name == "did" && len(arguments) == 1:
		c.condition.Entries = append(c.condition.Entries, Entry{subject, spanOf(arguments[0])})
		return c.counter(node, Counter{Entry: subject, Span: spanOf(arguments[0])}, nil)
	case name == "total" && len(arguments) == 2 && isKey:
		if key, hasPrefix := strings.CutPrefix(summed, "input."); hasPrefix {
			return c.fail(arguments[1], "a total takes the key alone", fmt.Sprintf("write %q", key))
		}
		return c.counter(node, Counter{Tool: subject, Span: spanOf(arguments[0]), summed: summed}, nil)
	case name == "calls" && len(arguments) == 1:
		return c.counter(node, Counter{Tool: subject, Span: spanOf(arguments[0])}, nil)
	case name == "calls" && len(arguments) == 2:
		if keys, values := c.pairs(arguments[1]); keys != nil {
			return c.counter(node, Counter{Tool: subject, Span: spanOf(arguments[0]), keys: keys}, values)
		}
	}
	return c.fail(node, name+" has the wrong arguments", usage)
}

func textAt(arguments []ast.Node, index int) (string, bool) {
	if index >= len(arguments) {
		return "", false
	}
	s, isText := arguments[index].(*ast.StringNode)
	if !isText {
		return "", false
	}
	return strings.TrimSpace(s.Value), strings.TrimSpace(s.Value) != ""
}

// pairs reads {KEY: VALUE} in the order of its keys. It returns nil for anything else.
func (c *compiler) pairs(node ast.Node) (keys []string, values []expression) {
	written, isMap := node.(*ast.MapNode)
	if !isMap {
		return nil, nil
	}
	for _, item := range written.Pairs {
		pair := item.(*ast.PairNode)
		key, isText := pair.Key.(*ast.StringNode)
		if !isText {
			return nil, nil
		}
		c.checkPair(key, pair.Value)
		at, _ := slices.BinarySearch(keys, key.Value)
		keys = slices.Insert(keys, at, key.Value)
		values = slices.Insert(values, at, c.compile(pair.Value))
	}
	return keys, values
}

func (c *compiler) checkPair(key *ast.StringNode, wanted ast.Node) {
	if bare, hasPrefix := strings.CutPrefix(key.Value, "input."); hasPrefix {
		c.fail(key, "the key stands alone", "write "+bare)
	}
	c.checkQuotedName(wanted)
	if call, isCall := wanted.(*ast.BuiltinNode); isCall && slices.Contains([]string{"lower", "upper", "trim"}, call.Name) {
		c.fail(call, "earlier calls are counted by their values as they were sent, which this would miss", "leave out "+call.Name)
	}
}

func does(entry string) expression {
	return expression{kinds: boolean, eval: func(r *run) (value, error) {
		answer := r.request.Does(entry)
		return booleanOf(answer == Yes || answer == Maybe && r.assumes(entry)), nil
	}}
}

func (c *compiler) counter(node ast.Node, counter Counter, values []expression) expression {
	counter.group = c.group
	c.condition.Counters = append(c.condition.Counters, counter)
	if values != nil {
		c.condition.Tools = append(c.condition.Tools, counter.Tool)
	}
	name := counter.name(nil)
	unread, unsure := name+unreadMark, name+unsureMark
	return expression{kinds: number, eval: func(r *run) (value, error) {
		history, err := r.request.History()
		switch {
		case err != nil:
			return value{}, err
		case history.Full: // Even a count that is there may have lost one of its marks.
			return value{}, errHistoryFull
		case has(history, unread):
			return value{}, fmt.Errorf("an earlier call lacked what %s needs, or had it in another form", node)
		case values != nil:
			return r.countByKeys(history, &counter, name, values)
		}
		return r.count(history, name, unsure)
	}}
}

var errHistoryFull = errors.New("the task's history is full; start a new task")

func has(history budget.History, name string) bool {
	return history.Counts[name] != "" || history.Held[name] != ""
}

// countByKeys does not let a misspelt key count zero for ever.
func (r *run) countByKeys(history budget.History, c *Counter, plainName string, values []expression) (value, error) {
	wanted, err := evalAll(r, values, func(int) kind { return anything })
	if err != nil {
		return value{}, err
	}
	if slices.ContainsFunc(wanted, func(v value) bool { return v.kind == absent }) {
		return r.count(history, plainName+keylessMark, "")
	}
	isOwnTool := r.request.IsTool(c.Tool)
	if isOwnTool {
		if err := r.checkOwnKeys(c, wanted); err != nil {
			return value{}, err
		}
	}
	spellings, err := r.canonicalItems(wanted)
	if err != nil {
		return value{}, err
	}
	// If no call has had the keys yet, any of the others may be the one that is meant.
	unsure := plainName + keylessMark
	if isOwnTool || has(history, plainName+keyedMark) {
		unsure = ""
	}
	return r.count(history, c.name(spellings), unsure)
}

// checkOwnKeys holds a call that will itself be counted to the keys that it is counted by.
func (r *run) checkOwnKeys(c *Counter, wanted []value) error {
	for i, key := range c.keys {
		own, found, err := r.atPath(objectOf(r.request.Input()), key)
		switch {
		case err != nil:
			return err
		case !found:
			return fmt.Errorf("calls of %s are counted by %q, and this one has no such key", c.Tool, key)
		case (own.kind|wanted[i].kind)&(list|object) != 0 && own.kind != wanted[i].kind:
			return fmt.Errorf("this call's %q is %s, and it is compared with %s", key, own.kind, wanted[i].kind)
		}
	}
	return nil
}

// count takes in, if that is the guess, the requests that only may have counted.
func (r *run) count(history budget.History, name, unsure string) (value, error) {
	terms := []string{history.Counts[name]}
	if history.Held[name] != "" && r.assumes(name) {
		terms = append(terms, history.Held[name])
	}
	if has(history, unsure) && r.assumes(unsure) {
		terms = append(terms, history.Counts[unsure], history.Held[unsure])
	}
	var sum exact.Number
	for _, term := range terms {
		if term == "" {
			continue
		}
		n, err := exact.Parse(term)
		if err == nil {
			sum, err = sum.Add(n)
		}
		if err != nil {
			return value{}, err
		}
	}
	return numberOf(sum), nil
}
