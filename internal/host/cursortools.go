package host

var cursorTools = []Tool{
	{Name: "Shell", Does: RunShell, Subject: "command"},
	{Name: "Read", Does: ReadFile, Subject: "file_path"},
	{Name: "Write", Does: WriteFile, Subject: "file_path", Content: "content"},
	{Name: "Delete", Does: DeleteFile, Subject: "file_path"},
	{Name: "List", Does: ListFiles},
	{Name: "Grep", Does: SearchFiles},
	{Name: "Fetch", Does: Fetch, Subject: "url"},
	{Name: "WebFetch", Does: Fetch, Subject: "url"},
	{Name: "WebSearch", Does: SearchWeb},
	{Name: "Task", Does: StartSubagent},
}
