package condition

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/internal/base/effort"
)

// request is a refund on a Saturday morning, which surely pushes and may deploy.
type request struct {
	input   string
	history budget.History
}

func (*request) Tool() (name, bare string) { return "mcp__desk__refund", "refund" }
func (*request) IsTool(name string) bool {
	return strings.EqualFold(name, "refund") || strings.EqualFold(name, "mcp__desk__refund")
}
func (r *request) Input() string                    { return r.input }
func (*request) Context() string                    { return `{"status":"flown","ordered":"2026-12-01"}` }
func (*request) Cost() budget.Amount                { return budget.MustParse("0.25") }
func (*request) Now() time.Time                     { return time.Date(2027, 1, 9, 9, 30, 0, 0, time.UTC) }
func (r *request) History() (budget.History, error) { return r.history, nil }
func (*request) Does(entry string) Answer {
	return map[string]Answer{"push": Yes, "deploy": Maybe}[entry]
}

const input = `{"amount":100.10,"big":100.100000000000000001,"text":"5","note":null,"force":true,"Mixed":1,"a.b":2,"huge":1e999,
	"to":["a@acme.test","b@other.test"],"items":[{"price":0.1,"n":1},{"price":0.2,"n":2}],"order":{"id":7}}`

func holds(t *testing.T, source string, r *request) (bool, error) {
	t.Helper()
	c, err := Compile(source)
	require.NoError(t, err, source)
	return c.Holds(r, &effort.Meter{})
}

func TestWhatHolds(t *testing.T) {
	for _, source := range []string{
		`input.amount == 100.1`, `input.big > 100.10`, `input.big == 100.100000000000000001`, `0.1 + 0.2 == 0.3`, `1 / 3 * 3 == 1`,
		`sum(input.items, .price * .n) == 0.5`, `sum([1, 2]) == 3`, `-7 % 3 == -1`, `1_000.5 > 1e3`, `100 < input.amount < 101`,
		`input.force`, `input.note == nil`, `input?.cc == nil`, `input?.cc != "a"`, `(input?.note ?? 3) == 3`, `input?.cc.x == nil`,
		`input["a.b"] == 2`, `input.to[-1] == last(input.to)`, `first(input.to) startsWith "a@"`, `input.to?.[5] == nil`,
		`"amount" in input`, `"cc" not in input`, `"a" not in input?.cc`, `input.order.id in [6, 7]`, `input.amount in 100..101`,
		`any(input.to, !(# endsWith "@acme.test"))`, `all(input.items, .n > #index)`, `none(input.to, # == "")`, `one(input.items, .n == 2)`,
		`count(input.to, # contains "@") == 2`, `map(filter(input.items, .n > 1), .n) == [2]`, `any(input.items, any(input.to, # != "") && .n == 2)`,
		`len(input.to) == 2 && len("é") == 1 && len(input.order) == 1`, `len(uniq(concat(input.to, input.to))) == 2`,
		`upper(trim(" a ")) + lower("B") == "Ab"`, `split(input.to[0], "@")[1] == "acme.test"`, `trimSuffix(trimPrefix("abc", "a"), "c") == "b"`,
		`hasPrefix("ab", "a") and hasSuffix("ab", "b")`, "input.to[0] matches `^\\w+@`", `float(input.text) == 5 && int(-5.9) == -5 && string(1.50) == "1.5"`,
		`[floor(-1.5), ceil(1.1), round(2.5), round(-2.4), abs(-3)] == [-2, 2, 3, -2, 3]`, `max(1, [5, 2]) == 5 && min(4, 3) == 3`,
		`keys(input.order) == ["id"] && values(input.order) == [7]`, `let a = input.amount; let b = a * 2; b > a`, `input.force ? true : input.cc`,
		`tool == "refund"`, `tool == "mcp__desk__Refund"`, `tool in ["refund"]`, `tool startsWith "ref"`, `tool matches "^refund$"`, `tool != "cancel"`,
		`lower(tool) == "refund"`, "lower(tool) matches `(?i)^REF\\S+`", `input.text != "input.json"`, `input.text != "input.jsonl"`, `input.text != "context.test.ts"`, `now() >= date("2020-01-02") && now() < date("2999-01-01")`, `date("2027-01-04 10:00:00+01:00") == date("2027-01-04T09:00:00+0000")`, `hasPrefix(tool, "Ref")`,
		`cost == 0.25`, `context.status == "flown"`, `weekday in ["Saturday", "Sunday"]`, `hour in 9..17`, `"2027-01-09" > context.ordered`,
		`now() - date(context.ordered) > duration("720h")`, `does("push") && !does("test")`, `does("deploy") || does("push")`, `hour < 24 && hour >= 9 && hour <= 9`, `calls("a") - 1 < 0`, `calls("refund") == 0`,
	} {
		got, err := holds(t, source, &request{input: input})
		assert.True(t, got && err == nil, "%s: %v", source, err)
		got, err = holds(t, "!("+source+")", &request{input: input})
		assert.True(t, !got && err == nil, "not %s: %v", source, err)
	}
}

