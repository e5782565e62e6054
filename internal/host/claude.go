package host

var claude = &Host{
	Name:            "claude",
	Settings:        ".claude/settings.json",
	OtherSettings:   []string{".claude/settings.local.json", "managed-settings.json"},
	ResultGaps:      "Claude Code cannot withhold the result of a call that fails, such as a command that exits 1: you get a warning, and the model gets the result. It also gets any result if the hook is killed.",
	PromptSize:      10_000,
	ProjectVariable: "CLAUDE_PROJECT_DIR",
	Answer:          claudeAnswer,
	Entry:           claudeEntry,
	OffKey:          "disableAllHooks",
	OffValue:        "true",
	Events: []Event{
		{Name: "PreToolUse", Moment: BeforeTool, Asks: true},
		{Name: "SessionStart", Moment: SessionStart},
		{Name: "SubagentStop", Moment: SubagentStop, Result: lastMessage},
		{Name: "PostToolUse", Moment: ToolRan, Output: claudeOutput, CanWithhold: always},
		{Name: "PostToolUseFailure", Moment: ToolRan, Output: outputUnder("error"), CanWithhold: never},
		{Name: "PermissionDenied", Moment: ToolDenied},
	},
	Tools: claudeTools,
}

func claudeAnswer(e Event, p Payload, r Reply) any {
	if r.Kind == Withhold { // Claude Code shows the model the result beside the reason of a block.
		return claudeReplacement(e, p, r.Text)
	}
	return usualAnswer(e, p, r)
}

func claudeEntry(e Event, command string, seconds int) any {
	return usualEntry(e, command, seconds, "*")
}
