package redact

import (
	"iter"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/base/strictjson"
)

// Scalar is a key, a string or a number of JSON, with the name that says whether it is a secret.
type Scalar struct {
	strictjson.Scalar
	Name string
}

// IsSecretByName reports a value that has a secret, under a name that may be what gives it away.
func (s Scalar) IsSecretByName() bool {
	return secret.MayHold(s.Name) && len(secret.FindUnder(s.Name, s.Text)) > 0
}

// level is an object or a list that is being read.
type level struct {
	secret.Container
	isList bool
	// key is that of the member which is being read, once hasKey is set.
	key    string
	hasKey bool
	// value is the member "value", kept in case its label comes after it.
	value strictjson.Scalar
}

// nameNext returns the name of the next value.
func (l *level) nameNext(text string) string {
	if l.isList {
		return l.Item(text)
	}
	l.hasKey = false
	return l.Member(l.key)
}

// Scalars yields the keys, strings and numbers of valid JSON in one pass. A
// value that comes before its label, as in {"value": …, "name": …}, comes again after it.
func Scalars(data string) iter.Seq[Scalar] {
	return func(yield func(Scalar) bool) {
		levels := []level{{isList: true}}
		key := ""
		for at := 0; at < len(data); at++ {
			top := &levels[len(levels)-1]
			switch c := data[at]; {
			case c == '{' || c == '[':
				levels = append(levels, level{Container: secret.NewContainer(top.nameNext("")), isList: c == '['})
			case (c == '}' || c == ']') && len(levels) > 1:
				levels = levels[:len(levels)-1]
			case c == ',':
				top.hasKey = false
			case strings.IndexByte(`"-0123456789`, c) >= 0:
				token := gjson.Parse(data[at:])
				at += len(token.Raw) - 1
				s := strictjson.Scalar{Text: token.Str, IsKey: !top.isList && !top.hasKey}
				if c != '"' {
					s.Text, s.IsNumber = token.Raw, true
				}
				if s.IsKey {
					key = s.Text
				}
				s.Key = key
				if !top.take(s, yield) {
					return
				}
			}
		}
	}
}

func (l *level) take(s strictjson.Scalar, yield func(Scalar) bool) bool {
	if s.IsKey {
		l.key, l.hasKey = s.Text, true
		return yield(Scalar{Scalar: s})
	}
	if !yield(Scalar{s, l.nameNext(s.Text)}) {
		return false
	}
	switch {
	case secret.IsValueKey(l.key):
		l.value = s
	case secret.IsLabelKey(l.key):
		earlier := l.value
		l.Label, l.value = s.Text, strictjson.Scalar{}
		if earlier.Text != "" && secret.MayHold(l.Label) {
			return yield(Scalar{earlier, l.Member(earlier.Key)})
		}
	}
	return true
}
