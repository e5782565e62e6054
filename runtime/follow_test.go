package runtime_test

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/runtime"
	"github.com/employee/employee/runtime/gate"
)

// These tests run on the clock of package synctest, so their sleeps take no time.

const (
	atWork    = "role: {title: Clerk, level: mid}\nlifecycle: {status: active}\n"
	suspended = "role: {title: Clerk, level: mid}\nlifecycle: {status: suspended}\n"
	banning   = atWork + "guardrails: {prohibited_actions: [send mail]}\n"
	asking    = atWork + "guardrails: {required_approval: [send mail]}\n"
)

var sendMail = runtime.Request{Action: "send mail"}

// followed is an Employee, its file, and what it has reported.
type followed struct {
	*runtime.Employee
	t       *testing.T
	path    string
	reports []error
}

func follow(t *testing.T, options runtime.Options, source string) *followed {
	t.Helper()
	f := &followed{t: t, path: filepath.Join(t.TempDir(), "employee.md")}
	f.write(source)
	options.OnReload = func(err error) { f.reports = append(f.reports, err) }
	var err error
	f.Employee, err = options.Follow(f.path)
	require.NoError(t, err)
	return f
}

func (f *followed) write(source string) {
	assert.NoError(f.t, os.WriteFile(f.path, []byte(source), 0o600))
}

func (f *followed) change(source string) {
	f.write(source)
	time.Sleep(time.Second)
}

func TestEachKindOfChangeIsFollowed(t *testing.T) {
	before := strings.Replace(banning, "mail", "post", 1)
	for name, change := range map[string]func(*followed){
		"the same size and time": func(f *followed) {
			info, err := os.Stat(f.path)
			require.NoError(f.t, err)
			f.write(banning)
			require.NoError(f.t, os.Chtimes(f.path, info.ModTime(), info.ModTime()))
		},
		"a rename": func(f *followed) {
			require.NoError(f.t, os.WriteFile(f.path+".new", []byte(banning), 0o600))
			require.NoError(f.t, os.Rename(f.path+".new", f.path))
		},
		"a swapped link": func(f *followed) {
			for i, source := range []string{before, banning} {
				time.Sleep(time.Second)
				require.True(f.t, f.IsActionAllowed("send mail"))
				target := f.path + strconv.Itoa(i)
				require.NoError(f.t, os.WriteFile(target, []byte(source), 0o600))
				require.NoError(f.t, os.Symlink(target, f.path+".new"))
				require.NoError(f.t, os.Rename(f.path+".new", f.path))
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				f := follow(t, runtime.Options{}, before)
				require.NotContains(t, f.SystemPrompt(), "send mail")
				change(f)
				time.Sleep(time.Second)
				var callers sync.WaitGroup
				for range 8 {
					callers.Go(func() { assert.Equal(t, runtime.Deny, f.Check(sendMail).Effect) })
				}
				callers.Wait()
				assert.Contains(t, f.SystemPrompt(), "send mail")
				assert.Equal(t, []error{nil}, f.reports)
			})
		})
	}
}

func TestAHalfWrittenFileIsNotTaken(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := follow(t, runtime.Options{}, banning)
		f.change(atWork)
		time.AfterFunc(410*time.Millisecond, func() { f.write(banning) })
		assert.Equal(t, runtime.Deny, f.Check(sendMail).Effect)
		assert.Empty(t, f.reports)
	})
}

func TestAFileThatNeverSettlesDenies(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := follow(t, runtime.Options{}, atWork)
		var writer sync.WaitGroup
		writer.Go(func() {
			for i := range 20 {
				f.write(atWork + "# " + strconv.Itoa(i))
				time.Sleep(203 * time.Millisecond)
			}
		})
		time.Sleep(time.Second)
		assert.Contains(t, f.Check(sendMail).String(), "still being written")
		writer.Wait()
		assert.Equal(t, runtime.Allow, f.Check(sendMail).Effect)
	})
}

