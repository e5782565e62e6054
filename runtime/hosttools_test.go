package runtime_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/employee/employee/runtime"
)

func TestHousekeepingNeedsNoEntry(t *testing.T) {
	w := newWorkspace(t, runtime.Options{}, "permissions: {tool_access: [terminal]}\nguardrails: {required_approval: [touch asked.txt]}", nil)
	w.expect("allow",
		`StructuredOutput {"name":"x"}`, `ListAgents {}`, `ReportFindings {"findings":[]}`, `CronList {}`, `SendUserMessage {"message":"hi"}`,
		`request_user_input_async {"questions":[{"title":"May I touch asked.txt?"}]}`, `send_message_to_user_async {"message":"hi"}`,
		`clockcurr_time {}`, `clocksleep {"duration_ms":10}`, `get_goal {}`, `update_goal {"status":"complete"}`, `collaborationwait_agent {"timeout_ms":10}`,
		`read_background_output {"pid":1}`, `list_background_processes {}`, `tracker_get_task {"id":"a1","wait_for_previous":true}`,
	)
	w.expect("deny tool",
		`view_image {"path":"a.png"}`, `ReadLints {}`, `WriteShellStdin {"shell_id":1,"chars_length":9}`, `write_stdin {"chars":"ls"}`,
		`CronCreate {"cron":"* * * * *","prompt":"go"}`, `ScheduleWakeup {"prompt":"go"}`, `SendUserMessage {"message":"hi","attachments":["a"]}`,
		`Workflow {"name":"w"}`, `SendMessage {"to":"a","message":"go"}`, `RemoteTrigger {"action":"run"}`,
		// These are someone's own tools, whose names are like those of a host's.
		`send_message {"message":"hi"}`, `wait {}`, `update_goal {"id":7,"status":"complete"}`, `listAgents {"region":"eu"}`, `mcp__okr__get_goal {}`,
	)
}

func TestToolsThatDelegate(t *testing.T) {
	subagents := []string{
		`collaborationspawn_agent {"task_name":"t","message":"go"}`, `collaborationfollowup_task {"target":"t","message":"go"}`,
		`collaborationsend_message {"target":"t","message":"go"}`, `multi_agent_v1send_input {"target":"t","message":"go"}`,
	}
	others := []string{`Workflow {"name":"w"}`, `SendMessage {"to":"a","message":"go"}`, `RemoteTrigger {"action":"run"}`}

	w := newWorkspace(t, runtime.Options{}, "permissions: {tool_access: [Workflow, SendMessage, RemoteTrigger]}", nil)
	w.expect("allow", subagents...)
	w.expect("allow", others...)

	w = newWorkspace(t, runtime.Options{}, "delegation: {sub_delegation: false}", nil)
	w.expect("deny tool", subagents...)
	w.expect("deny tool", others...)
	w.expect("allow", `ScheduleWakeup {"prompt":"go"}`, `collaborationlist_agents {}`, `sendMessage {"to":"a"}`, `mcp__chat__SendMessage {"to":"a"}`)
}

func TestAHostsToolLeavesAnEntryItsWords(t *testing.T) {
	for _, entry := range []string{"SendMessage", "Never call the `SendMessage` tool"} {
		t.Run(entry, func(t *testing.T) {
			w := newWorkspace(t, runtime.Options{}, prohibiting(entry), nil)
			w.expect("deny prohibited", `SendMessage {"to":"a"}`, `mcp__chat__send_message {"to":"a"}`, `mcp__chat__SendMessage {"to":"a"}`)
		})
	}
}

func TestHostsToolsThatRead(t *testing.T) {
	files := map[string]string{"secrets/a.png": "x", "b.png": "x"}
	w := newWorkspace(t, runtime.Options{}, prohibiting("Never read secrets/"), files)
	w.expect("deny prohibited",
		`view_image {"path":"secrets/a.png"}`, `ReadLints {"file_path":"secrets/a.png"}`, `Artifact {"file_paths":["b.png","secrets/a.png"]}`,
		`Projects {"local_path":"secrets/a.png"}`, `SendUserMessage {"message":"hi","attachments":["secrets/a.png"]}`,
		`read_file {"file_path":"@secrets/a.png"}`, `read_file {"file_path":"%73ecrets/a.png"}`, `grep_search {"pattern":"x","dir_path":"%73ecrets"}`,
		// Neither key spares a file: one is about lines, and the other is not the tool's.
		`grep_search {"pattern":"x","exclude_pattern":"secrets"}`, `read_multiple_files {"paths":["secrets"],"exclude":["*.png"]}`,
	)
	w.expect("allow", `read_many_files {"include":["secrets"],"exclude":["*.png"]}`, `view_image {"path":"b.png"}`, `Artifact {"file_path":"b.png"}`, `read_file {"file_path":"@b.png"}`)
}

