package host

import (
	"os"
	"path/filepath"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"
)

// Trust says whether a host will run the hooks in a project's settings.
type Trust struct {
	// IsOff is set if the host goes on without them.
	IsOff bool
	// Why says what is lacking and what to do, or is "" if they are trusted.
	Why string
}

// Handler is one hook of ours in a project's settings.
type Handler struct {
	// Event is the list that it is in, Group its place there, and Index its place in the group.
	Event        string
	Group, Index int
	Matcher      string
	// JSON is the hook itself, and Command its command line.
	JSON, Command string
	// GroupJSON is the group, or "" for a hook that stands in the event's list itself.
	GroupJSON string
}

// inHome returns a path in a host's own directory, which a variable may move. It is "" if there is no home.
func inHome(variable, dir, name string) string {
	if moved := os.Getenv(variable); moved != "" {
		return filepath.Join(moved, name)
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, dir, name)
}

// commentedJSON reads a host's file, which may have comments. One that cannot be read says nothing.
func commentedJSON(path string) gjson.Result {
	data, _ := os.ReadFile(path)
	data, _ = hujson.Standardize(data)
	return gjson.ParseBytes(data)
}
