package host

var opencodeTools = []Tool{
	{Name: "bash", Does: RunShell, Subject: "command", Keys: []string{"workdir"}},
	{Name: "read", Does: ReadFile, Subject: "filePath"},
	{Name: "write", Does: WriteFile, Subject: "filePath", Content: "content"},
	{Name: "edit", Does: EditFile, Subject: "filePath", Old: "oldString", New: "newString", Keys: []string{"replaceAll"}},
	{Name: "apply_patch", Does: ApplyPatch, Subject: "patchText"},
	{Name: "glob", Does: ListFiles},
	{Name: "grep", Does: SearchFiles, Keys: []string{"path", "include"}},
	{Name: "webfetch", Does: Fetch, Subject: "url"},
	{Name: "websearch", Does: SearchWeb},
	{Name: "task", Does: StartSubagent},

	{Name: "lsp"},
	{Name: "skill"},
	{Name: "list_mcp_resources"},
	{Name: "list_mcp_resource_templates"},
	{Name: "read_mcp_resource"},

	{Name: "todowrite", Does: Bookkeep},
	{Name: "question", Does: Bookkeep, Generic: true, Keys: []string{"questions"}},
	{Name: "plan_exit", Does: Bookkeep, Generic: true},
	// opencode turns a malformed call into this one, which tells the model what was wrong.
	{Name: "invalid", Does: Bookkeep, Generic: true, Keys: []string{"tool", "error"}},
}
