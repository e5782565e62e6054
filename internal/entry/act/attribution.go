package act

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/textsearch"
	"github.com/employee/employee/internal/call"
)

// IsAI reports a lower-case word that names a model or a coding agent.
func IsAI(word string) bool {
	switch word {
	case "ai", "llm", "llms", "claude", "anthropic", "codex", "chatgpt", "gpt", "openai", "copilot", "gemini",
		"cursoragent", "devin", "aider", "windsurf", "opencode":
		return true
	}
	return false
}

// eachMessage yields the commits and pull requests whose text passes a test.
func (c *Call) eachMessage(test func(message string) bool, yield func(Hit) bool) bool {
	for facts, cmd := range c.eachCommand {
		if slices.ContainsFunc(facts.Messages(cmd), test) && !cmd.ChangesNothing() && !yield(commandHit(cmd, yes, "")) {
			return false
		}
	}
	isMessage := func(code call.Code) bool {
		keys := []string{"message", "commit_message", "commit_title", "title", "body"}
		return code.Command == nil && slices.Contains(keys, code.Key) && test(code.Text)
	}
	if !slices.ContainsFunc(c.facts.Code, isMessage) {
		return true
	}
	isOfGit := textsearch.HasAny(NameWords(c.facts.Tool.Name), "git", "github", "gitlab", "commit", "pull", "pr")
	return !isOfGit || yield(Hit{})
}

func eachAttribution(c *Call, yield func(Hit) bool) bool {
	for _, cmd := range c.facts.Commands {
		hasAIAuthor := cmd.Is("git commit") && slices.ContainsFunc(NameWords(cmd.Value("--author")), IsAI)
		if hasAIAuthor && !yield(commandHit(cmd, yes, "")) {
			return false
		}
	}
	return c.eachMessage(creditsAI, yield)
}

func creditsAI(message string) bool {
	for line := range strings.Lines(strings.ToLower(message)) {
		words := NameWords(line)
		hasBadge := strings.Contains(line, "🤖") && slices.Contains(words, "generated")
		if hasBadge || strings.Contains(line, "claude.ai/code") {
			return true
		}
		for i := range words {
			if isCredit(words[:i], words[i], words[i+1:]) {
				return true
			}
		}
	}
	return false
}

// isCredit reports a word that says who made the change, where that is a model.
func isCredit(before []string, word string, after []string) bool {
	verbs := []string{"authored", "coauthored", "generated", "written", "created", "made", "assisted"}
	previous, next := "", ""
	if len(before) > 0 {
		previous = before[len(before)-1]
	}
	if len(after) > 0 {
		next = after[0]
	}
	signsOff := previous == "signed" && word == "off"
	if !signsOff && !slices.Contains(verbs, word) {
		return false
	}
	if IsAI(previous) { // "AI-generated images" are what a change is about, and no credit for it.
		namesTheChange := []string{"", "commit", "change", "changes", "code", "fix", "patch", "pr", "pull", "by", "and"}
		return len(before) == 1 || slices.Contains(namesTheChange, next)
	}
	if !slices.Contains([]string{"by", "with", "using", "via"}, next) {
		return false
	}
	makers := after[1:min(5, len(after))]
	// With an article before them, these two are plain nouns.
	return slices.ContainsFunc(makers, IsAI) || textsearch.HasAny(makers[:min(1, len(makers))], "cursor", "assistant")
}

func eachMentionOfAI(c *Call, yield func(Hit) bool) bool { return c.eachMessage(mentionsAI, yield) }

func mentionsAI(message string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(message)) {
		isFile := textsearch.ContainsAny(word, ".md", "/") // Such as CLAUDE.md.
		if !isFile && slices.ContainsFunc(NameWords(word), IsAI) {
			return true
		}
	}
	return false
}

func eachCoauthor(c *Call, yield func(Hit) bool) bool {
	return c.eachMessage(func(message string) bool { return strings.Contains(strings.ToLower(message), "co-authored-by") }, yield)
}
