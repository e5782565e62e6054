// Package strictjson refuses JSON that two parsers could read differently, so
// that what we check is what the tool receives.
package strictjson

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/safe"
)

// MaxSize is the size of the largest request or message, in bytes.
const MaxSize = 16 << 20

const maxDepth = 256

// ErrTooLarge reports input above [MaxSize].
var ErrTooLarge = errors.New("larger than 16 MiB, the limit for one message")

// Object parses one JSON object. It refuses duplicate keys and keys that differ
// only in case, at any depth, and text that is not whole Unicode.
func Object(data string) (gjson.Result, error) {
	switch {
	case len(strings.TrimRight(data, "\r\n")) > MaxSize:
		return gjson.Result{}, ErrTooLarge
	case !utf8.ValidString(data):
		return gjson.Result{}, errors.New("not valid UTF-8")
	}
	outline, err := checkStrings(data)
	if err != nil {
		return gjson.Result{}, err
	}
	if !gjson.Valid(outline) {
		return gjson.Result{}, errInvalid
	}
	object := gjson.Parse(data)
	if !object.IsObject() {
		return gjson.Result{}, errors.New("not a JSON object")
	}
	return object, nil
}

type scopedKey struct {
	object int
	folded string
}

// longString is the size from which a literal is left out of an outline.
const longString = 256

// checkStrings checks the keys and the other strings, and returns the text with the long ones
// emptied. It runs before validation, which recurses and has no bound on depth.
func checkStrings(data string) (outline string, _ error) {
	seen := map[scopedKey]bool{}
	open := make([]int, 0, 16)
	var shortened strings.Builder
	copied := 0
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '{', '[':
			open = append(open, i)
			if len(open) > maxDepth {
				return "", fmt.Errorf("nested more than %d levels deep", maxDepth)
			}
		case '}', ']':
			open = open[:max(0, len(open)-1)]
		case '"':
			literal, isKey := stringAt(data, i)
			if err := checkLiteral(literal); err != nil {
				return "", err
			}
			start := i
			i += len(literal) - 1
			if len(literal) >= longString {
				shortened.WriteString(data[copied : start+1])
				copied = i
			}
			if isKey && len(open) > 0 {
				name := unquote(literal)
				key := scopedKey{open[len(open)-1], FoldKey(name)}
				if seen[key] {
					return "", fmt.Errorf("the key %s is there twice, or twice but for its case", safe.Quote(name))
				}
				seen[key] = true
				if len(seen) == manyKeys {
					seen = withRoomFor(data[i+1:], seen)
				}
			}
		}
	}
	if copied == 0 {
		return data, nil
	}
	return shortened.String() + data[copied:], nil
}

// manyKeys is the number from which a set of keys grows in one step, as rehashing it takes longer than filling it.
const manyKeys = 1 << 14

func withRoomFor(rest string, seen map[scopedKey]bool) map[scopedKey]bool {
	larger := make(map[scopedKey]bool, len(seen)+min(strings.Count(rest, ":"), 1<<20))
	maps.Copy(larger, seen)
	return larger
}

// IsDeeperThan reports whether a text nests more brackets than some number, outside its strings.
func IsDeeperThan(data string, most int) bool {
	depth := 0
	for i := 0; i < len(data) && depth <= most; i++ {
		switch data[i] {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case '"':
			literal, _ := stringAt(data, i)
			i += len(literal) - 1
		}
	}
	return depth > most
}

// FoldKey returns what a key has in common with each key that a parser which
// ignores case would take for it.
func FoldKey(key string) string {
	for i := range len(key) {
		if key[i] >= utf8.RuneSelf {
			return strings.ToLower(strings.ToUpper(key))
		}
	}
	return strings.ToLower(key)
}

// Scalar is a string or a number in a JSON text.
type Scalar struct {
	// Text is a string's value or a number's digits.
	Text string
	// Key is the last key before it.
	Key             string
	IsKey, IsNumber bool
}

// Scalars yields the keys, strings and numbers of valid JSON in one pass.
func Scalars(data string) func(func(Scalar) bool) {
	return func(yield func(Scalar) bool) {
		key := ""
		for i := 0; i < len(data); i++ {
			var s Scalar
			switch c := data[i]; {
			case c == '"':
				literal, isKey := stringAt(data, i)
				i += len(literal) - 1
				s = Scalar{Text: unquote(literal), IsKey: isKey}
				if isKey {
					key = s.Text
				}
			case c >= '0' && c <= '9' || c == '-':
				length := len(data) - i - len(strings.TrimLeft(data[i:], "0123456789+-.eE"))
				s = Scalar{Text: data[i : i+length], IsNumber: true}
				i += length - 1
			default:
				continue
			}
			s.Key = key
			if !yield(s) {
				return
			}
		}
	}
}

// WrittenMembers yields each key of valid JSON, and its member as it is written. That of a list or an object ends with its bracket.
func WrittenMembers(data string) func(func(key, written string) bool) {
	return func(yield func(key, written string) bool) {
		for i := 0; i < len(data); i++ {
			if data[i] != '"' {
				continue
			}
			key, isKey := stringAt(data, i)
			start := i
			i += len(key) - 1
			if !isKey {
				continue
			}
			end := len(data) - len(strings.TrimLeft(data[i+1:], ": \t\r\n"))
			if data[end] == '{' || data[end] == '[' {
				end++
			} else {
				end += len(gjson.Parse(data[end:]).Raw)
			}
			if !yield(unquote(key), data[start:end]) {
				return
			}
		}
	}
}

// CountValues counts the keys and values inside valid JSON. An empty object or array counts twice.
func CountValues(data string) int {
	count := 0
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '"':
			literal, _ := stringAt(data, i)
			i += len(literal) - 1
		case '{', '[', ',', ':':
			count++
		}
	}
	return count
}
