package host

var geminiTools = []Tool{
	{Name: "run_shell_command", Does: RunShell, Subject: "command"},
	{Name: "read_file", Does: ReadFile, Subject: "file_path"},
	{Name: "read_many_files", Does: ReadFiles},
	{Name: "write_file", Does: WriteFile, Subject: "file_path", Content: "content"},
	{Name: "replace", Does: EditFile, Subject: "file_path", Old: "old_string", New: "new_string"},
	{Name: "list_directory", Does: ListFiles},
	{Name: "glob", Does: ListFiles},
	{Name: "grep_search", Does: SearchFiles},
	{Name: "web_fetch", Does: Fetch}, // Its URLs are in its prose.
	{Name: "google_web_search", Does: SearchWeb},
	{Name: "invoke_agent", Does: StartSubagent},
	{Name: "activate_skill"},
	{Name: "list_mcp_resources"},
	{Name: "read_mcp_resource"},
	{Name: "write_todos", Does: Bookkeep},
	{Name: "enter_plan_mode", Does: Bookkeep},
	{Name: "exit_plan_mode", Does: Bookkeep},
	{Name: "ask_user", Does: Bookkeep},
	{Name: "complete_task", Does: Bookkeep},
	{Name: "update_topic", Does: Bookkeep},
}
