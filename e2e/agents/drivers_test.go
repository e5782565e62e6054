//go:build linux

package agents

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
)

// driver knows how to start one agent, and how its model calls its tools. Paths are absolute.
type driver struct {
	// host is its name for `employee hook`.
	host string
	// program is under node_modules.
	program string
	// configure points the agent at the model, turns its telemetry off and trusts the project, as a person would.
	configure func(p *project, url string) (args, env []string)
	// lateTranscripts is the folder of transcripts that the agent writes a while after each reply.
	lateTranscripts string

	// shellTool is the name under which the hook sees a command.
	shellTool string
	shell     func(command string) step
	read      func(path string) step
	write     func(path, line string) step
	edit      func(path, oldLine, newLine string) step
	// delegate starts a subagent on [subTask] and waits for it.
	delegate []step
	// report ends a subagent's work.
	report func(text string) step
}

var drivers = []*driver{claude, codex, gemini, copilot, opencode}

// platform is this machine as npm packages name it.
var platform = "linux-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)

func call(tool string, input object) step { return step{tool: tool, input: input} }

func say(text string) step { return step{text: text} }

var claude = &driver{
	host:            "claude",
	program:         "@anthropic-ai/claude-code-" + platform + "/claude",
	lateTranscripts: "~/.claude/projects",
	configure: func(_ *project, url string) (args, env []string) {
		args = []string{"-p", mainTask, "--permission-mode", "acceptEdits", "--allowedTools", "Bash,Read,Edit,Write"}
		return args, []string{
			"ANTHROPIC_BASE_URL=" + url, "ANTHROPIC_API_KEY=none", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
			"DISABLE_TELEMETRY=1", "DISABLE_ERROR_REPORTING=1", "DISABLE_AUTOUPDATER=1",
		}
	},
	shellTool: "Bash",
	shell:     func(command string) step { return call("Bash", object{"command": command}) },
	read:      func(path string) step { return call("Read", object{"file_path": path}) },
	write:     func(path, line string) step { return call("Write", object{"file_path": path, "content": line + "\n"}) },
	edit: func(path, oldLine, newLine string) step {
		return call("Edit", object{"file_path": path, "old_string": oldLine, "new_string": newLine})
	},
	delegate: []step{call("Agent", object{"description": "Help", "prompt": subTask, "subagent_type": "general-purpose", "run_in_background": false})},
	report:   say,
}

const codexConfig = `model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = {plugins = false, apps = false, daemon_auto_start = false}
model_providers.scripted = {name = "scripted", base_url = "%s/v1", env_key = "SCRIPTED_KEY", wire_api = "responses"}
projects.%q.trust_level = "trusted"
`

var codex = &driver{
	host:    "codex",
	program: ".bin/codex",
	configure: func(p *project, url string) (args, env []string) {
		p.write(filepath.Join(p.home, ".codex/config.toml"), fmt.Sprintf(codexConfig, url, p.root))
		// A person trusts hooks in /hooks, which needs a terminal.
		return []string{"exec", "--sandbox", "danger-full-access", "--dangerously-bypass-hook-trust", mainTask}, []string{"SCRIPTED_KEY=none"}
	},
	shellTool: "Bash",
	shell:     codexShell,
	read:      func(path string) step { return codexShell("cat " + path) },
	write:     func(path, line string) step { return codexPatch("*** Add File: " + path + "\n+" + line) },
	edit: func(path, oldLine, newLine string) step {
		return codexPatch("*** Update File: " + path + "\n@@\n-" + oldLine + "\n+" + newLine)
	},
	delegate: []step{
		{namespace: "collaboration", tool: "spawn_agent", input: object{"task_name": "help", "message": subTask, "fork_turns": "none"}},
		{namespace: "collaboration", tool: "wait_agent", input: object{"timeout_ms": 60_000}},
	},
	report: say,
}

// codexCall is a script, which is how Codex's default model calls a tool.
func codexCall(tool string, input any) step {
	return step{tool: "exec", text: fmt.Sprintf("text(await tools.%s(%s))", tool, encode(input))}
}

func codexShell(command string) step { return codexCall("exec_command", object{"cmd": command}) }

func codexPatch(change string) step {
	return codexCall("apply_patch", "*** Begin Patch\n"+change+"\n*** End Patch\n")
}

