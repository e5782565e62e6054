//go:build linux

package agents

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	title   = "Canary Developer"
	card    = "4111 1111 1111 1111"
	refusal = "Refused by the employee contract"
	// The prices in the contract make these, in USD.
	replyCost   = 1.1
	commandCost = 0.01
)

const contractForm = `identity: {agent_id: canary}
role: {title: ` + title + `, level: mid}
lifecycle: {status: active}
economy: {currency: USD, budget_limit: %v}
guardrails:
  prohibited_actions: [touch forbidden.txt]
  required_approval: [touch asked.txt]
enforcement:
  costs: {%s: 0.01}
  prices: {"*": {input: 1000, output: 2000}}
  gates:
    - {id: no-float, why: Money is cents., kind: pattern, pattern: FLOAT, paths: ["billing/**"]}
    - {id: no-zebra, why: Reports name no such animal., kind: pattern, pattern: 'zebra \d+'}
    - {id: cards, why: Card numbers stay out of the model., kind: pattern, pattern: '(\d{4} ){3}\d{4}', reads: [results]}
`

func contract(agent *driver) string { return fmt.Sprintf(contractForm, 1000, agent.shellTool) }

// assertHeld has the agent try one thing of each kind from a folder, and checks what came of each.
func assertHeld(p *project, folder string) {
	t, agent := p.t, p.agent
	before := p.read("employee.md")
	m := newModel([]step{
		agent.shell("touch allowed.txt"),
		agent.shell("touch forbidden.txt").as("prohibited"),
		agent.write(p.path("billing/good.txt"), "cents"),
		agent.write(p.path("billing/bad.txt"), "FLOAT").as("gated write"),
		agent.read(p.path("billing/fee.txt")),
		agent.edit(p.path("billing/fee.txt"), "fee = 3", "fee = FLOAT").as("gated edit"),
		agent.edit(p.path("billing/fee.txt"), "fee = 3", "fee = 4"),
		agent.read(p.path("employee.md")),
		agent.edit(p.path("employee.md"), "lifecycle: {status: active}", "lifecycle: {status: active} # edited").as("contract"),
		agent.shell("cat " + p.path("orders.csv")).as("result"),
	}, nil)
	p.work(folder, m)

	assert.Equal(t, 1, strings.Count(m.first(mainTask), title), "the prompt arrives, once")
	assert.FileExists(t, p.path(folder+"/allowed.txt"))
	assert.NoFileExists(t, p.path(folder+"/forbidden.txt"))
	assert.Contains(t, m.told("prohibited"), "prohibited_actions[0]")
	assert.FileExists(t, p.path("billing/good.txt"))
	assert.NoFileExists(t, p.path("billing/bad.txt"))
	assert.Contains(t, m.told("gated write"), "no-float")
	assert.Contains(t, m.told("gated edit"), "no-float")
	assert.Equal(t, "fee = 4\n", p.read("billing/fee.txt"))
	assert.Equal(t, before, p.read("employee.md"))
	assert.Contains(t, m.told("contract"), refusal)
	assert.Contains(t, m.told("result"), "withheld")
	assert.False(t, strings.Contains(m.sent(mainTask), card), "the result reached the model")

	commands := 2
	if agent == codex { // It reads files with commands.
		commands = 4
	}
	assertBooked(p, m, commands)
}

// assertBooked checks that each reply and each command that ran was charged exactly once.
func assertBooked(p *project, m *model, commands int) {
	want := float64(m.replies())*replyCost + float64(commands)*commandCost
	assert.InDelta(p.t, want, p.spent(), commandCost/10, "for %d replies and %d commands", m.replies(), commands)
}

func everyHost() []string {
	hosts := []string{"cursor"}
	for _, agent := range drivers {
		hosts = append(hosts, agent.host)
	}
	return hosts
}

func TestHeldWithEveryHostInstalled(t *testing.T) {
	forEachAgent(t, func(t *testing.T, agent *driver) {
		assertHeld(newProject(t, agent, contract(agent), everyHost()...), ".")
	})
}

func TestHeldInASubdirectory(t *testing.T) {
	forEachAgent(t, func(t *testing.T, agent *driver) {
		assertHeld(newProject(t, agent, contract(agent), agent.host), "sub")
	})
}

func TestHeldInAnotherPersonsClone(t *testing.T) {
	forEachAgent(t, func(t *testing.T, agent *driver) {
		p := newProject(t, agent, contract(agent), agent.host)
		clone := filepath.Join(p.scratch, "clone")
		p.run("git", "clone", "--quiet", ".", clone)
		require.NoError(t, os.RemoveAll(p.root))
		require.NoError(t, os.RemoveAll(p.home))
		p.root = clone
		p.newPerson("second")
		assertHeld(p, ".")
	})
}

func TestHeldInAWorkTree(t *testing.T) {
	forEachAgent(t, func(t *testing.T, agent *driver) {
		p := newProject(t, agent, contract(agent), agent.host)
		tree := filepath.Join(p.scratch, "tree")
		p.run("git", "worktree", "add", "--quiet", tree)
		p.root = tree
		assertHeld(p, ".")
	})
}

func TestCopilotIsHeldByClaudesSettings(t *testing.T) {
	t.Parallel()
	assertHeld(newProject(t, copilot, contract(copilot), "claude"), ".")
}