func TestWhatCannotTell(t *testing.T) {
	for source, why := range map[string]string{
		`input.enviroment == "prod"`:   "input.enviroment is missing",
		`context.tier != "gold"`:       "context.tier is missing",
		`input.to[2] == "a"`:           "input.to[2] is missing",
		`input?.order.number == 1`:     "is missing",
		`input.text > 4`:               "input.text is text, not a number",
		`input.text > input.text`:      "input.text is text",
		`input.text == 5`:              "input.text is text, and 5 is a number",
		`input.text in [5]`:            "each of [5] is a number",
		`input.note == "a"`:            "input.note is null",
		`input?.cc > 1`:                "input?.cc is nil, not a number",
		`input?.mixed == 1`:            `the key "mixed" is spelt "Mixed"`,
		`input.amount`:                 "input.amount is a number, not true or false",
		`any(input.text, # == "5")`:    "input.text is text, not a list",
		`"5" in input.text`:            "input.text is text",
		`input.to contains "a"`:        "input.to is a list, not text",
		`input.amount / 0 > 1`:         "divides by zero",
		`input.huge > 1`:               "more than 400 digits",
		`float(input.to[0]) > 1`:       "it is not a number",
		`max([]) > 1`:                  "the list is empty",
		`date(context.status) < now()`: "not a date",
		`does("deploy")`:               ErrUnsure.Error(),
	} {
		_, err := holds(t, source, &request{input: input})
		assert.ErrorContains(t, err, why, source)
	}
}

func TestFaultsAreFoundWhereTheyStand(t *testing.T) {
	for marked, hint := range map[string]string{
		`«inptu».amount > 5`:                         "did you mean input?",
		`"é" != "" && «amount» > 5`:                  "input.amount",
		`input.a «=» 5`:                              "==",
		`input.a == «“»a”`:                           "straight quotes",
		`input.a «+» 1`:                              "not true or false",
		`input.a == 1 || «2»`:                        "not true or false",
		`cost «==» "5"`:                              "cost is a number",
		`input.a > «"100"»`:                          "without quotes",
		`weekday in ["Friday", «"sat"»]`:             "did you mean Saturday?",
		`«weekday» > "Friday"`:                       "no order",
		`hour > «900»`:                               "from 0 to 23",
		`hour in 22«..»6`:                            "hour >= 22 || hour <= 6",
		`input.a == «null»`:                          "nil",
		`(input.«a» ?? 0) > 1`:                       "?.",
		`«call»("refund") > 1`:                       "did you mean calls?",
		`«calls»(tool) > 1`:                          `calls("refund")`,
		`«total»("refund") > 1`:                      `total("refund", "amount")`,
		`total("a", «"input.amount"») > 1`:           `"amount"`,
		`«did»("go test")`:                           "not true or false",
		`input.a matches «"("»`:                      "broken",
		`input.a matches «"\bx"»`:                    "backticks",
		`input.a.«lower»() == "a"`:                   "lower(x)",
		`«len»(1, 2) > 1`:                            "takes 1 argument",
		`now() > duration(«"30d"»)`:                  "no unit for days",
		`hour >= 22 «&&» hour < 6`:                   "should && be ||?",
		`hour «>» 23`:                                "never",
		`calls("a") «<» 0`:                           "never",
		`1 «>» 2`:                                    "never",
		`input.a == "x" «&&» input.a == "y"`:         "never",
		`input.a > 5 && does("x") «&&» 5 >= input.a`: "never",
		`lower(input.a) in ["a", «"PROD"»]`:          "letter case",
		`lower(input.a) matches «"^(x|Fraud)"»`:      "letter case",
		`input.a == «"context.customer"»`:            "remove the quotes",
		`calls("a", {id: «"input.id"»}) > 0`:         "remove the quotes",
		`now() >= date("2027-12-24") «&&» now() <= date("2027-01-02")`: "never",
		`input.a != «"context.order.sku"»`:                             "remove the quotes",
		`now() «==» date("2027-01-05")`:                                "instant",
		`weekday startsWith «"sat"»`:                                   "letter case",
		`calls("a", {to: «lower»(input.to)}) > 0`:                      "leave out lower",
		`2 «**» 3 > 1`:                                                 "not part of",
		`input.a in «"abc"»`:                                           "contains",
		"«»" + strings.Repeat("true ", 900):                            "4,096 bytes",
	} {
		before, rest, _ := strings.Cut(marked, "«")
		stretch, after, _ := strings.Cut(rest, "»")
		_, err := Compile(before + stretch + after)
		fault, isFault := errors.AsType[*Error](err)
		if assert.True(t, isFault, marked) {
			assert.Equal(t, len([]rune(before)), fault.Start, marked)
			assert.Contains(t, fault.Message+" "+fault.Hint, hint, marked)
		}
	}
}

