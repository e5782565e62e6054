package host

var codexTools = []Tool{
	{Name: "Bash", Does: RunShell, Subject: "command"},
	{Name: "apply_patch", Does: ApplyPatch, Subject: "command"},
	{Name: "spawn_agent", Does: StartSubagent},
	{Name: "web_search", Does: SearchWeb},
	{Name: "update_plan", Does: Bookkeep},
	{Name: "request_user_input", Does: Bookkeep},
}
