// Package host describes the coding agents that a contract can hold. Each has
// one file, with its settings, its tools and its way of talking to a hook.
package host

import (
	"fmt"
	"strings"

	"github.com/employee/employee/internal/base/safe"
)

// Host is a coding agent, and what it does its own way.
type Host struct {
	Name string
	// Settings is the project's file that lists hooks.
	Settings string
	// Plugin is set for a host that loads code in the place of a list. It is the source that Settings gets.
	Plugin string
	// UserSettings returns the user's own file of the same form, or "".
	UserSettings func() string
	// IgnoresRootBelow is set if a session that starts in a subdirectory does not read Settings. It does read
	// the user's, and LocalSettings if the host has such a file, from the root of the repository.
	IgnoresRootBelow bool
	LocalSettings    string
	// ReadsOnlyRoot is set if, in a repository, it reads Settings at the root and nowhere else.
	ReadsOnlyRoot bool
	// OtherSettings are the endings of other paths through which hooks can be turned off.
	OtherSettings []string
	Tools         []Tool
	// Note is what a person must know or do after installing.
	Note string
	// SkippedBy says which runs go without hooks.
	SkippedBy string
	// Trust, if set, says whether the host will run some hooks of a project's settings.
	Trust func(project string, ours []Handler) Trust
	// Transcript is nil if the host does not say what its model has used.
	Transcript *Transcript
	// ResultGaps says which results reach the model though a gate objects.
	ResultGaps string

	// Events has the one that sees every tool call first.
	Events []Event
	// PromptSize is the most bytes of context that a session's start takes.
	PromptSize int
	// ProjectVariable is the environment variable that names the project.
	ProjectVariable string
	// Borrows is a host whose hooks this one runs too. IsSender then tells its payloads from that host's.
	Borrows  *Host
	IsSender func(Payload) bool
	// SharesPayloads is set if those hooks get the very payload that its own do, so that any of them can decide for all.
	SharesPayloads bool
	// UnnamedEvent, if set, returns the event of a payload that names none, or "".
	UnnamedEvent func(Payload) string
	// Conversation, if set, returns the id that a session shares with its subagents, where a payload does not give it as usual.
	Conversation func(Payload) string
	// Workspace, if set, returns the project's directory where a payload names it.
	Workspace func(Payload) string
	// Answer returns the JSON value for a reply, or nil to stay silent.
	Answer func(Event, Payload, Reply) any
	// IgnoresStderr is set if the model learns why a failed hook blocks a call only from an answer.
	IgnoresStderr bool

	// Entry returns the JSON value that an event's list in the settings gets.
	Entry func(e Event, command string, seconds int) any
	// TakesArgs is set if a hook may list its arguments under "args", to be run without a shell.
	TakesArgs bool
	// SettingsVersion is the "version" that the settings need, if any.
	SettingsVersion string
	// AllowsComments is set if the settings may have comments.
	AllowsComments bool
	// OffKey is the setting that turns all hooks off when it has the JSON value OffValue.
	OffKey, OffValue string
	// OffFiles are the project's other files that can have that setting. The one that counts most is first.
	OffFiles []string
}

// All lists the hosts.
var All = []*Host{claude, codex, gemini, cursor, copilot, opencode}

// Names returns the names of all hosts.
func Names() []string {
	names := make([]string, len(All))
	for i, h := range All {
		names[i] = h.Name
	}
	return names
}

// Named returns a host by its name.
func Named(name string) (*Host, error) {
	for _, h := range All {
		if h.Name == name {
			return h, nil
		}
	}
	return nil, fmt.Errorf("there is no host %s; use one of %s", safe.Quote(name), strings.Join(Names(), ", "))
}

// Protected returns the endings of the paths that an agent may not change.
func (h *Host) Protected() []string { return append([]string{h.Settings}, h.OtherSettings...) }