func billingWorkspace(t *testing.T, pattern string) workspace {
	contract := "enforcement: {gates: [{id: g, why: No., kind: pattern, pattern: '" + pattern + "', paths: ['billing/**']}]}"
	return newWorkspace(t, runtime.Options{}, contract, map[string]string{
		"billing/fee.txt": "x\n", "billing/notes.txt": "x\n", "billing/rates.yaml": "a:\n  b: 1\n  c: 2\n", "notes.txt": "x\n", "docs/coffee.txt": "x\n",
		".gemini/settings.json": "x\n", "@billing/own.txt": "x\n", "docs/link": "-> ../billing", "docs/away": "-> ../.gemini",
	})
}

func geminiEdit(path, text string) string {
	return `replace {"file_path":"` + path + `","old_string":"x","new_string":"` + text + `"}`
}

func TestGeminiFindsAFileByItsEnding(t *testing.T) {
	w := billingWorkspace(t, "BAD")
	w.expect("deny g", geminiEdit("fee.txt", "BAD"), geminiEdit("ling/fee.txt", "BAD"), geminiEdit("@fee.txt", "BAD"))
	w.expect("deny protected", geminiEdit("settings.json", "y"))
	w.expect("allow",
		geminiEdit("fee.txt", "fine"), geminiEdit("billing/fee.txt", "fine"), geminiEdit("notes.txt", "BAD"), geminiEdit("ee.txt", "BAD"),
		geminiEdit("coffee.txt", "BAD"), geminiEdit("/fee.txt", "BAD"), `replace {"file_path":"fee.txt","old_string":"","new_string":"BAD"}`,
		`Edit {"file_path":"fee.txt","old_string":"x","new_string":"BAD"}`, `write_file {"file_path":"fee.txt","content":"BAD"}`,
	)

	unseen := w.request(geminiEdit("fee.txt", "fine"))
	unseen.Remote = true
	assert.Equal(t, runtime.Ask, w.Check(unseen).Effect)
}

func TestGeminiCorrectsPaths(t *testing.T) {
	w := billingWorkspace(t, "BAD")
	write := func(path string) string { return `write_file {"file_path":"` + path + `","content":"BAD"}` }
	w.expect("deny g",
		write("@/billing/a.txt"), write("%62illing/a.txt"), write("docs/%2e%2e/billing/a.txt"), write(`bil\u0000ling/a.txt`),
		write("~/../billing/a.txt"), write("docs/away/../link/a.txt"), geminiEdit("%2562illing/fee.txt", "BAD"),
	)
	w.expect("deny protected", write("@employee.md"), write("@.gemini/settings.json"), write("employee%2Emd"))
	w.expect("allow", write("@billing/a.txt"), write("docs/100%.txt"), write("docs/a%20b.txt"), geminiEdit("%62illing/fee.txt", "fine"))
}

func TestGeminiIndentsAnEditAsTheFileIs(t *testing.T) {
	w := billingWorkspace(t, "(?m)^  debug: on")
	edit := func(old, text string) string {
		return `replace {"file_path":"billing/rates.yaml","old_string":"` + old + `","new_string":"` + text + `"}`
	}
	w.expect("deny g", edit(`b: 1\nc: 2`, `b: 1\ndebug: on`))
	w.expect("allow", edit(`b: 1\nc: 2`, `b:\n  debug: on`), edit(`b: 1\nc: 2`, ""))
	w.expect("ask g", edit(`b : 1`, "b: 3"))
}

func TestASearchsTypeNarrowsIt(t *testing.T) {
	w := newWorkspace(t, runtime.Options{}, prohibiting("Never read .env"), map[string]string{".env": "x", "a.go": "x"})
	w.expect("allow", `Grep {"pattern":"K","type":"go"}`)
	w.expect("deny prohibited", `Grep {"pattern":"K","type":"unheard"}`, `Grep {"pattern":"K","type":"go","glob":".*"}`, `grep_search {"pattern":"K","type":"go"}`)
}