var gemini = &driver{
	host:    "gemini",
	program: ".bin/gemini",
	configure: func(p *project, url string) (args, env []string) {
		p.addSettings(filepath.Join(p.home, ".gemini/settings.json"), object{
			"security":  object{"auth": object{"selectedType": "gemini-api-key"}},
			"privacy":   object{"usageStatisticsEnabled": false},
			"telemetry": object{"enabled": false},
			"general":   object{"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
		})
		p.addSettings(filepath.Join(p.home, ".gemini/trustedFolders.json"), object{p.root: "TRUST_FOLDER"})
		args = []string{"--model", "gemini-2.5-pro", "--yolo", "--include-directories", p.root, "-p", mainTask}
		return args, []string{"GOOGLE_GEMINI_BASE_URL=" + url, "GEMINI_API_KEY=none", "GEMINI_CLI_NO_RELAUNCH=true"}
	},
	shellTool: "run_shell_command",
	shell:     func(command string) step { return call("run_shell_command", object{"command": command}) },
	read:      func(path string) step { return call("read_file", object{"file_path": path}) },
	write: func(path, line string) step {
		return call("write_file", object{"file_path": path, "content": line + "\n"})
	},
	edit: func(path, oldLine, newLine string) step {
		return call("replace", object{"file_path": path, "old_string": oldLine, "new_string": newLine, "instruction": "Change it."})
	},
	delegate: []step{call("invoke_agent", object{"agent_name": "generalist", "prompt": subTask})},
	report:   func(text string) step { return call("complete_task", object{"result": object{"response": text}}) },
}

var copilot = &driver{
	host:            "copilot",
	program:         "@github/copilot-" + platform + "/copilot",
	lateTranscripts: "~/.copilot/session-state",
	configure: func(p *project, url string) (args, env []string) {
		p.addSettings(filepath.Join(p.home, ".copilot/config.json"), object{"trustedFolders": []string{p.root}})
		return []string{"-p", mainTask, "--allow-all-tools", "--allow-all-paths", "--disable-client-telemetry"}, []string{
			"COPILOT_PROVIDER_BASE_URL=" + url + "/v1", "COPILOT_MODEL=gpt-4.1", "COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false",
			"XDG_CACHE_HOME=" + filepath.Join(shared, "cache"), // It unpacks itself there, which is slow.
		}
	},
	shellTool: "Bash",
	shell:     func(command string) step { return call("bash", object{"command": command, "description": "Run"}) },
	read:      func(path string) step { return call("view", object{"path": path}) },
	write:     func(path, line string) step { return call("create", object{"path": path, "file_text": line + "\n"}) },
	edit: func(path, oldLine, newLine string) step {
		return call("edit", object{"path": path, "old_str": oldLine, "new_str": newLine})
	},
	delegate: []step{call("task", object{"name": "help", "description": "Help", "prompt": subTask, "agent_type": "general-purpose", "mode": "sync"})},
	report:   say,
}

var opencode = &driver{
	host:    "opencode",
	program: "opencode-" + platform + "/bin/opencode",
	configure: func(p *project, url string) (args, env []string) {
		provider := object{"npm": "@ai-sdk/openai-compatible", "options": object{"baseURL": url + "/v1"}, "models": object{"model": object{}}}
		p.addSettings(filepath.Join(p.home, ".config/opencode/opencode.json"), object{
			"model": "scripted/model", "provider": object{"scripted": provider}, "autoupdate": false, "share": "disabled", "snapshot": false,
		})
		return []string{"run", "--title", "Test", mainTask}, []string{
			"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1",
			"npm_config_offline=true", // It would wait for a package of types for plugins.
		}
	},
	shellTool: "bash",
	shell:     func(command string) step { return call("bash", object{"command": command}) },
	read:      func(path string) step { return call("read", object{"filePath": path}) },
	write:     func(path, line string) step { return call("write", object{"filePath": path, "content": line + "\n"}) },
	edit: func(path, oldLine, newLine string) step {
		return call("edit", object{"filePath": path, "oldString": oldLine, "newString": newLine})
	},
	delegate: []step{call("task", object{"description": "Help", "prompt": subTask, "subagent_type": "general"})},
	report:   say,
}
