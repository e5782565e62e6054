package cli

import "github.com/spf13/cobra"

// The jobs by which --help lists the subcommands.
const (
	groupWrite   = "write"
	groupEnforce = "enforce"
	groupApprove = "approve"
	groupWatch   = "watch"
	groupCI      = "ci"
	groupPublish = "publish"
)

var groups = []*cobra.Group{
	{ID: groupWrite, Title: "Write and try a contract:"},
	{ID: groupEnforce, Title: "Hold an agent to it:"},
	{ID: groupApprove, Title: "Answer an agent's questions:"},
	{ID: groupWatch, Title: "See what agents did and spent:"},
	{ID: groupCI, Title: "Check a change (employee-lint validates contracts):"},
	{ID: groupPublish, Title: "Publish prompts and docs:"},
}

const rootExample = `  employee init
  employee check --tool Bash --input '{"command": "git push --force"}'
  employee hook install claude`

// commandHelp is what --help adds to a subcommand's own description.
type commandHelp struct {
	name        string
	group       string
	example     string
	subcommands []commandHelp
}

// commandHelps holds only constants, as every hook call pays for what is done at start-up.
var commandHelps = []commandHelp{
	{name: "init", group: groupWrite, example: `  employee init
  employee init --from AGENTS.md .claude/settings.json`},
	{name: "explain", group: groupWrite, example: `  employee explain
  employee explain -c agents/support.md --json`},
	{name: "check", group: groupWrite, example: `  employee check --tool Bash --input '{"command": "git push --force"}'
  employee check --action "export the customer list"
  employee check --task "review the billing code" --json`},
	{name: "model", group: groupWrite, example: `  employee model fetch
  employee model test agents`, subcommands: []commandHelp{
		{name: "fetch", example: `  employee model fetch
  employee model fetch --to agents/model`},
		{name: "test", example: `  employee model test agents`},
	}},

	{name: "hook", group: groupEnforce, example: `  employee hook install claude
  employee hook status
  employee hook claude < event.json`, subcommands: []commandHelp{
		{name: "install", example: `  employee hook install claude
  employee hook install codex -c agents/developer.md --project .`},
		{name: "status", example: `  employee hook status
  employee hook status codex --json`},
		{name: "uninstall", example: `  employee hook uninstall claude`},
	}},
	{name: "mcp", group: groupEnforce, example: `  employee mcp --name files -- mcp-server-filesystem /srv/agent`},
	{name: "admit", group: groupEnforce, example: `  employee admit --tool refund --input '{"amount": 250}' --task-id ticket-42
  employee admit --action "search the archive" --cost 0.10 --wait 5m
  employee admit --stream < requests.jsonl`},
	{name: "triage", group: groupEnforce, example: `  employee triage --classifier 'sh classifier.sh' queue.jsonl`},

	{name: "approvals", group: groupApprove, example: `  employee approvals
  employee approvals k3v7qmxd2a5f
  employee approvals --follow --json`},
	{name: "approve", group: groupApprove, example: `  employee approve k3v7qmxd2a5f`},
	{name: "reject", group: groupApprove, example: `  employee reject k3v7qmxd2a5f --why "It was refunded already."`},

	{name: "log", group: groupWatch, example: `  employee log --since 12h
  employee log --rule prohibited --json`},
	{name: "ledger", group: groupWatch, example: `  employee ledger --since 30d
  employee ledger --html ledger.html`},
	{name: "staff", group: groupWatch, example: `  employee staff agents
  employee staff agents --format prometheus`},
	{name: "budget", group: groupWatch, example: `  employee budget
  employee budget --json`, subcommands: []commandHelp{
		{name: "reserve", example: `  employee budget reserve call-1 2.00 --task-id report`},
		{name: "settle", example: `  employee budget settle call-1 1.75`},
		{name: "release", example: `  employee budget release call-1`},
		{name: "record", example: `  employee budget record 0.25 --id call-2
  employee budget record --usage '{"model": "large-2", "input": 1200, "output": 300}'`},
		{name: "reset", example: `  employee budget reset
  employee budget reset --pool company`},
	}},

	{name: "diff", group: groupCI, example: `  employee diff old.md employee.md
  employee diff --base origin/main --format markdown`},
	{name: "gate", group: groupCI, example: `  employee gate .
  employee gate --allow-empty billing/fee.go README.md`},
	{name: "replay", group: groupCI, example: `  employee replay -c next.md
  employee replay ~/.codex/sessions`},

	{name: "prompt", group: groupPublish, example: `  employee prompt
  employee prompt --task "change the invoice total"`},
	{name: "docs", group: groupPublish, example: `  employee docs docs
  employee docs --check docs
  employee docs --html site agents`},
	{name: "export", group: groupPublish, example: `  employee export --format messages
  employee export --format skill --skills .claude/skills`},
}

// addHelp groups the subcommands by job, and gives each command its examples.
func addHelp(root *cobra.Command) {
	root.Example = rootExample
	root.AddGroup(groups...)
	describeSubcommands(root, commandHelps)
}

func describeSubcommands(parent *cobra.Command, helps []commandHelp) {
	for _, cmd := range parent.Commands() {
		name := cmd.Name()
		for _, help := range helps {
			if help.name != name {
				continue
			}
			cmd.GroupID = help.group
			cmd.Example = help.example
			describeSubcommands(cmd, help.subcommands)
		}
	}
}