func TestAnUnusableFileDeniesEverythingUntilItIsMended(t *testing.T) {
	const source = atWork + "scope: {in_scope: [send mail]}\n"
	for cause, damage := range map[string]func(*followed){
		"employee.md:2:": func(f *followed) { f.write(strings.Replace(source, "active", "asleep", 1)) },
		"restart it":     func(f *followed) { f.write(source + "identity: {agent_id: other}\n") },
		"no such file":   func(f *followed) { require.NoError(f.t, os.Remove(f.path)) },
	} {
		t.Run(cause, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				f := follow(t, runtime.Options{}, source)
				ctx, tracker, one := t.Context(), f.Budget(), budget.MustParse("1")
				require.NoError(t, tracker.Spend(ctx, budget.Charge{Cost: one, Hold: "h"}))
				damage(f)
				time.Sleep(time.Second)

				require.ErrorContains(t, tracker.TrySpend(1), cause)
				require.ErrorIs(t, tracker.TrySpend(1), budget.ErrInactive)
				denies := func(d runtime.Decision, err error) {
					t.Helper()
					require.NoError(t, err)
					assert.Equal(t, runtime.Deny, d.Effect)
					require.Len(t, d.Reasons, 1)
					assert.Contains(t, d.Reasons[0].Message, cause)
				}
				denies(f.Check(sendMail), nil)
				denies(f.Admit(ctx, sendMail))
				denies(f.Review(ctx, runtime.Draft{Text: "text"}))
				denies(f.ReviewResult(ctx, runtime.Request{Tool: "t"}, "text"))
				d, _, err := f.ReviewFile(ctx, f.path)
				denies(d, err)
				receipt, err := f.Reserve(ctx, runtime.Spend{ID: "other", Cost: &one})
				denies(receipt.Decision, err)
				sightings, err := f.Screen(ctx, "text", "run")
				require.NoError(t, err)
				assert.Len(t, sightings, 1)
				assert.NotContains(t, []bool{f.IsActive(), f.IsActionAllowed("work"), f.OffersTool("t"), f.InScope("send mail").InScope}, true)
				assert.Contains(t, f.SystemPrompt(), "Refuse all task requests until")

				_, err = tracker.Settle(ctx, "h", one)
				require.NoError(t, err)
				receipt, err = f.Record(ctx, runtime.Spend{Cost: &one})
				require.NoError(t, err)
				assert.Equal(t, runtime.Allow, receipt.Decision.Effect)

				time.Sleep(time.Minute)
				require.ErrorContains(t, f.Err(), cause)
				f.change(source)
				assert.Equal(t, runtime.Allow, f.Check(sendMail).Effect)
				assert.Equal(t, "2", tracker.Spent().String())
				require.Len(t, f.reports, 2)
				assert.NoError(t, f.reports[1])
			})
		})
	}
}

func TestErrWrapsTheCause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := follow(t, runtime.Options{}, atWork)
		f.change("")
		var invalid *contract.InvalidError
		require.ErrorAs(t, f.Err(), &invalid)
		require.NoError(t, os.Remove(f.path))
		time.Sleep(time.Second)
		assert.ErrorIs(t, f.Err(), fs.ErrNotExist)
	})
}

func TestSpendAndHistoryCarryOverInMemory(t *testing.T) {
	const once = atWork + "enforcement: {gates: [{id: once, why: Once., kind: when, tools: [refund], when: 'calls(\"refund\") >= 1'}]}\n"
	synctest.Test(t, func(t *testing.T) {
		f := follow(t, runtime.Options{}, once)
		tracker := f.Budget()
		refund := runtime.Request{Tool: "refund", Input: []byte("{}"), TaskID: "t", Cost: new(budget.MustParse("3"))}
		d, err := f.Admit(t.Context(), refund)
		require.NoError(t, err)
		require.Equal(t, runtime.Allow, d.Effect)

		f.change(once + "economy: {budget_limit: 7}\nguardrails: {max_spend_per_task: 5}\n")
		require.ErrorIs(t, tracker.TrySpend(4.5), budget.ErrBudgetExceeded)
		assert.Regexp(t, `(?s)once: .*per-task cap`, f.Check(refund).String())
	})
}

func TestAnApprovalMeetsTheNewestContract(t *testing.T) {
	for name, test := range map[string]struct {
		next      string
		want      runtime.Effect
		questions int
	}{
		"suspended":      {suspended, runtime.Deny, 1},
		"invalid":        {"role: 1", runtime.Deny, 1},
		"moved a line":   {"# A comment.\n" + asking, runtime.Allow, 1},
		"another reason": {atWork + "guardrails: {required_approval: [mail]}\n", runtime.Allow, 2},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var f *followed
				questions := 0
				f = follow(t, runtime.Options{Approver: func(context.Context, runtime.Request, runtime.Decision) (bool, error) {
					questions++
					f.write(test.next)
					return true, nil
				}}, asking)
				d, err := f.Admit(t.Context(), sendMail)
				require.NoError(t, err)
				assert.Equal(t, test.want, d.Effect)
				assert.Equal(t, test.questions, questions)
			})
		})
	}
}

func TestAnApprovedDraftMeetsTheNewestContract(t *testing.T) {
	const gated = atWork + "enforcement: {gates: [{id: todo, why: Finish it., kind: pattern, pattern: TODO, effect: ask}]}\n"
	for next, want := range map[string]runtime.Effect{gated + "# A comment.": runtime.Allow, strings.Replace(gated, "ask", "deny", 1): runtime.Deny} {
		synctest.Test(t, func(t *testing.T) {
			var f *followed
			questions := 0
			f = follow(t, runtime.Options{Approver: func(context.Context, runtime.Request, runtime.Decision) (bool, error) {
				questions++
				f.write(next)
				return true, nil
			}}, gated)
			d, err := f.Review(t.Context(), runtime.Draft{Text: "TODO"})
			require.NoError(t, err)
			assert.Equal(t, want, d.Effect)
			assert.Equal(t, 1, questions)
		})
	}
}

func TestASlowGateDoesNotOutlastASuspension(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var f *followed
		slow := gate.Gate{ID: "slow", Why: "It takes long.", Check: func(context.Context, gate.Input) ([]gate.Finding, error) {
			f.change(suspended)
			return nil, nil
		}}
		f = follow(t, runtime.Options{Gates: []gate.Gate{slow}}, atWork)
		assert.Equal(t, runtime.Deny, f.Check(sendMail).Effect)
		f.change(atWork)
		d, err := f.Admit(t.Context(), sendMail)
		require.NoError(t, err)
		assert.Equal(t, runtime.Deny, d.Effect)
	})
}
