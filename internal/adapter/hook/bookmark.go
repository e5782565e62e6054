package hook

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"hash/adler32"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/host"
)

// bookmark is how far a transcript has been read.
type bookmark struct {
	Offset int64 `json:"offset"`
	// Tail is a checksum of the bytes before the offset. If they differ, the file was written anew.
	Tail uint32    `json:"tail"`
	Memo host.Memo `json:"memo,omitzero"`
	// Recent has the latest replies, as a host writes one again when it grows. Any other
	// that is no later than Since has been counted.
	Recent []host.Tokens `json:"recent,omitempty"`
	Since  time.Time     `json:"since,omitzero"`
	// Due has what was read and may not be booked yet, by model.
	Due []host.Tokens `json:"due,omitempty"`
}

const recentReplies = 16

// advance reads the whole lines that a transcript has gained, and reports whether there were any.
func (b *bookmark) advance(path string, transcript *host.Transcript) (bool, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) { // A host writes it a little after the session begins.
		return false, nil
	}
	if err != nil || !info.Mode().IsRegular() {
		return false, cmp.Or(err, fmt.Errorf("%s is not a regular file", path))
	}
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	if tailOf(file, b.Offset) != b.Tail {
		b.Offset = 0
	}
	start := b.Offset
	lines := bufio.NewScanner(io.NewSectionReader(file, start, info.Size()-start))
	lines.Buffer(nil, math.MaxInt)
	lines.Split(wholeLines)
	for lines.Scan() {
		b.Offset += int64(len(lines.Bytes()))
		b.read(lines.Bytes(), transcript)
	}
	b.Tail = tailOf(file, b.Offset)
	return b.Offset > start, lines.Err()
}

// wholeLines leaves a last line that is still being written.
func wholeLines(data []byte, _ bool) (advance int, line []byte, _ error) {
	end := bytes.IndexByte(data, '\n') + 1
	if end == 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}

func tailOf(file *os.File, offset int64) uint32 {
	const length = 64
	tail := make([]byte, min(offset, length))
	n, _ := file.ReadAt(tail, offset-int64(len(tail))) // A file that has shrunk gives another checksum.
	if n == 0 && offset == 0 {
		return 0
	}
	return adler32.Checksum(tail[:n])
}

func (b *bookmark) read(line []byte, transcript *host.Transcript) {
	if !slices.ContainsFunc(transcript.Marks, func(mark string) bool { return bytes.Contains(line, []byte(mark)) }) {
		return
	}
	reply, hasTokens := transcript.Read(strictjson.MembersOf(gjson.ParseBytes(line)), &b.Memo)
	if !hasTokens {
		return
	}
	var counted host.Tokens
	switch at := slices.IndexFunc(b.Recent, func(known host.Tokens) bool { return known.ID == reply.ID }); {
	case at >= 0 && reply.ID != "":
		counted = b.Recent[at]
		b.Recent = slices.Delete(b.Recent, at, at+1)
	case !reply.Time.IsZero() && reply.Time.Before(b.Since):
		return
	}
	b.Recent = append(b.Recent, reply)
	if len(b.Recent) > recentReplies {
		if oldest := b.Recent[0].Time; oldest.After(b.Since) {
			b.Since = oldest
		}
		b.Recent = b.Recent[1:]
	}
	b.addDue(reply, counted)
}

// addDue adds what a reply has grown by.
func (b *bookmark) addDue(reply, counted host.Tokens) {
	input, output := max(0, reply.Input-counted.Input), max(0, reply.Output-counted.Output)
	cacheRead, cacheWrite := max(0, reply.CacheRead-counted.CacheRead), max(0, reply.CacheWrite-counted.CacheWrite)
	if input+output+cacheRead+cacheWrite == 0 {
		return
	}
	model := cmp.Or(reply.Model, "unnamed")
	at := slices.IndexFunc(b.Due, func(due host.Tokens) bool { return due.Model == model })
	if at < 0 {
		at = len(b.Due)
		b.Due = append(b.Due, host.Tokens{ID: "tokens-" + strings.ToLower(rand.Text()), Model: model})
	}
	due := &b.Due[at]
	due.Input += input
	due.Output += output
	due.CacheRead += cacheRead
	due.CacheWrite += cacheWrite
}
