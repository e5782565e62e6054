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
	Tools: []Tool{
		{Name: "Bash", Does: RunShell, Subject: "command"},
		{Name: "PowerShell", Does: RunPowerShell, Subject: "command"},
		{Name: "Monitor", Does: RunShell, Subject: "command"},
		{Name: "Read", Does: ReadFile, Subject: "file_path"},
		{Name: "Write", Does: WriteFile, Subject: "file_path", Content: "content"},
		{Name: "Edit", Does: EditFile, Subject: "file_path", Old: "old_string", New: "new_string"},
		{Name: "MultiEdit", Does: EditFile, Subject: "file_path", Edits: "edits", Old: "old_string", New: "new_string"},
		{Name: "NotebookEdit", Does: EditCell, Subject: "notebook_path", Content: "new_source"},
		{Name: "Glob", Does: ListFiles},
		{Name: "Grep", Does: SearchFiles},
		{Name: "LSP"},
		{Name: "WebFetch", Does: Fetch, Subject: "url"},
		{Name: "WebSearch", Does: SearchWeb},
		{Name: "Agent", Does: StartSubagent},
		{Name: "Skill"},
		{Name: "Workflow"},
		{Name: "CronCreate"},
		{Name: "EnterWorktree"},
		{Name: "ListMcpResourcesTool"},
		{Name: "ReadMcpResourceTool"},
		{Name: "SubagentHandback", Does: Report, Content: "message"},
		{Name: "TodoWrite", Does: Bookkeep},
		{Name: "TodoRead", Does: Bookkeep},
		{Name: "EnterPlanMode", Does: Bookkeep},
		{Name: "ExitPlanMode", Does: Bookkeep},
		{Name: "AskUserQuestion", Does: Bookkeep},
		{Name: "TaskCreate", Does: Bookkeep},
		{Name: "TaskUpdate", Does: Bookkeep},
		{Name: "TaskList", Does: Bookkeep},
		{Name: "TaskGet", Does: Bookkeep},
		{Name: "TaskOutput", Does: Bookkeep},
		{Name: "TaskStop", Does: Bookkeep},
		{Name: "ToolSearch", Does: Bookkeep},
	},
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
