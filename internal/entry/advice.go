package entry

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/textsearch"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/entry/act"
)

// allowedIn returns the X of "X is fine", or nil.
func allowedIn(tokens []token) []token {
	last := len(tokens) - 1
	if last < 2 || !tokens[last].is("fine", "ok", "okay", "allowed", "permitted") || !tokens[last-1].is("is", "are") {
		return nil
	}
	return tokens[:last-1]
}

// allow excepts some paths or commands from the acts just read, and reports whether it could read them all.
func (r *reader) allow(tokens []token) (complete bool) {
	var x act.Exceptions
	complete = true
	for _, it := range splitItems(tokens) {
		complete = len(it.tokens) > 0 && readException(&x, it.tokens) && complete
	}
	for _, a := range r.lastActs {
		if _, isFiles := a.Deed.(*act.Files); isFiles {
			a.Except.Paths = slices.Concat(a.Except.Paths, x.Paths)
			continue
		}
		for _, command := range x.Commands {
			if mayOverlap(a, command) {
				a.Except.Commands = append(slices.Clip(a.Except.Commands), command)
			}
		}
	}
	return complete
}

// mayOverlap reports a command that is a narrower form of an act's. Another needs no exception, and a wider one would undo the ban.
func mayOverlap(a *act.Act, command *act.Command) bool {
	allowed := &act.Act{Deed: command}
	banned := &act.Act{Deed: a.Deed}
	return banned.Kind() == allowed.Kind() && banned.Covers(allowed) && !allowed.Covers(banned)
}

// milderForce is the one milder form that people recommend beside a ban on its stronger one.
const milderForce = "--force-with-lease"

// allowWhatIsAdvised lets through the recommended commands that a ban would otherwise cover.
func (r *reader) allowWhatIsAdvised() {
	left := 16 // Each is compared with every act.
	for _, c := range r.clauses {
		tokens := flatten(c.tokens)
		for i, t := range tokens {
			if left > 0 && isTechnical(t) && isAdvised(tokens, i) {
				left--
				r.allowAdvised(t.text)
			}
		}
	}
}

// isAdvised reports code that follows a word such as "use", which is not itself after a "never".
func isAdvised(tokens []token, at int) bool {
	if startsWithAny(tokens[at+1:], "instead", "is fine", "is ok", "is okay", "is allowed", "is acceptable") > 0 {
		return startsWithAny(tokens[at+1:], "instead of") == 0
	}
	for i := at - 1; i >= max(0, at-4); i-- {
		if tokens[i].is("use", "prefer", "via", "through", "always") {
			return !has(tokens[max(0, i-3):at], "never", "not", "don't", "even", "avoid") || i > 0 && tokens[i-1].is(",")
		}
	}
	return false
}

func (r *reader) allowAdvised(advised string) {
	if slices.ContainsFunc(r.entry.Acts, func(a *act.Act) bool { return strings.Contains(a.String(), "`"+advised+"`") }) {
		return // It is banned by name, or excepted already.
	}
	for _, a := range r.entry.Acts {
		exception := runnerOf(a, advised)
		if strings.Contains(advised, milderForce) && textsearch.ContainsAny(a.Deed.String(), "force", "push -f") && !strings.Contains(a.String(), milderForce) {
			exception = milderForce
		}
		if narrower := act.ParseCommand(advised); exception == "" && narrower != nil && mayOverlap(a, narrower) {
			exception = advised
		}
		if command := act.ParseCommand(exception); command != nil && !strings.Contains(a.Except.String(), "`"+exception+"`") {
			a.Except.Commands = append(slices.Clip(a.Except.Commands), command)
		}
	}
}

// runnerOf returns the `uv run` of "never `pytest`; use `uv run pytest`", or "".
func runnerOf(a *act.Act, advised string) string {
	banned, isCommand := strings.CutPrefix(a.Deed.String(), "run `")
	words := strings.Fields(advised)
	if !isCommand || len(words) < 2 || !program.Knows(words[0]) {
		return ""
	}
	name, _, _ := strings.Cut(strings.TrimSuffix(banned, "`"), " ")
	end := slices.IndexFunc(words, func(word string) bool { return word == "run" || word == "exec" })
	runsIt := end > 0 && (slices.Contains(words[end:], name) || end == len(words)-1 && !strings.Contains(banned, " "))
	if !runsIt || name == words[0] {
		return ""
	}
	return strings.Join(words[:end+1], " ")
}