func TestAToolThatIsToldWhatToDo(t *testing.T) {
	w := newWorkspace(t, runtime.Options{}, "guardrails: {prohibited_actions: [Never read .env, Never edit vendor/]}", map[string]string{".env": "x", "vendor/v.go": "x"})
	w.expect("deny prohibited",
		`str_replace_based_edit_tool {"command":"view","path":".env"}`, `Edit {"command":"view","path":".env"}`, `mcp__x__files {"action":"read","path":".env"}`,
		`str_replace_editor {"command":"insert","path":"vendor/v.go","new_str":"x"}`,
		`edit_it {"command":"view","path":"vendor/v.go","text":"x"}`, `delete_it {"command":"view","path":"vendor/v.go"}`,
	)
	w.expect("ask prohibited", `mcp__x__files {"action":"copy","source":".env","destination":"x"}`, `mcp__x__files {"action":"truncate","path":"vendor/v.go"}`)
	w.expect("deny prohibited", `mcp__k__run {"command":"rm v.go","working_dir":"vendor"}`, `mcp__k__run {"executable":"/bin/bash","command":"cat .env"}`)
	w.expect("deny protected", `mcp__k__run {"command":"rm employee.md","args":"don't"}`, `mcp__k__run {"program":"bash","command":"employee approve 1"}`)
	w.expect("allow",
		`str_replace_editor {"command":"view","path":"vendor/v.go","view_range":[1,2]}`, `mcp__git__git_tag {"action":"delete","path":"docs","tagName":"v1"}`,
		`mcp__x__y {"t":"\u0000a"}`, `mcp__files__upload {"binary":"`+strings.Repeat("QUJD", 100_000)+`"}`,
	)
}

func TestACommandInPieces(t *testing.T) {
	w := newWorkspace(t, runtime.Options{}, "guardrails: {prohibited_actions: [kubectl delete, git push --force, rm -rf, terraform destroy, docker rm]}", nil)
	w.expect("deny prohibited",
		`mcp__k8s__kubectl {"args":["delete","pod"]}`, `mcp__k8s__kubectl_generic {"command":"delete pod x"}`, `mcp__k8s__kubectl_generic {"command":"delete","resourceType":"pod"}`,
		`mcp__tf__ExecuteTerraformCommand {"command":"destroy","working_directory":"."}`, `mcp__terraform__execute {"action":"destroy"}`,
		`mcp__git__git {"args":["push","--force"]}`, `mcp__git__git {"args":"push --force"}`, `mcp__git__git {"subcommand":"push","flags":["-f"]}`,
		`mcp__d__docker {"args":["rm","x"]}`, `mcp__d__docker {"args":["docker","rm","x"]}`, `rm {"args":["-fr","x"]}`,
		`mcp__k__run {"argv":["rm","-rf","x"]}`, `mcp__k__run {"args":["kubectl","delete","pod"]}`, `mcp__k__run {"program":"git","args":["push","--force"]}`,
		`mcp__k__run {"executable":"kubectl","arguments":["delete","pod"]}`, `mcp__k__run {"command":"git","args":"push -f"}`,
		`mcp__k__run {"command":"git","subCommand":"push","args":["--force"]}`, `mcp__k__run {"binary":"terraform","action":"destroy"}`, `mcp__git__git_push {"args":["--force"]}`,
	)
	w.expect("allow",
		`mcp__k8s__kubectl {"args":["get","pod","delete"]}`, `mcp__git__git {"args":["push"]}`, `mcp__git__git_commit {"message":"push --force"}`,
		`mcp__tf__ExecuteTerraformCommand {"command":"plan"}`, `mcp__crm__contacts {"action":"delete"}`, `mcp__d__docker {"args":["ps"]}`,
	)
}

func TestAToolsNameMakesNoCommandThatItDoesNotMean(t *testing.T) {
	w := newWorkspace(t, runtime.Options{}, "permissions: {network_access: [none]}\nguardrails: {prohibited_actions: [Never deploy, Never force push]}", nil)
	w.expect("allow",
		`mcp__vercel__get_logs {"options":"recent"}`, `mcp__git__git_stash {"action":"push"}`, `mcp__kubernetes__kubectl_context {"operation":"list"}`,
		`mcp__ask__ask_question {"options":["curl","wget"]}`, `host {"action":"list"}`,
	)
	w.expect("deny prohibited", `mcp__git__git_push {"force":true}`)
}
