package host

var codex = &Host{
	Name:          "codex",
	Settings:      ".codex/hooks.json",
	OtherSettings: []string{".codex/config.toml"},
	Note:          "Codex skips new or changed hooks until you trust them: open /hooks in Codex, in a trusted project.",
	ResultGaps:    "Codex shows no hook an MCP tool's error, a web search, what a command prints while it is still running, or the middle of a long output, so the model may get those unread.",
	PromptSize:    8_000, // Its limit is about 2,500 tokens.
	Answer:        usualAnswer,
	Entry:         codexEntry,
	OffKey:        "disableAllHooks",
	OffValue:      "true",
	Events: []Event{
		{Name: "PreToolUse", Moment: BeforeTool}, // Codex ignores an ask and runs the call, so we deny it.
		{Name: "SessionStart", Moment: SessionStart},
		{Name: "SubagentStop", Moment: SubagentStop, Result: lastMessage},
		{Name: "PostToolUse", Moment: ToolRan, Output: outputUnder("tool_response"), CanWithhold: always, ExitWithholds: true},
	},
	Tools: codexTools,
}

func codexEntry(e Event, command string, seconds int) any {
	return usualEntry(e, command, seconds, ".*")
}