func TestWorkIsBounded(t *testing.T) {
	large := &request{input: `{"a":[` + strings.Repeat("1,", 3000) + `1],"s":"` + strings.Repeat("a", 1<<20) + `"}`}
	for _, source := range []string{
		`let a = input.a; any(a, any(a, any(a, # == 2)))`,
		`let s = input.s; len(map(input.a, s + s)) == 0`,
		`let s = input.s; any(input.a, s matches "b")`,
		`input.s matches "(a?){900}b"`,
		`let a = input.a; len(map(a, concat(a, a))) == 0`,
		`let a = input.a; let b = map(a, a); b == b`,
	} {
		_, err := holds(t, source, large)
		assert.ErrorIs(t, err, errTooMuchWork, source)
	}
	_, err := holds(t, `let a = 1e300; let b = a*a*a; let c = b*b*b; c*c*c > 0`, large)
	assert.ErrorContains(t, err, "digits")
}

func TestHistoryCountsByKeysAndHoldsNoValue(t *testing.T) {
	after := func(source, earlier string, met Answer) (bool, error) {
		c, err := Compile(source)
		require.NoError(t, err)
		counts := budget.Counts{}
		c.Counters[0].Count(counts, earlier, met)
		for name := range counts {
			assert.Len(t, name[:16]+strings.TrimRight(name[16:], "?!+-"), 16)
		}
		return c.Holds(&request{input: input, history: budget.History{Counts: counts}}, &effort.Meter{})
	}
	for earlier, want := range map[string]bool{`{"id":7,"x":true}`: true, `{"x":true,"id":"7"}`: true, `{"id":7.0,"x":true}`: true, `{"id":8,"x":true}`: false} {
		got, err := after(`calls("get", {x: true, id: input.order.id}) == 1`, earlier, Yes)
		require.NoError(t, err)
		assert.Equal(t, want, got, earlier)
	}
	for source, earlier := range map[string]string{
		`total("pay", "legs.0.cents") == 0.5`:       `{"legs":[{"cents":0.5}]}`,
		`total("pay", "cents") == 10.5`:             `{"cents":"10.50"}`,
		`total("pay", "cents") + 300 > 200`:         `{"cents":-1000}`,
		`calls("get", {id: 7}) == 0`:                `{"email":"a"}`,
		`calls("refund", {coupon: input?.cc}) == 1`: `{}`,
	} {
		got, err := after(source, earlier, Yes)
		require.NoError(t, err, source)
		assert.True(t, got, source)
	}
	for source, why := range map[string]string{
		`calls("flag", {idd: 7}) > 0`:            ErrUnsure.Error(),
		`calls("refund", {amont: 7}) > 0`:        "has no such key",
		`calls("refund", {to: input.to[0]}) > 0`: "is a list",
	} {
		_, err := after(source, `{"id":7}`, Yes)
		require.ErrorContains(t, err, why, source)
	}
	got, err := after(`calls("refund", {text: input.text}) > 0`, `{}`, Yes)
	require.NoError(t, err)
	assert.False(t, got)

	_, err = after(`total("pay", "cents") > 9`, `{"cents":"ten"}`, Yes)
	require.ErrorContains(t, err, "an earlier call lacked")
	_, err = after(`did("deploy") > 0`, "", Maybe)
	require.ErrorIs(t, err, ErrUnsure)
	got, err = after(`did("deploy") > 1`, "", Maybe)
	require.NoError(t, err)
	assert.False(t, got)
	_, err = holds(t, `calls("a") > 0`, &request{history: budget.History{Full: true}})
	require.ErrorIs(t, err, errHistoryFull)
}