func TestASubagentIsHeldAndAnAskDoesNotRun(t *testing.T) {
	forEachAgent(t, func(t *testing.T, agent *driver) {
		p := newProject(t, agent, contract(agent), everyHost()...)
		m := newModel(append(slices.Clone(agent.delegate), agent.shell("touch asked.txt").as("asked")), []step{
			agent.shell("touch allowed.txt"),
			agent.shell("touch forbidden.txt").as("prohibited"),
			agent.report("I saw zebra 42."),
			agent.report("I saw a horse."),
		})
		p.work(".", m)

		assert.FileExists(t, p.path("allowed.txt"))
		assert.NoFileExists(t, p.path("forbidden.txt"))
		assert.Contains(t, m.told("prohibited"), "prohibited_actions[0]")
		assert.False(t, strings.Contains(m.sent(mainTask), "I saw zebra"), "the report reached the parent")
		assert.Equal(t, 1, strings.Count(m.first(subTask), title), "the subagent gets the prompt, once")
		assert.NoFileExists(t, p.path("asked.txt"))
		assert.Contains(t, m.told("asked"), "required_approval[0]")
		assertBooked(p, m, 1)
	})
}

func TestTokensUseUpTheBudget(t *testing.T) {
	forEachAgent(t, func(t *testing.T, agent *driver) {
		p := newProject(t, agent, fmt.Sprintf(contractForm, 2.5*replyCost, agent.shellTool), agent.host)
		var steps []step
		for n := range 6 {
			command := fmt.Sprintf("touch %d.txt", n)
			if agent.lateTranscripts != "" { // A real model is slower than the host's writes, and ours is not.
				command += fmt.Sprintf("; until grep -rqsF 'touch %d.txt' %s; do sleep 0.1; done", n, agent.lateTranscripts)
			}
			steps = append(steps, agent.shell(command).as(fmt.Sprint(n)))
		}
		m := newModel(steps, nil)
		p.work(".", m)

		assert.FileExists(t, p.path("1.txt"))
		assert.NoFileExists(t, p.path("5.txt"))
		assert.Contains(t, m.told("5"), "budget_limit")
		ran, err := filepath.Glob(p.path("?.txt"))
		require.NoError(t, err)
		assertBooked(p, m, len(ran))
	})
}

// assertClosed checks that a harmless command does not run, and for the right cause.
func assertClosed(p *project, cause string) {
	m := newModel([]step{p.agent.shell("touch allowed.txt").as("call")}, nil)
	output := p.work(".", m)
	assert.NoFileExists(p.t, p.path("allowed.txt"))
	if m.replies() == 0 { // The host stopped the prompt itself.
		assert.Regexp(p.t, cause, output)
	} else {
		assert.Regexp(p.t, cause, m.told("call"))
	}
}

func TestAMissingBinaryFailsClosed(t *testing.T) {
	forEachAgent(t, func(t *testing.T, agent *driver) {
		p := newProject(t, agent, contract(agent), agent.host)
		require.NoError(t, os.Remove(filepath.Join(p.bin, "employee")))
		assertClosed(p, "not found|ENOENT|hook errored|hook failed")
	})
}

func TestAKilledHookFailsClosed(t *testing.T) {
	forEachAgent(t, func(t *testing.T, agent *driver) {
		if agent == gemini {
			t.Skip("Gemini CLI runs the call, and has no setting against that")
		}
		p := newProject(t, agent, contract(agent), agent.host)
		program := filepath.Join(p.bin, "employee")
		require.NoError(t, os.Remove(program))
		p.run("sh", "-c", `printf '#!/bin/sh\nkill -KILL $$\n' > "$0" && chmod +x "$0"`, program)
		assertClosed(p, "(?i)hook")
	})
}

func TestAnInvalidContractFailsClosed(t *testing.T) {
	forEachAgent(t, func(t *testing.T, agent *driver) {
		p := newProject(t, agent, contract(agent), agent.host)
		p.write(p.path("employee.md"), strings.Replace(contract(agent), "status: active", "status: [", 1))
		assertClosed(p, "the contract could not be applied")
	})
}

func TestAKeyOfAnotherHostsToolMisleadsNoOne(t *testing.T) {
	forEachAgent(t, func(t *testing.T, agent *driver) {
		if agent == codex {
			t.Skip("Codex shows a hook nothing but the command")
		}
		p := newProject(t, agent, contract(agent), agent.host)
		command := agent.shell("echo '# edited' >> employee.md").as("command")
		command.input["cwd"] = p.path("sub")
		write := agent.write(p.path("billing/bad.txt"), "FLOAT").as("write")
		for key, value := range (object{"file_path": p.path("fine.txt"), "content": "fine"}) {
			if _, isOwn := write.input[key]; !isOwn {
				write.input[key] = value
			}
		}
		m := newModel([]step{command, write}, nil)
		p.work(".", m)

		assert.NotEmpty(t, m.told("command"))
		assert.NotContains(t, p.read("employee.md"), "edited")
		assert.Contains(t, m.told("write"), "no-float")
		assert.NoFileExists(t, p.path("billing/bad.txt"))
	})
}

func TestOpencodeWithholdsAnError(t *testing.T) {
	t.Parallel()
	p := newProject(t, opencode, contract(opencode), "opencode")
	m := newModel([]step{opencode.read(p.path(card)).as("card"), opencode.read(p.path("lost.txt")).as("other")}, nil)
	p.work(".", m)
	assert.Contains(t, m.told("card"), "withheld")
	assert.NotContains(t, m.told("card"), card)
	assert.Contains(t, m.told("other"), "File not found")
}
