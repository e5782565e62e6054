package host

// Codex gives a hook a tool's namespace and its name with nothing between them.
var codexTools = []Tool{
	{Name: "Bash", Does: RunShell, Subject: "command", Keys: []string{"workdir"}},
	{Name: "apply_patch", Does: ApplyPatch, Subject: "command"},
	{Name: "view_image", Does: ReadFile, Subject: "path"},
	{Name: "web_search", Does: SearchWeb},
	{Name: "webrun", Does: Fetch}, // It searches, and opens URLs anywhere in its input.

	{Name: "spawn_agent", Does: StartSubagent},
	{Name: "multi_agent_v1send_input", Does: StartSubagent},
	{Name: "multi_agent_v1resume_agent", Does: StartSubagent},
	{Name: "collaborationspawn_agent", Does: StartSubagent},
	{Name: "collaborationfollowup_task", Does: StartSubagent},
	{Name: "collaborationsend_message", Does: StartSubagent},

	{Name: "create_goal"}, // It gives the agent more turns.
	{Name: "request_permissions"},
	{Name: "list_available_plugins_to_install"},
	{Name: "request_plugin_install"},
	{Name: "list_mcp_resources"},
	{Name: "list_mcp_resource_templates"},
	{Name: "read_mcp_resource"},
	{Name: "image_genimagegen", Uploads: []string{"referenced_image_paths"}},
	{Name: "skillslist"},
	{Name: "skillsread"},
	{Name: "memorieslist"},
	{Name: "memoriesread"},
	{Name: "memoriessearch"},
	{Name: "memoriesadd_ad_hoc_note"},

	{Name: "update_plan", Does: Bookkeep},
	{Name: "request_user_input", Does: Bookkeep},
	{Name: "request_user_input_async", Does: Bookkeep},
	{Name: "send_message_to_user_async", Does: Bookkeep, Generic: true, Keys: []string{"message"}},
	{Name: "get_goal", Does: Bookkeep, Generic: true},
	{Name: "update_goal", Does: Bookkeep, Generic: true, Keys: []string{"status"}},
	{Name: "get_context_remaining", Does: Bookkeep},
	{Name: "new_context", Does: Bookkeep, Generic: true},
	{Name: "environment_info", Does: Bookkeep, Generic: true, Keys: []string{"environment_id"}},
	{Name: "wait_for_environment", Does: Bookkeep, Generic: true, Keys: []string{"environment_id"}},
	{Name: "list_agent_models", Does: Bookkeep, Generic: true},
	{Name: "clockcurr_time", Does: Bookkeep},
	{Name: "clocksleep", Does: Bookkeep},
	{Name: "multi_agent_v1wait_agent", Does: Bookkeep, Relays: true},
	{Name: "multi_agent_v1close_agent", Does: Bookkeep, Relays: true},
	{Name: "collaborationwait_agent", Does: Bookkeep, Relays: true},
	{Name: "collaborationlist_agents", Does: Bookkeep, Relays: true},
	{Name: "collaborationinterrupt_agent", Does: Bookkeep, Relays: true},
}
