package host

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/repo"
	"github.com/employee/employee/internal/call/system"
)

var codex = &Host{
	Name:         "codex",
	Settings:     ".codex/hooks.json",
	UserSettings: func() string { return inHome("CODEX_HOME", ".codex", "hooks.json") },
	SkippedBy:    "codex exec and every other run until they are trusted, unless it has --dangerously-bypass-hook-trust; --disable hooks; and --ignore-user-config, which drops the trust",
	Trust:        codexTrust,
	Transcript: &Transcript{
		Files: func(p Payload, _ bool) []string { return namedTranscripts(p) },
		Marks: []string{`"token_`, `"turn_context"`, `"session_meta"`}, Read: codexTokens, Off: "--ephemeral",
	},
	OtherSettings: []string{".codex/config.toml"},
	Note:          "Codex skips new or changed hooks until you trust them: open /hooks in Codex, in a trusted project.",
	ResultGaps:    "Codex shows no hook an MCP tool's error, a web search, what a command prints while it is still running, or the middle of a long output, so the model may get those unread.",
	PromptSize:    8_000, // Its limit is about 2,500 tokens.
	Answer:        usualAnswer,
	Entry:         codexEntry,
	OffKey:        "disableAllHooks",
	OffValue:      "true",
	Events: []Event{
		{Name: "PreToolUse", Moment: BeforeTool}, // Codex ignores an ask and runs the call, so we deny it.
		{Name: "SessionStart", Moment: SessionStart},
		{Name: "UserPromptSubmit", Moment: PersonsPrompt, Prompt: usualPrompt},
		{Name: "SubagentStart", Moment: SubagentStart},
		{Name: "SubagentStop", Moment: SubagentStop, Result: lastMessage},
		{Name: "PostToolUse", Moment: ToolRan, Output: outputUnder("tool_response"), CanWithhold: always, ExitWithholds: true},
		{Name: "Stop", Moment: TurnEnd},
	},
	Tools: codexTools,
}

func codexEntry(e Event, command string, seconds int) any {
	return usualEntry(e, command, seconds, ".*")
}

// codexTokens reads the record of a reply. An older Codex has only a running total, which is read as one reply that grows.
func codexTokens(line Payload, memo *Memo) (Tokens, bool) {
	payload := strictjson.MembersOf(line.Get("payload"))
	var tokens Tokens
	var usage gjson.Result
	switch kind := line.Get("type").Str; {
	case kind == "session_meta": // A fork has its parent's lines after its own first one.
		memo.Thread = cmp.Or(memo.Thread, payload.Get("id").Str)
	case kind == "turn_context":
		memo.Model = cmp.Or(payload.Get("model").Str, memo.Model)
	case kind == "token_usage_record":
		memo.HasRecords = true
		if memo.Thread == "" || payload.Get("thread_id").Str == memo.Thread {
			tokens, usage = Tokens{ID: payload.Get("response_id").Str, Time: timeOf(line)}, payload.Get("usage")
		}
	case payload.Get("type").Str == "token_count" && !memo.HasRecords:
		tokens, usage = Tokens{ID: "total"}, payload.Get("info.total_token_usage")
	}
	tokens.Model = cmp.Or(payload.Get("model").Str, memo.Model)
	tokens.CacheRead, tokens.CacheWrite = usage.Get("cached_input_tokens").Int(), usage.Get("cache_write_input_tokens").Int()
	tokens.Input = max(0, usage.Get("input_tokens").Int()-tokens.CacheRead-tokens.CacheWrite)
	tokens.Output = usage.Get("output_tokens").Int() // Reasoning is in it.
	return tokens, usage.IsObject()
}

// codexConfig is what the user's config.toml says of hooks.
type codexConfig struct {
	Features struct{ Hooks *bool }
	Projects map[string]struct {
		TrustLevel string `toml:"trust_level"`
	}
	Hooks struct {
		State map[string]struct {
			Enabled     *bool
			TrustedHash string `toml:"trusted_hash"`
		}
	}
}

func codexTrust(project string, ours []Handler) Trust {
	path := inHome("CODEX_HOME", ".codex", "config.toml")
	var config codexConfig
	data, _ := os.ReadFile(path) // Without it, nothing is trusted.
	if err := toml.Unmarshal(data, &config); err != nil {
		return Trust{true, path + " cannot be read: " + err.Error()}
	}
	if hooks := config.Features.Hooks; hooks != nil && !*hooks {
		return Trust{true, path + " has features.hooks set to false."}
	}
	// A work tree has the trust, and the hooks, of the main one.
	dirs := append([]string{project}, repo.InOtherTrees(system.Local(), filepath.ToSlash(project))...)
	isTrusted := false
	for root, settings := range config.Projects {
		isAbove := func(dir string) bool { return paths.Within(filepath.ToSlash(dir), paths.Resolve(root)) }
		isTrusted = isTrusted || settings.TrustLevel == "trusted" && slices.ContainsFunc(dirs, isAbove)
	}
	if !isTrusted {
		return Trust{true, "Codex does not trust this project, so it skips its hooks. Start Codex here, trust the project, and then the hooks in /hooks."}
	}
	for _, hook := range ours {
		runs := func(dir string) bool {
			state := config.Hooks.State[fmt.Sprintf("%s:%s:%d:%d", filepath.Join(dir, ".codex", "hooks.json"), snakeCase(hook.Event), hook.Group, hook.Index)]
			return state.TrustedHash == codexHash(hook) && (state.Enabled == nil || *state.Enabled)
		}
		if !slices.ContainsFunc(dirs, runs) {
			return Trust{true, "Codex skips the hook on " + hook.Event + ", as it is new, changed or switched off. Trust it in /hooks."}
		}
	}
	return Trust{}
}

// codexHash is what Codex keeps of a hook that a person has trusted: a digest of it as JSON, with sorted keys.
func codexHash(hook Handler) string {
	type identity struct {
		Async     bool   `json:"async"`
		Command   string `json:"command"`
		OnFailure string `json:"onFailure,omitempty"`
		Timeout   int    `json:"timeout"`
		Type      string `json:"type"`
	}
	one := identity{Timeout: 600}
	_ = json.Unmarshal([]byte(hook.JSON), &one) // A hook that Codex cannot read gets a digest that it never has.
	text, _ := strictjson.Marshal(struct {      // It has only strings, numbers and booleans.
		Event   string     `json:"event_name"`
		Hooks   []identity `json:"hooks"`
		Matcher string     `json:"matcher,omitempty"`
	}{snakeCase(hook.Event), []identity{one}, hook.Matcher})
	return fmt.Sprintf("sha256:%x", sha256.Sum256(text))
}

func snakeCase(name string) string {
	var out strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}
