package host

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"time"
)

// Transcript says where a host keeps the tokens that its model has used: in files of JSON lines that only grow.
type Transcript struct {
	// Files returns those of the agent or subagent that an event is about. With all, it adds every other subagent's.
	Files func(p Payload, all bool) []string
	// Marks are texts of which a line must have one to be worth reading.
	Marks []string
	// Read returns the tokens of a line, if it has any.
	Read func(line Payload, memo *Memo) (Tokens, bool)
	// Lags is set if the host writes some time after an event, which then has a timestamp.
	Lags bool
	// Off names what makes the host keep none, or is "".
	Off string
}

// Tokens are those of one reply. If its ID comes again, the counts are the reply's new totals.
type Tokens struct {
	ID    string    `json:"id"`
	Model string    `json:"model"`
	Time  time.Time `json:"time,omitzero"`
	// Input leaves out what was read from a cache or written to one.
	Input      int64 `json:"input,omitempty"`
	Output     int64 `json:"output,omitempty"`
	CacheRead  int64 `json:"cache_read,omitempty"`
	CacheWrite int64 `json:"cache_write,omitempty"`
}

// Memo is what a transcript's earlier lines have said.
type Memo struct {
	Model  string `json:"model,omitempty"`
	Thread string `json:"thread,omitempty"`
	// HasRecords is set once a reply has had a line of its own.
	HasRecords bool `json:"has_records,omitempty"`
}

// timeOf returns zero for a line that has none.
func timeOf(line Payload) time.Time {
	at, _ := time.Parse(time.RFC3339, line.Get("timestamp").Str)
	return at
}

// namedTranscripts returns the files that a payload names.
func namedTranscripts(p Payload) []string {
	files := []string{p.Get("transcript_path").Str, p.Get("agent_transcript_path").Str}
	return slices.DeleteFunc(files, func(file string) bool { return file == "" })
}

// transcriptsUnder returns those in a directory, at any depth. Most sessions have no such directory.
// One that cannot be listed is returned too, so that reading it fails and its tokens do not go uncounted.
func transcriptsUnder(dir string) (files []string) {
	// The separator makes the walk enter a link.
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		isUnlisted := err != nil && !errors.Is(err, fs.ErrNotExist)
		if isUnlisted || err == nil && !entry.IsDir() && filepath.Ext(path) == ".jsonl" {
			files = append(files, path)
		}
		return nil
	})
	return files
}
