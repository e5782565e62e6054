package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"hash/maphash"
	"io"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/adapter/hook"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/decisionlog"
	"github.com/employee/employee/runtime"
)

// Step is a request that was made once, or a line that should have held one.
type Step struct {
	File string
	Line int
	// Err is why the line cannot be read.
	Err     error
	Request runtime.Request
	// Time is zero if the line has none.
	Time time.Time
	// ID is that of the log's line or of the transcript's call.
	ID string
	// Logged is the line of the log that the step is from, or nil.
	Logged *decisionlog.Line
	// InTranscript is set for a call of a coding agent. Branch was then checked out, if it is not "".
	InTranscript bool
	Branch       string
	// Lost says what the line lacks of the request, or is "".
	Lost string
}

// Reader turns files into steps. Each line says by itself which format it has.
type Reader struct {
	// Repeats counts the calls that an earlier line had, as a resumed session copies its past.
	Repeats int
	// seen and seenBefore have digests of the latest calls.
	seen, seenBefore map[uint64]struct{}
	seed             maphash.Seed
}

// NewReader returns a reader that has seen no call yet.
func NewReader() *Reader { return &Reader{seen: map[uint64]struct{}{}, seed: maphash.MakeSeed()} }

// Read visits the steps of one file.
func (r *Reader) Read(name string, content io.Reader, visit func(*Step) error) error {
	lines := strictjson.NewLines(content)
	var codex codexSession
	ordered := order{visit: visit}
	for number := 1; ; number++ {
		line, err := lines.Next()
		var steps []Step
		switch {
		case errors.Is(err, io.EOF):
			return ordered.flush()
		case errors.Is(err, strictjson.ErrTooLarge):
		case err != nil:
			return err
		case len(bytes.TrimSpace(line)) > 0:
			steps, err = stepsOf(line, &codex)
		}
		if err != nil {
			steps = []Step{{Err: err}}
		}
		for i := range steps {
			step := &steps[i]
			step.File, step.Line = name, number
			if r.isRepeat(step) {
				r.Repeats++
				continue
			}
			if err := ordered.add(step); err != nil {
				return err
			}
		}
	}
}

func (r *Reader) isRepeat(step *Step) bool {
	// Some providers only number their calls, so a short id may well be used again.
	const shortestID, mostSeen = 16, 250_000
	if !step.InTranscript || len(step.ID) < shortestID {
		return false
	}
	digest := maphash.String(r.seed, step.ID) ^ maphash.Bytes(r.seed, step.Request.Input)
	_, isSeen := r.seen[digest]
	_, wasSeen := r.seenBefore[digest]
	if len(r.seen) == mostSeen {
		r.seen, r.seenBefore = map[uint64]struct{}{}, r.seen
	}
	r.seen[digest] = struct{}{}
	return isSeen || wasSeen
}

func stepsOf(line []byte, codex *codexSession) ([]Step, error) {
	members := strictjson.MembersOf(gjson.ParseBytes(line))
	has := func(key string) bool { return members.Get(key).Exists() }
	// A request with a stray key must be reported, and not pass for a line of a transcript that has no call.
	isRequest := has("tool") || has("action") || has("task")
	switch {
	case has("effect") && !isRequest:
		return stepsOfLog(line)
	case !has("type") || isRequest:
		steps := make([]Step, 1)
		return steps, steps[0].Request.UnmarshalJSON(line)
	case !json.Valid(line):
		return nil, errors.New("it is not valid JSON")
	case has("payload"):
		return codex.steps(members)
	}
	return claudeSteps(members)
}

func stepsOfLog(data []byte) ([]Step, error) {
	line, err := decisionlog.Parse(data)
	if err != nil {
		return nil, err
	}
	step := Step{Logged: &line, Time: line.Time, ID: line.ID}
	if line.Kind != decisionlog.Request {
		return []Step{step}, nil
	}
	err = step.Request.UnmarshalJSON(line.Request)
	switch {
	case len(line.Cut) > 0:
		step.Lost = "the log has only a part of the request"
	case len(line.Hidden) > 0:
		step.Lost = "the log hides a secret of the request"
	case err != nil:
		return nil, err
	}
	return []Step{step}, nil
}

// transcriptStep returns the step for a call, whose input is JSON.
func transcriptStep(id, timestamp string, call runtime.Request) (Step, error) {
	if call.Tool == "" || !gjson.ParseBytes(call.Input).IsObject() {
		return Step{}, errors.New("a call lacks its tool's name, or an object as its input")
	}
	at, _ := time.Parse(time.RFC3339, timestamp) // Without a time, it is decided as of now.
	request, err := hook.Recorded(call)
	return Step{Request: request, Time: at, ID: id, InTranscript: true}, err
}

// wasAdmitted reports a request that is known to have been let through.
func (s *Step) wasAdmitted() bool {
	return s.InTranscript || s.Logged != nil && s.Logged.Effect == decisionlog.Allow
}

// wasStoppedBy reports whether the log has a reason that fits.
func (s *Step) wasStoppedBy(fits func(decisionlog.Reason) bool) bool {
	return s.Logged != nil && slices.ContainsFunc(s.Logged.Reasons, fits)
}
