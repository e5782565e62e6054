package mcpproxy

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// batch gathers the answers to a client's batch. Its members are handled one by
// one, as if each had come alone, and so reach the server on lines of their own.
type batch struct {
	mu sync.Mutex
	// open counts the members that are yet to be settled.
	open    int
	answers []string
}

// member is a message of a batch that is yet to be handled.
type member struct {
	line  string
	batch *batch
}

func isBatch(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " \t\r"), "[") }

// membersOf yields the messages of a batch.
func membersOf(line string) (iter.Seq[string], error) {
	// Unlike gjson's, this check has a bound on depth.
	if !json.Valid([]byte(line)) {
		return nil, errors.New("not valid JSON")
	}
	return func(yield func(string) bool) {
		gjson.Parse(line).ForEach(func(_, value gjson.Result) bool { return yield(value.Raw) })
	}, nil
}

func batchLine(members []string) string { return "[" + strings.Join(members, ",") + "]\n" }

// queueBatch is called by the goroutine that reads the client.
func (p *proxy) queueBatch(line string) {
	members, err := membersOf(line)
	if err != nil {
		p.refuse(message{line: line}, err)
		return
	}
	b := &batch{}
	for line := range members {
		p.queued = append(p.queued, member{line, b})
		b.open++
		if b.open > maxOpen {
			break
		}
	}
	if b.open == 0 || b.open > maxOpen {
		p.queued = nil
		p.refuse(message{line: line}, fmt.Errorf("a batch has from 1 to %d messages", maxOpen))
	}
}

// settle is called once for each message of the client's, with its answer, or
// with "" if it gets none. The batch is nil for a message that came alone.
func (p *proxy) settle(b *batch, answer string) {
	if b != nil {
		answer = b.add(answer)
	}
	if answer != "" {
		p.toClient.send(answer)
	}
}

// add returns all of the answers with the last, and "" until then.
func (b *batch) add(answer string) string {
	b.mu.Lock()
	defer b.mu.Unlock()
	if answer != "" {
		b.answers = append(b.answers, strings.TrimSpace(answer))
	}
	b.open--
	if b.open > 0 || len(b.answers) == 0 {
		return ""
	}
	return batchLine(b.answers)
}
