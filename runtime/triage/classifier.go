package triage

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/process"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/match/text"
)

// Verdict is a model's reading of an item. Task is for Implement.
type Verdict struct {
	Route Route  `json:"verdict"`
	Task  string `json:"task"`
}

// Classifier puts a prompt to a model. [ParseVerdict] reads its reply.
type Classifier func(ctx context.Context, prompt string) (Verdict, error)

// ErrClassifier is in the error of a classifier that failed or answered nonsense.
var ErrClassifier = errors.New("the classifier failed")

// errOutdated keeps the model from being asked under rules that no longer hold.
var errOutdated = errors.New("the contract has changed")

// Command returns a classifier that runs a shell command, with the prompt on
// its standard input and the reply on its standard output.
func Command(script string) Classifier {
	return func(ctx context.Context, prompt string) (Verdict, error) {
		ran, err := process.Run(ctx, process.Job{Argv: process.Shell(script), Stdin: prompt})
		if err != nil && !errors.Is(err, exec.ErrWaitDelay) { // That is exit 0, with a helper left running.
			return Verdict{}, err
		}
		return ParseVerdict(ran.Stdout)
	}
}

// ParseVerdict reads {"verdict","task"}, alone or in a fenced block. A reply
// with two such blocks is refused, as one may be the item's own.
func ParseVerdict(reply string) (Verdict, error) {
	candidates := []string{strings.TrimSpace(strings.TrimPrefix(reply, "\ufeff"))}
	if !strings.HasPrefix(candidates[0], "{") {
		candidates = slices.DeleteFunc(fencedBlocks(candidates[0]), func(block string) bool { return !strings.Contains(block, `"verdict"`) })
	}
	if len(candidates) != 1 {
		return Verdict{}, fmt.Errorf("its reply is not one JSON verdict: %s", safe.Quote(strings.TrimSpace(reply)))
	}
	object, err := strictjson.Object(candidates[0])
	if err != nil {
		return Verdict{}, fmt.Errorf("its reply cannot be read: %w", err)
	}
	verdict := Verdict{Route(object.Get("verdict").Str), strings.TrimSpace(object.Get("task").Str)}
	return verdict, verdict.fault()
}

func fencedBlocks(reply string) (blocks []string) {
	start, at := -1, 0
	for line := range strings.Lines(reply) {
		switch trimmed := strings.TrimSpace(line); {
		case !strings.HasPrefix(trimmed, "```") && !strings.HasPrefix(trimmed, "~~~"):
		case start >= 0:
			blocks = append(blocks, reply[start:at])
			start = -1
		case strings.HasSuffix(trimmed, "```") && strings.Contains(trimmed, "{"):
			blocks = append(blocks, strings.TrimPrefix(strings.Trim(trimmed, "`"), "json"))
		default:
			start = at + len(line)
		}
		at += len(line)
	}
	return blocks
}

func (v Verdict) fault() error {
	switch {
	case v.Route != Implement && v.Route != Close && v.Route != NeedsHuman:
		return fmt.Errorf("its verdict %s is not implement, close or needs_human", safe.Quote(string(v.Route)))
	case v.Route == Implement && text.Blank(v.Task):
		return errors.New("it says implement, but gives no task")
	}
	return nil
}

// ask gets a verdict and keeps it. Equal items that are under way share one
// call. A verdict that could not be kept comes with that error.
func (t *Triage) ask(ctx context.Context, v *version, item Item) (Verdict, error) {
	shared, err, _ := t.flights.Do(v.rules.version+keyOf(item), func() (any, error) {
		if kept, cached := t.cache.load(item, v.rules); cached && kept.Rules == v.rules.version {
			return kept.Verdict, nil // An equal item has just been answered.
		}
		verdict, err := t.classify(ctx, v, item)
		if err != nil {
			return Verdict{}, fmt.Errorf("%w: %w", ErrClassifier, err)
		}
		return verdict, t.cache.store(item, v.rules, verdict)
	})
	return shared.(Verdict), err
}

func (t *Triage) classify(ctx context.Context, v *version, item Item) (Verdict, error) {
	select {
	case t.slots <- struct{}{}:
		defer func() { <-t.slots }()
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return Verdict{}, context.Cause(ctx)
	}
	if t.isOutdated(v) {
		return Verdict{}, errOutdated
	}
	ctx, cancel := context.WithTimeoutCause(ctx, t.options.Timeout, fmt.Errorf("it did not answer in %v", t.options.Timeout))
	defer cancel()
	var verdict Verdict
	err := process.Supervise(ctx, func() (err error) {
		verdict, err = t.options.Classifier(ctx, v.rules.prompt+quotation(item)+closing)
		return err
	})
	if err != nil {
		return Verdict{}, err
	}
	return verdict, verdict.fault()
}
