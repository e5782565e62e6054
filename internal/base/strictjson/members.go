package strictjson

import (
	"strings"

	"github.com/tidwall/gjson"
)

// Members is an object cut up once, as each gjson look-up reads all that
// stands before its key, and that can be a whole file's content.
type Members []Member

// Member is a key and its value.
type Member struct {
	Key   string
	Value gjson.Result
}

// MembersOf returns an object's members in order, and none for anything else.
func MembersOf(object gjson.Result) Members {
	if !object.IsObject() {
		return nil
	}
	members := make(Members, 0, 4)
	for rest := skipSpace(object.Raw[1:]); strings.HasPrefix(rest, `"`); {
		key, isKey := stringAt(rest, 0)
		if !isKey {
			break
		}
		_, rest, _ = strings.Cut(rest[len(key):], ":")
		rest = skipSpace(rest)
		value := firstValue(rest)
		members = append(members, Member{unquote(key), value})
		rest = skipSpace(strings.TrimPrefix(skipSpace(rest[len(value.Raw):]), ","))
	}
	return members
}

// firstValue returns the value that a text starts with.
func firstValue(data string) gjson.Result {
	switch {
	case strings.HasPrefix(data, `"`):
		literal, _ := stringAt(data, 0)
		return gjson.Result{Type: gjson.String, Raw: literal, Str: unquote(literal)}
	case strings.HasPrefix(data, "{"), strings.HasPrefix(data, "["):
		return gjson.Result{Type: gjson.JSON, Raw: data[:closedAt(data)]}
	}
	return gjson.Parse(data)
}

// closedAt returns the end of the object or array that a text starts with.
func closedAt(data string) int {
	depth := 0
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth == 0 {
				return i + 1
			}
		case '"':
			literal, _ := stringAt(data, i)
			i += len(literal) - 1
		}
	}
	return len(data)
}

// Get returns the first value under a key. A dot and a gjson path may follow the key.
func (m Members) Get(path string) gjson.Result {
	key, rest, nested := strings.Cut(path, ".")
	for i := range m {
		if m[i].Key != key {
			continue
		}
		if nested {
			return m[i].Value.Get(rest)
		}
		return m[i].Value
	}
	return gjson.Result{}
}
