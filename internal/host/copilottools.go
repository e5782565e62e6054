package host

// copilotSQL is our name for Copilot's tool sql, which keeps a session's to-do
// list. Under its own name, anyone's database tool would pass for bookkeeping.
const copilotSQL = "copilot_sql"

// Copilot gives a hook Claude Code's name for a tool, where there is one, but its own keys.
var copilotTools = []Tool{
	{Name: "Bash", Does: RunShell, Subject: "command"},
	{Name: "Read", Does: ReadFile, Subject: "path"},
	{Name: "Write", Does: WriteFile, Subject: "path", Content: "file_text"},
	{Name: "Edit", Does: EditFile, Subject: "path", Old: "old_str", New: "new_str", Keys: []string{"command"}},
	{Name: "apply_patch", Does: ApplyPatch, Subject: "command"},
	{Name: "Glob", Does: ListFiles},
	{Name: "Grep", Does: SearchFiles, Keys: []string{"path", "paths", "glob", "type"}},
	{Name: "WebFetch", Does: Fetch, Subject: "url"},
	{Name: "WebSearch", Does: SearchWeb},
	{Name: "Agent", Does: StartSubagent},
	{Name: "write_agent", Delegates: true},

	{Name: "skill"},
	{Name: "session_store_sql"}, // It reads earlier sessions, of other projects too.

	{Name: copilotSQL, Does: Bookkeep},
	{Name: "TodoWrite", Does: Bookkeep},
	{Name: "AskUserQuestion", Does: Bookkeep},
	{Name: "exit_plan_mode", Does: Bookkeep},
	{Name: "fetch_copilot_cli_documentation", Does: Bookkeep},
	{Name: "task_complete", Does: Bookkeep, Generic: true, Keys: []string{"summary"}},
	{Name: "read_bash", Does: Bookkeep, Relays: true, Generic: true, Keys: []string{"shellId", "delay"}},
	{Name: "stop_bash", Does: Bookkeep, Relays: true, Generic: true, Keys: []string{"shellId"}},
	{Name: "list_bash", Does: Bookkeep, Relays: true, Generic: true},
	{Name: "read_agent", Does: Bookkeep, Relays: true, Generic: true, Keys: []string{"agent_id", "wait", "timeout", "since_turn"}},
	{Name: "list_agents", Does: Bookkeep, Relays: true, Generic: true, Keys: []string{"include_completed", "scope"}},
}
