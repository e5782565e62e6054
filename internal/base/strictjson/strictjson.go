// Package strictjson refuses JSON that two parsers could read differently, so
// that what we check is what the tool receives.
package strictjson

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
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
	if err := checkKeys(data); err != nil {
		return gjson.Result{}, err
	}
	if !gjson.Valid(data) {
		return gjson.Result{}, errors.New("not valid JSON")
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

// checkKeys runs before validation, which recurses and has no bound on depth.
func checkKeys(data string) error {
	seen := map[scopedKey]bool{}
	open := make([]int, 0, 16)
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '{', '[':
			open = append(open, i)
			if len(open) > maxDepth {
				return fmt.Errorf("nested more than %d levels deep", maxDepth)
			}
		case '}', ']':
			open = open[:max(0, len(open)-1)]
		case '"':
			literal, isKey := stringAt(data, i)
			if hasLoneSurrogate(literal) {
				return errors.New("half of a surrogate pair is in a string")
			}
			i += len(literal) - 1
			if isKey && len(open) > 0 {
				name := gjson.Parse(literal).Str
				key := scopedKey{open[len(open)-1], FoldKey(name)}
				if seen[key] {
					return fmt.Errorf("the key %s is there twice, or twice but for its case", safe.Quote(name))
				}
				seen[key] = true
			}
		}
	}
	return nil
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

// stringAt returns the string literal at start, and whether a colon follows.
func stringAt(data string, start int) (literal string, isKey bool) {
	end := start + 1
	for {
		quote := strings.IndexByte(data[end:], '"')
		if quote < 0 {
			return data[start:], false
		}
		end += quote + 1
		body := data[start : end-1]
		backslashes := len(body) - len(strings.TrimRight(body, `\`))
		if backslashes%2 == 0 { // The quote is not escaped.
			return data[start:end], strings.HasPrefix(strings.TrimLeft(data[end:], " \t\r\n"), ":")
		}
	}
}

func hasLoneSurrogate(literal string) bool {
	escapeAt := func(s string) rune {
		if len(s) < 6 || s[:2] != `\u` {
			return 0
		}
		code, _ := strconv.ParseUint(s[2:6], 16, 16)
		return rune(code)
	}
	for {
		at := strings.IndexByte(literal, '\\')
		if at < 0 || at+2 > len(literal) {
			return false
		}
		if r := escapeAt(literal[at:]); utf16.IsSurrogate(r) {
			if utf16.DecodeRune(r, escapeAt(literal[at+6:])) == utf8.RuneError {
				return true
			}
			at += 6
		}
		literal = literal[at+2:]
	}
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
				s = Scalar{Text: gjson.Parse(literal).Str, IsKey: isKey}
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
