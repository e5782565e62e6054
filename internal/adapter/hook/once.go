package hook

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/employee/employee/internal/host"
)

// A host may give one event to several of our entries, such as the project's and the user's. The
// first to come decides it, and notes its reply for the others. The notes are in a fixed number
// of small files, so nothing needs cleaning up, and calls that run at once seldom wait for each other.
const (
	noteFiles    = 64
	notesInFile  = 16
	noteLifetime = 2 * time.Minute
)

// note is the reply to one event.
type note struct {
	Event string `json:"event"`
	// Entries have had the reply. One that comes again has a new event, however alike.
	Entries []string       `json:"entries"`
	Time    int64          `json:"time"`
	Kind    host.ReplyKind `json:"kind,omitempty"`
	Text    string         `json:"text,omitempty"`
}

func notesDir(stateDir string, h *host.Host) string { return filepath.Join(stateDir, "hooks", h.Name) }

// once returns what another entry replied to this event, or else decides it.
func (e *event) once(agent Agent, entry string, decide func() (host.Reply, error)) (host.Reply, error) {
	// A borrowed hook may leave the charge to the host's own, which must then not go by its reply.
	sum := sha256.Sum256([]byte(strconv.FormatBool(e.borrowed) + agent.Contract().Path + "\x00" + e.input))
	file, err := openLocked(filepath.Join(notesDir(agent.StateDir, e.host), strconv.Itoa(int(sum[0])%noteFiles)))
	if err != nil { // Deciding twice is safe. If the state is broken, the decision says so.
		return decide()
	}
	defer file.Close()
	var notes []note
	if readJSON(file, &notes) != nil {
		notes = nil
	}
	id, now := hex.EncodeToString(sum[1:13]), time.Now()
	notes = slices.DeleteFunc(notes, func(n note) bool { return now.Sub(time.Unix(n.Time, 0)).Abs() > noteLifetime })
	at := slices.IndexFunc(notes, func(n note) bool { return n.Event == id && !slices.Contains(n.Entries, entry) })
	if at >= 0 {
		notes[at].Entries = append(notes[at].Entries, entry)
		// If that were lost, the entry could have the same reply for a second event.
		return host.Reply{Kind: notes[at].Kind, Text: notes[at].Text}, writeJSON(file, notes)
	}
	reply, err := decide()
	if err != nil {
		return reply, err
	}
	noted := note{Event: id, Entries: []string{entry}, Time: now.Unix()}
	if reply.Objects() { // Context is given once, but no entry may stay silent on a refusal.
		noted.Kind, noted.Text = reply.Kind, reply.Text
	}
	notes = append(notes, noted)
	_ = writeJSON(file, notes[max(0, len(notes)-notesInFile):]) // Deciding twice is safe.
	return reply, nil
}

// lastCalled returns when a host last ran the hook for an agent, or zero.
func lastCalled(stateDir string, h *host.Host) (last time.Time) {
	files, _ := os.ReadDir(notesDir(stateDir, h)) // It is not there before the first call.
	for _, file := range files {
		if info, err := file.Info(); err == nil && info.ModTime().After(last) {
			last = info.ModTime()
		}
	}
	return last
}

// openLocked opens a private file of the state, and waits until no other process has it.
func openLocked(path string) (*lockedfile.File, error) {
	file, err := lockedfile.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if !errors.Is(err, fs.ErrNotExist) {
		return file, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	return lockedfile.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
}

// readJSON leaves the value as it is for an empty file.
func readJSON[T any](file *lockedfile.File, value *T) error {
	err := json.NewDecoder(file).Decode(value)
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// writeJSON writes over the file's start. What is left of a longer value is never read.
func writeJSON[T any](file *lockedfile.File, value T) error {
	data, err := json.Marshal(value)
	if err == nil {
		_, err = file.WriteAt(append(data, '\n'), 0)
	}
	return err
}
