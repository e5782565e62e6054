package hook

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/employee/employee/budget"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/policy"
	"github.com/employee/employee/runtime"
)

// bookTokens books what the transcripts have gained since the last event. It returns
// the denial of usage that cannot be booked, such as that of a model with no price.
func (e *event) bookTokens(ctx context.Context, agent Agent) (runtime.Decision, error) {
	transcript := e.host.Transcript
	allowed := runtime.Decision{Effect: runtime.Allow}
	if transcript == nil || !policy.HasPrices(agent.Contract()) {
		return allowed, nil
	}
	dir := filepath.Join(agent.StateDir, "transcripts")
	if e.Moment == host.SessionStart {
		removeOldBookmarks(dir)
	}
	all := e.Moment != host.BeforeTool && e.Moment != host.SubagentStop && e.Moment != host.SubagentStart
	for _, path := range transcript.Files(e.payload, all) {
		if transcript.Lags && e.Moment == host.TurnEnd && e.text("agent_id") == "" {
			e.awaitWrite(ctx, path) // No later event may come to book the last reply.
		}
		sum := sha256.Sum256([]byte(path))
		d, err := e.bookTranscript(ctx, agent, path, filepath.Join(dir, hex.EncodeToString(sum[:12])))
		if err != nil {
			return d, fmt.Errorf("the model's tokens cannot be booked: %w", err)
		}
		if d.Effect != runtime.Allow {
			return d, nil
		}
	}
	return allowed, nil
}

// awaitWrite returns when the host has written to a file since the event began, or after two seconds.
func (e *event) awaitWrite(ctx context.Context, path string) {
	began, err := time.Parse(time.RFC3339, e.text("timestamp"))
	if err != nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	for ctx.Err() == nil {
		if info, err := os.Stat(path); err == nil && info.ModTime().After(began.Add(time.Millisecond)) {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (e *event) bookTranscript(ctx context.Context, agent Agent, path, bookmarkPath string) (runtime.Decision, error) {
	file, err := openLocked(bookmarkPath)
	if err != nil {
		return runtime.Decision{}, err
	}
	defer file.Close()
	var mark bookmark
	if err := readJSON(file, &mark); err != nil {
		return runtime.Decision{}, fmt.Errorf("%s is damaged; delete it, and the transcript is booked from its start: %w", bookmarkPath, err)
	}
	pay := func() (runtime.Decision, error) {
		for len(mark.Due) > 0 {
			if d, err := record(ctx, agent, mark.Due[0], e.conversation()); err != nil || d.Effect != runtime.Allow {
				return d, err
			}
			mark.Due = mark.Due[1:]
			if err := writeJSON(file, &mark); err != nil {
				return runtime.Decision{}, err
			}
		}
		return runtime.Decision{Effect: runtime.Allow}, nil
	}
	if d, err := pay(); err != nil || d.Effect != runtime.Allow {
		return d, err
	}
	// A conversation that is taken up in a new file brings along what was paid for in the old one.
	source := e.text("source")
	isTakenUp := e.Moment == host.SessionStart && (source == "resume" || source == "fork") && mark.Offset == 0
	hasMoved, err := mark.advance(path, e.host.Transcript)
	if err != nil {
		return runtime.Decision{}, err
	}
	if isTakenUp {
		mark.Due, mark.Since = nil, time.Now()
	}
	// What is due is noted before it is booked, under ids that make a second try safe.
	if hasMoved || isTakenUp {
		if err := writeJSON(file, &mark); err != nil {
			return runtime.Decision{}, err
		}
	}
	return pay()
}

func record(ctx context.Context, agent Agent, due host.Tokens, task string) (runtime.Decision, error) {
	usage := runtime.Usage{Model: due.Model, Input: due.Input, Output: due.Output, CacheRead: due.CacheRead, CacheWrite: due.CacheWrite}
	receipt, err := agent.Record(ctx, runtime.Spend{ID: due.ID, TaskID: task, Usage: &usage})
	isBooked := func(r runtime.Reason) bool { return strings.HasPrefix(r.Message, budget.ErrHoldConflict.Error()) }
	if slices.ContainsFunc(receipt.Decision.Reasons, isBooked) { // An earlier try went through, at another price.
		return runtime.Decision{Effect: runtime.Allow}, nil
	}
	return receipt.Decision, err
}

func removeOldBookmarks(dir string) {
	files, _ := os.ReadDir(dir) // It is not there before the first one.
	for _, file := range files {
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > budget.Retention {
			_ = os.Remove(filepath.Join(dir, file.Name())) // The next session tries again.
		}
	}
}

// UncountedSpend says why a host's model spends nothing of an agent's budget, or is "".
func UncountedSpend(h *host.Host, c *contract.Contract) string {
	switch {
	case !policy.HasPrices(c):
		return "Model spend is not counted, as the contract has no enforcement.prices."
	case h.Transcript == nil:
		return "Model spend is not counted, as this host does not say what its model has used."
	}
	return ""
}
