package decisionlog

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/secret"
)

// The limits on a line. Lengths are in characters, and sizes in bytes.
const (
	longestValue   = 8 << 10
	longestMessage = 2 << 10
	longestName    = 256
	// longestSecret is how far past a cut secrets are looked for, as half of one may not be known.
	longestSecret = 16 << 10
	// shortestSecret keeps a message from losing each of its letters to a password of one.
	shortestSecret = 4
	// largestField bounds each key of the request by itself, so that a large input leaves room for the rest.
	largestField = 64 << 10
	deepest      = 32
	mostMarks    = 20
	mostReasons  = 50
)

// Redact hides the secrets of a line and cuts what is long. Its request is a
// valid JSON object or nil, and hide is for any text.
func (l *Line) Redact(hide func(string) string) { l.redact(redactor{line: l, hide: hide}) }

// RedactWhole is [Line.Redact] for what a person is to approve. It cuts nothing, so the caller bounds the size.
func (l *Line) RedactWhole(hide func(string) string) {
	l.redact(redactor{line: l, hide: hide, keepsAll: true})
}

func (l *Line) redact(r redactor) {
	if l.Request != nil {
		r.writeMembers(gjson.ParseBytes(l.Request), place{})
		if len(r.echoes) > 0 {
			r.hideEchoes()
			r.writeMembers(gjson.ParseBytes(l.Request), place{})
		}
		l.Request = r.out
	}
	l.TaskID = r.clean(l.TaskID, longestName)
	l.AnsweredBy = r.clean(l.AnsweredBy, longestName)
	l.Path = r.clean(l.Path, longestMessage)
	l.Reasons = r.cleanReasons(l.Reasons)
	l.Watched = r.cleanReasons(l.Watched)
}

// redactor copies a request a value at a time, so that it stays valid JSON.
type redactor struct {
	line *Line
	hide func(string) string
	// keepsAll turns the limits off.
	keepsAll bool
	out      []byte
	// end is the size of out at which the current key of the request has used up its room.
	end int
	// secrets are those that only their keys gave away. A message may quote them without the key.
	secrets []string
	// echoes has each of those that is no ordinary word, and then its stars.
	echoes []string
}

// hideEchoes starts the copy again, as a mail may repeat the password that is under a key beside it.
func (r *redactor) hideEchoes() {
	hide, replacer := r.hide, strings.NewReplacer(r.echoes...)
	r.hide = func(text string) string { return hide(replacer.Replace(text)) }
	r.out = nil
}

// place is where a value stands.
type place struct {
	path string
	// name is what says whether the value is a secret.
	name  string
	depth int
}

func (r *redactor) write(value gjson.Result, at place) {
	switch {
	case value.Type == gjson.JSON && at.depth >= deepest && !r.keepsAll:
		mark(&r.line.Cut, at.path)
		r.writeString("…")
	case value.Type == gjson.JSON:
		r.writeMembers(value, at)
	case value.Type == gjson.String:
		r.writeScalar(value.Str, value.Raw, at)
	case value.Type == gjson.Number:
		r.writeScalar(value.Raw, value.Raw, at)
	default:
		r.out = append(r.out, value.Raw...)
	}
}

// writeMembers writes an object or an array.
func (r *redactor) writeMembers(parent gjson.Result, at place) {
	isObject := parent.IsObject()
	brackets := "[]"
	if isObject {
		brackets = "{}"
	}
	r.out = append(r.out, brackets[0])
	container := containerOf(parent, at.name)
	isFirst := true
	for key, value := range parent.ForEach {
		if at.depth == 0 {
			r.end = len(r.out) + largestField
		}
		if len(r.out) > r.end && !r.keepsAll {
			mark(&r.line.Cut, at.path)
			break
		}
		if !isFirst {
			r.out = append(r.out, ',')
		}
		inner := place{path: at.path, depth: at.depth + 1}
		if isObject {
			inner.name = container.Member(key.Str)
			inner.path = strings.TrimPrefix(at.path+"."+safe.Shorten(r.clean(key.Str, 64), 64), ".")
			r.writeScalar(key.Str, key.Raw, place{path: inner.path})
			r.out = append(r.out, ':')
		} else {
			inner.name = container.Item(value.Str)
		}
		r.write(value, inner)
		isFirst = false
	}
	r.out = append(r.out, brackets[1])
}

func containerOf(parent gjson.Result, name string) secret.Container {
	container := secret.NewContainer(name)
	for key, value := range parent.ForEach {
		if secret.IsLabelKey(key.Str) {
			container.Label = value.Str
		}
	}
	return container
}

// writeScalar keeps the spelling of a value that needs no change.
func (r *redactor) writeScalar(text, raw string, at place) {
	start := r.head(text, longestValue)
	hidden := r.hide(start)
	found := secret.FindUnder(at.name, hidden)
	for _, f := range found {
		value := hidden[f.Start:f.End]
		r.secrets = append(r.secrets, value)
		if len(r.echoes) < 2*mostMarks && secret.IsDistinctive(value, f) {
			r.echoes = append(r.echoes, value, secret.Stars)
		}
	}
	hidden = secret.HideFound(hidden, found)
	kept := r.shorten(hidden, longestValue)
	if hidden != start {
		mark(&r.line.Hidden, at.path)
	}
	if kept != hidden || start != text {
		mark(&r.line.Cut, at.path)
	}
	mayEscapeHTML := strings.Contains(raw, `\u00`) // A person who searches the log types >, < and & as they are.
	if kept == text && !mayEscapeHTML {
		r.out = append(r.out, raw...)
		return
	}
	r.writeString(kept)
}

func (r *redactor) writeString(text string) {
	quoted, _ := Encode(text) // Every string can be encoded.
	r.out = append(r.out, bytes.TrimSpace(quoted)...)
}

func mark(paths *[]string, path string) {
	if len(*paths) < mostMarks && !slices.Contains(*paths, path) {
		*paths = append(*paths, path)
	}
}

func (r *redactor) clean(text string, longest int) string {
	return r.shorten(r.hide(r.head(text, longest)), longest)
}

// head returns what must be searched for secrets, if so many characters are to be kept.
func (r *redactor) head(text string, longest int) string {
	if r.keepsAll {
		return text
	}
	return safe.Head(text, longest+longestSecret)
}

func (r *redactor) shorten(text string, longest int) string {
	if r.keepsAll {
		return text
	}
	return safe.Shorten(text, longest)
}

// cleanReasons puts those that deny first if some must go, as the verdict rests on them.
func (r *redactor) cleanReasons(reasons []Reason) []Reason {
	if len(reasons) > mostReasons && !r.keepsAll {
		rank := func(reason Reason) int { return slices.Index([]string{Deny, Ask, Allow}, reason.Effect) }
		slices.SortStableFunc(reasons, func(a, b Reason) int { return cmp.Compare(rank(a), rank(b)) })
		reasons = reasons[:mostReasons]
	}
	for i := range reasons {
		reason := &reasons[i]
		for _, value := range r.secrets {
			if len(value) >= shortestSecret {
				reason.Message = strings.ReplaceAll(reason.Message, value, secret.Stars)
			}
		}
		reason.Message = r.clean(reason.Message, longestMessage)
		reason.Matched = r.clean(reason.Matched, longestMessage)
	}
	return reasons
}
