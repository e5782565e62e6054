package hook

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/host"
)

// flaw is a way in which a hook in the settings does less than the one that install writes.
type flaw struct {
	// text follows "The hook".
	text string
	// isFault is set if the hook may decide nothing. Otherwise it has a gap.
	isFault bool
}

func fault(text string) flaw { return flaw{text: text, isFault: true} }
func gap(text string) flaw   { return flaw{text: text} }

func hasFault(flaws []flaw) bool {
	return slices.ContainsFunc(flaws, func(f flaw) bool { return f.isFault })
}

// flawsOf compares a hook with what install writes for its event.
func (i Installation) flawsOf(e host.Event, found host.Handler) []flaw {
	command := commandIn(i.Dir, found.Command)
	flaws := shellFlaws(found.Command)
	if err := command.checkArguments(i.Host); err != nil {
		flaws = append(flaws, fault("has a wrong command line: "+err.Error()))
	}
	if command.onlyIn != "" {
		if _, err := (Entry{OnlyIn: command.onlyIn}).limitedProject(i.Host, i.Dir); errors.Is(err, errElsewhere) {
			flaws = append(flaws, fault("acts only in another project"))
		}
	}
	if i.Host.Plugin != "" { // The rest of it is compared whole.
		return flaws
	}
	// With a time-out of one second, the entry shows the host's unit.
	written, _ := json.Marshal(i.Host.Entry(e, found.Command, 1)) // It has only strings, numbers and booleans.
	want, got := fieldsOf(string(written)), fieldsOf(found.JSON)
	hooks, needsGroup := want["hooks"]
	if needsGroup {
		want = fieldsOf(hooks.Get("0").Raw)
	}
	switch {
	case needsGroup && found.GroupJSON == "":
		flaws = append(flaws, fault(`is not in a list of "hooks", where the host looks for it`))
	case !needsGroup && found.GroupJSON != "":
		flaws = append(flaws, fault(`is in a list of "hooks", which install does not write for this host`))
	}
	// A host that has no groups has no other kind of hook than a command by default.
	if kind, isGiven := got["type"]; (isGiven || needsGroup) && kind.Str != "command" {
		flaws = append(flaws, fault(`does not have "type": "command", so it is not run`))
	}
	if i.Host.TakesArgs && got["args"].IsArray() {
		delete(got, "args")
	}
	group := fieldsOf(found.GroupJSON)
	delete(group, "hooks")
	return slices.Concat(flaws, writtenKeyFlaws(want, got, command), otherKeyFlaws(want, got), otherKeyFlaws(nil, group))
}

// fieldsOf takes the last of a key that is repeated, as the hosts do.
func fieldsOf(object string) map[string]gjson.Result {
	fields := map[string]gjson.Result{}
	for key, value := range gjson.Parse(object).ForEach {
		fields[key.Str] = value
	}
	return fields
}

// writtenKeyFlaws looks at the keys that install writes. Its one number is the time-out, and the rest make the host fail closed.
func writtenKeyFlaws(want, got map[string]gjson.Result, command Command) (flaws []flaw) {
	for _, key := range slices.Sorted(maps.Keys(want)) {
		switch {
		case key == "type" || key == "command":
		case want[key].Type == gjson.Number:
			flaws = append(flaws, timeoutFlaws(key, got[key], want[key].Num, cmp.Or(command.Timeout, DefaultTimeout))...)
		case got[key].Value() != want[key].Value():
			flaws = append(flaws, gap(fmt.Sprintf("lacks %q: %s, so the host goes on if it crashes or is killed", key, want[key].Raw)))
		}
	}
	return flaws
}

// timeoutFlaws wants the host to wait until the hook's own deadline, at which it blocks the call.
func timeoutFlaws(key string, value gjson.Result, unitsInSecond float64, deadline time.Duration) []flaw {
	const shortestDefault = 30 * time.Second
	switch seconds := value.Num / unitsInSecond; {
	case !value.Exists() && deadline < shortestDefault:
	case !value.Exists():
		return []flaw{gap(fmt.Sprintf("has no %q, so the host may give up before its deadline of %v", key, deadline))}
	case value.Type != gjson.Number:
		return []flaw{fault(fmt.Sprintf("has a %q that is not a number", key))}
	case seconds < 1:
		return []flaw{fault(fmt.Sprintf("has a %q of %g seconds, which leaves it no time to decide", key, seconds))}
	case seconds <= deadline.Seconds():
		return []flaw{gap(fmt.Sprintf("has a %q of %gs, so the host gives up before its deadline of %v", key, seconds, deadline))}
	}
	return nil
}

// otherKeyFlaws trusts only the keys that are known to do no harm, as hosts keep adding ways to narrow a hook.
func otherKeyFlaws(want, got map[string]gjson.Result) (flaws []flaw) {
	for _, key := range slices.Sorted(maps.Keys(got)) {
		if _, isWritten := want[key]; isWritten {
			continue
		}
		switch key {
		case "type", "matcher", "onFailure", "failClosed": // These are judged where they matter.
			continue
		case "name", "description", "comment", "statusMessage", "sequential", "additionalContextLimit", "loop_limit":
			continue
		case "async", "asyncRewake", "once":
			if got[key].Type == gjson.False {
				continue
			}
		case "env", "cwd", "shell":
			flaws = append(flaws, gap("has "+safe.Quote(key)+", so it may not start as it does here"))
			continue
		}
		flaws = append(flaws, fault("has "+safe.Quote(key)+", which install does not write, and which may keep it from deciding"))
	}
	return flaws
}

// soundest returns the hook that does most for an event, as the host runs all of them.
func (i Installation) soundest(e host.Event, handlers []host.Handler) (best host.Handler, flaws []flaw, exists bool) {
	for _, found := range handlers {
		if found.Event != e.Name || !matchesAll(found) {
			continue
		}
		these := i.flawsOf(e, found)
		isBetter := hasFault(flaws) && !hasFault(these) || len(these) == 0 && len(flaws) > 0
		if !exists || isBetter {
			best, flaws, exists = found, these, true
		}
	}
	return best, flaws, exists
}
