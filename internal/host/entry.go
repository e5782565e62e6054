package host

// group is the entry that most hosts' settings take: a matcher with its hooks.
type group struct {
	Matcher string    `json:"matcher,omitempty"`
	Hooks   []handler `json:"hooks"`
}

type handler struct {
	Type      string `json:"type"`
	Command   string `json:"command"`
	Timeout   int    `json:"timeout"`
	OnFailure string `json:"onFailure,omitempty"`
}

// usualEntry returns a group that blocks a call, or withholds its result, when the hook fails. The matcher is the host's for every tool.
func usualEntry(e Event, command string, seconds int, matcher string) group {
	hook := handler{Type: "command", Command: command, Timeout: seconds}
	if e.Moment != BeforeTool && !e.ExitWithholds {
		return group{Hooks: []handler{hook}}
	}
	hook.OnFailure = "block"
	return group{Matcher: matcher, Hooks: []handler{hook}}
}
