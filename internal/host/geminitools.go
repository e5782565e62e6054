package host

// geminiOrderKey may be in the input of any tool, to make the call wait for those before it.
const geminiOrderKey = "wait_for_previous"

var geminiTools = []Tool{
	{Name: "run_shell_command", Does: RunShell, Subject: "command", Keys: []string{"dir_path"}},
	{Name: "read_file", Does: ReadFile, Subject: "file_path", CorrectsPath: true},
	{Name: "read_many_files", Does: ReadFiles, Keys: []string{"include", "exclude"}},
	{Name: "write_file", Does: WriteFile, Subject: "file_path", Content: "content", CorrectsPath: true},
	{
		Name: "replace", Does: EditFile, Subject: "file_path", Old: "old_string", New: "new_string", Keys: []string{"allow_multiple"},
		CorrectsPath: true, FindsByEnding: true, Reindents: true,
	},
	{Name: "list_directory", Does: ListFiles},
	{Name: "glob", Does: ListFiles},
	{Name: "grep_search", Does: SearchFiles, Keys: []string{"dir_path", "include_pattern", "no_ignore"}, CorrectsPath: true},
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
	{Name: "list_background_processes", Does: Bookkeep},
	{Name: "read_background_output", Does: Bookkeep, Relays: true},
	// It reads only the manual that comes with Gemini CLI.
	{Name: "get_internal_docs", Does: Bookkeep, Generic: true, Keys: []string{"path", geminiOrderKey}},
	{Name: "tracker_create_task", Does: Bookkeep, Generic: true, Keys: []string{"title", "description", "type", "parentId", "dependencies", geminiOrderKey}},
	{Name: "tracker_update_task", Does: Bookkeep, Generic: true, Keys: []string{"id", "title", "description", "status", "dependencies", geminiOrderKey}},
	{Name: "tracker_get_task", Does: Bookkeep, Generic: true, Keys: []string{"id", geminiOrderKey}},
	{Name: "tracker_list_tasks", Does: Bookkeep, Generic: true, Keys: []string{"status", "type", "parentId", geminiOrderKey}},
	{Name: "tracker_add_dependency", Does: Bookkeep, Generic: true, Keys: []string{"taskId", "dependencyId", geminiOrderKey}},
	{Name: "tracker_visualize", Does: Bookkeep, Generic: true, Keys: []string{geminiOrderKey}},
}