func TestImplies(t *testing.T) {
	implies := func(a, b string) bool {
		first, err := Compile(a)
		require.NoError(t, err)
		second, err := Compile(b)
		require.NoError(t, err)
		return first.Implies(second)
	}
	for _, pair := range [][2]string{
		{`input.a > 100`, `input.a > 50`}, {`input.a > 5`, `5 <= input.a`}, {`input.a < -2`, `input.a < -1`},
		{`input.a > 1.000000000000000001`, `input.a > 1`}, {`does("x") && calls("a") >= 3`, `calls("a") >= 2 and does("x")`},
		{`does("x")`, `does("x") || hour > 9`}, {`!(input.a <= 9)`, `!(input.a <= 5)`}, {`input.a == "x"`, `input.a in ["y", "x"]`},
		{`input.a not in [1, 2]`, `input.a not in [1]`}, {`any(input.a, .n > 9)`, `any(input.a, .n > 5)`},
	} {
		assert.True(t, implies(pair[0], pair[1]), pair)
		assert.False(t, implies(pair[1], pair[0]), pair)
	}
	assert.True(t, implies(`input.a > 9 && input.b == 1 && input.c > 9`, `input.a > 5 && input.b == 1 && input.c > 5`))
	// The first of each fires where it cannot tell, and the second does not.
	assert.False(t, implies(`input.a > 100 && tool == "refund"`, `tool == "refund" && input.a > 100`))
	assert.False(t, implies(`input.a > 100 && input.c == "USD"`, `input.c == "USD"`))
	assert.False(t, implies(`input.e in ["prod"]`, `input.e in ["prod", nil]`))
	assert.True(t, implies(`input.a>1.50`, `(input.a > 1.5)`))
	assert.False(t, implies(`input.a > 9`, `input.b > 5`))
	assert.False(t, implies(`none(input.a, # > 9)`, `none(input.a, # > 5)`))
	assert.False(t, implies(`(input.a + 1) * 2 > 5`, `input.a + 1 * 2 > 5`))
}

func FuzzCondition(f *testing.F) {
	for _, seed := range []string{`input?.to[0] == "a"`, `sum(input.items, .n) > 1.5`, `let a = 1; calls("a", {id: a}) > 0`, `input.to | any(# == 1)`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		c, err := Compile(source)
		if fault, isFault := errors.AsType[*Error](err); isFault {
			require.LessOrEqual(t, fault.Start, len([]rune(source)))
			return
		}
		first, firstErr := c.Holds(&request{input: input}, &effort.Meter{})
		second, secondErr := c.Holds(&request{input: input}, &effort.Meter{})
		require.Equal(t, firstErr == nil && first, secondErr == nil && second)
		require.True(t, c.Implies(c) || len(source) > 200)
	})
}

func BenchmarkHolds(b *testing.B) {
	for _, source := range []string{`input.amount > 100`, `any(input.to, !(# endsWith "@acme.test"))`, `total("refund", "amount") + input.amount > 500`} {
		c, err := Compile(source)
		require.NoError(b, err)
		r := &request{input: `{"order":"A-1","to":["a@acme.test"],"amount":19.99}`}
		b.Run(source, func(b *testing.B) {
			for b.Loop() {
				_, _ = c.Holds(r, &effort.Meter{})
			}
		})
	}
}
