package host

var cursorTools = []Tool{
	{Name: "Shell", Does: RunShell, Subject: "command", Keys: []string{"cwd", "working_directory"}},
	{Name: "Read", Does: ReadFile, Subject: "file_path"},
	{Name: "Write", Does: WriteFile, Subject: "file_path", Content: "content"},
	{Name: "Delete", Does: DeleteFile, Subject: "file_path"},
	{Name: "List", Does: ListFiles},
	{Name: "Grep", Does: SearchFiles, Keys: []string{"path", "file_path", "glob", "type"}},
	{Name: "ReadLints", Does: ReadFiles}, // A diagnostic may quote its file.
	{Name: "Fetch", Does: Fetch, Subject: "url"},
	{Name: "WebFetch", Does: Fetch, Subject: "url"},
	{Name: "WebSearch", Does: SearchWeb},
	{Name: "Task", Does: StartSubagent},
	{Name: "WriteShellStdin"}, // A hook is told only the length of what the shell gets.
	{Name: "ListMcpResources"},
	{Name: "FetchMcpResource"},
	{Name: "ComputerUse", Generic: true},
	{Name: "RecordScreen", Generic: true},
}
