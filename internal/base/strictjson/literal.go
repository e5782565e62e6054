package strictjson

import (
	"encoding/binary"
	"errors"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A string can be a whole file, and gjson reads one a byte at a time. These
// functions jump from one quote or backslash to the next, several times as fast.

// stringAt returns the string literal at start, and whether a colon follows.
func stringAt(data string, start int) (literal string, isKey bool) {
	end := start + 1
	for {
		quote := strings.IndexByte(data[end:], '"')
		if quote < 0 {
			return data[start:], false
		}
		end += quote + 1
		backslashes := 0
		for data[end-2-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 { // The quote is not escaped.
			return data[start:end], strings.HasPrefix(skipSpace(data[end:]), ":")
		}
	}
}

func skipSpace(data string) string {
	for data != "" && (data[0] == ' ' || data[0] == '\t' || data[0] == '\r' || data[0] == '\n') {
		data = data[1:]
	}
	return data
}

var (
	errInvalid       = errors.New("not valid JSON")
	errLoneSurrogate = errors.New("half of a surrogate pair is in a string")
)

// checkLiteral checks what stands between a literal's quotes.
func checkLiteral(literal string) error {
	if hasControl(literal) {
		return errInvalid
	}
	for {
		at := strings.IndexByte(literal, '\\')
		if at < 0 {
			return nil
		}
		_, size, err := escapeAt(literal[at:])
		if err != nil {
			return err
		}
		literal = literal[at+size:]
	}
}

// hasControl looks at eight bytes at once. One below a space borrows from its top bit when a space is taken from it.
func hasControl(text string) bool {
	const spaces, topBits = 0x2020202020202020, 0x8080808080808080
	for ; len(text) >= 8; text = text[8:] {
		if eight := binary.LittleEndian.Uint64([]byte(text[:8])); (eight-spaces)&^eight&topBits != 0 {
			return true
		}
	}
	return strings.ContainsFunc(text, func(r rune) bool { return r < ' ' })
}

var shortEscapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// escapeAt reads the escape that a text starts with. A bad one stands for U+FFFD.
func escapeAt(text string) (r rune, size int, _ error) {
	if len(text) > 1 && shortEscapes[text[1]] != 0 {
		return rune(shortEscapes[text[1]]), 2, nil
	}
	const codeSize = len(`\u0000`)
	codeAt := func(at int) rune {
		if len(text) < at+codeSize || text[at:at+2] != `\u` {
			return -1
		}
		code, err := strconv.ParseUint(text[at+2:at+codeSize], 16, 16)
		if err != nil {
			return -1
		}
		return rune(code)
	}
	r = codeAt(0)
	switch {
	case r < 0:
		return utf8.RuneError, 1, errInvalid
	case !utf16.IsSurrogate(r):
		return r, codeSize, nil
	}
	r = utf16.DecodeRune(r, codeAt(codeSize))
	if r == utf8.RuneError {
		return r, codeSize, errLoneSurrogate
	}
	return r, 2 * codeSize, nil
}

// unquote returns a literal's value.
func unquote(literal string) string {
	rest := strings.TrimSuffix(literal[1:], `"`)
	at := strings.IndexByte(rest, '\\')
	if at < 0 {
		return rest
	}
	var value strings.Builder
	value.Grow(len(rest))
	for ; at >= 0; at = strings.IndexByte(rest, '\\') {
		r, size, _ := escapeAt(rest[at:]) // [Object] is what refuses a bad one.
		value.WriteString(rest[:at])
		value.WriteRune(r)
		rest = rest[at+size:]
	}
	value.WriteString(rest)
	return value.String()
}
