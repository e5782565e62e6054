package stream

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/exact"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/runtime"
)

// members are those of an object that have not been read yet. It keeps the first fault.
type members struct {
	left strictjson.Members
	err  error
}

func membersOf(object gjson.Result) *members { return &members{left: strictjson.MembersOf(object)} }

func (m *members) has(key string) bool { return m.left.Get(key).Type != gjson.Null }

// take returns a member of some type. One that is absent or null has the type Null.
func (m *members) take(key string, wanted gjson.Type, name string) gjson.Result {
	value := m.left.Get(key)
	m.left = slices.DeleteFunc(m.left, func(member strictjson.Member) bool { return member.Key == key })
	if value.Type != gjson.Null && (value.Type != wanted || value.IsArray()) {
		m.fail(fmt.Errorf("the line's %q must be %s", key, name))
		return gjson.Result{}
	}
	return value
}

func (m *members) fail(err error) { m.err = cmp.Or(m.err, err) }

// fault also refuses the keys that were not read, as one may be a slip for a key that counts.
func (m *members) fault(holder string) error {
	if len(m.left) > 0 {
		m.fail(fmt.Errorf("%s has no key %s", holder, safe.Quote(m.left[0].Key)))
	}
	return m.err
}

func (m *members) text(key string) string { return m.take(key, gjson.String, "a string").Str }

func (m *members) cost() *budget.Amount {
	value := m.take("cost", gjson.Number, "a number")
	if value.Type == gjson.Null {
		return nil
	}
	cost, err := budget.Parse(value.Raw)
	if err != nil {
		m.fail(fmt.Errorf("the line's cost is an %w", err))
	}
	return &cost
}

func (m *members) usage() *runtime.Usage {
	value := m.take("usage", gjson.JSON, "an object")
	if value.Type == gjson.Null {
		return nil
	}
	usage, err := usageOf(value)
	m.fail(err)
	return usage
}

// ParseUsage reads the JSON object that a line has under "usage".
func ParseUsage(text string) (*runtime.Usage, error) {
	object, err := strictjson.Object(text)
	if err != nil {
		return nil, err
	}
	return usageOf(object)
}

func usageOf(object gjson.Result) (*runtime.Usage, error) {
	m := membersOf(object)
	usage := &runtime.Usage{
		Model: m.text("model"), Input: m.count("input"), Output: m.count("output"), CacheRead: m.count("cache_read"), CacheWrite: m.count("cache_write"),
	}
	return usage, m.fault("a usage, which has model, input, output, cache_read and cache_write,")
}

func (m *members) count(key string) int64 {
	const most = 1e15
	isNull := m.left.Get(key).Exists() && !m.has(key)
	if isNull && !strings.HasPrefix(key, "cache_") { // A provider that did not count them has not said that there were none.
		m.fail(fmt.Errorf("the line's %q is null, so the cost is not known", key))
	}
	value := m.take(key, gjson.Number, "a count of tokens")
	if value.Type == gjson.Null {
		return 0
	}
	n, err := exact.Parse(value.Raw)
	if err != nil || n.Cmp(n.Trunc()) != 0 || n.Cmp(exact.Number{}) < 0 || n.Cmp(exact.Int(most)) > 0 {
		m.fail(fmt.Errorf("the line's %q must be a whole number from 0 to 10^15", key))
	}
	return value.Int()
}

// request reads all the members that are left as one.
func (m *members) request() (runtime.Request, error) {
	parts := make([]string, len(m.left))
	for i, member := range m.left {
		parts[i] = strictjson.Quote(member.Key) + ":" + member.Value.Raw
	}
	var req runtime.Request
	err := req.UnmarshalJSON([]byte("{" + strings.Join(parts, ",") + "}"))
	return req, cmp.Or(m.err, err)
}
