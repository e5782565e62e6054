package entry

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/employee/employee/internal/base/textsearch"
)

// tokenizer cuts one line into tokens.
type tokenizer struct {
	tokens []token
	// outer are the tokens before each parenthesis that is open.
	outer [][]token
	// spaced is set if white space stands before what is being read.
	spaced bool
}

// maxAsides bounds parentheses in parentheses.
const maxAsides = 4

func tokenize(line string) []token {
	z := tokenizer{tokens: make([]token, 0, strings.Count(line, " ")+2)}
	for line != "" {
		length := z.read(line)
		z.spaced = line[length-1] == ' '
		line = line[length:]
	}
	for len(z.outer) > 0 {
		z.closeAside()
	}
	return z.tokens
}

// read takes what starts a text, and returns its length.
func (z *tokenizer) read(text string) int {
	c, size := utf8.DecodeRuneInString(text)
	switch {
	case unicode.IsSpace(c):
		return size
	case c == '`':
		return z.readCode(text)
	case c == '(' && len(z.outer) < maxAsides:
		z.outer, z.tokens = append(z.outer, z.tokens), nil
		return size
	case c == '—' || c == '→':
		z.addMark("—")
		return size
	case c == '，' || c == '、':
		z.addMark(",")
		return size
	case strings.HasPrefix(text, "**") && !strings.HasPrefix(text, "**/"), strings.HasPrefix(text, "~~"):
		return 2 // Markdown's emphasis.
	}
	if length := z.readQuoted(text, c, size); length > 0 {
		return length
	}
	length := size + textsearch.IndexOrEnd(text[size:], endsWord)
	z.readWord(text[:length])
	return length
}

func endsWord(c rune) bool {
	return unicode.IsSpace(c) || c == '`' || c == '—' || c == '，' || c == '、'
}

func (z *tokenizer) readCode(text string) int {
	ticks := text[:len(text)-len(strings.TrimLeft(text, "`"))]
	inner, _, closed := strings.Cut(text[len(ticks):], ticks)
	if !closed {
		return len(ticks)
	}
	if trimmed := strings.TrimSpace(inner); trimmed != "" {
		z.tokens = append(z.tokens, token{kind: code, text: trimmed})
	}
	return len(inner) + 2*len(ticks)
}

// readQuoted returns 0 if no quotation starts the text.
func (z *tokenizer) readQuoted(text string, opening rune, size int) int {
	closing := closingQuote(opening)
	if closing == "" {
		return 0
	}
	inner, after, closed := strings.Cut(text[size:], closing)
	next, _ := utf8.DecodeRuneInString(after)
	if !closed || unicode.IsLetter(next) || strings.TrimSpace(inner) == "" || strings.Contains(inner, "`") {
		return 0
	}
	z.tokens = append(z.tokens, token{kind: quoted, text: strings.TrimSpace(inner)})
	return size + len(inner) + len(closing)
}

func closingQuote(opening rune) string {
	switch opening {
	case '"', '\'':
		return string(opening)
	case '“':
		return "”"
	case '‘':
		return "’"
	case '„':
		return "“"
	case '«':
		return "»"
	}
	return ""
}

// readWord parts a run of text from the punctuation after it.
func (z *tokenizer) readWord(run string) {
	text, marks := peel(run, len(z.outer) > 0)
	// After a space, a dot is the operand of "git add .".
	if rest, isDot := strings.CutPrefix(marks, "."); text == "" && isDot && z.spaced {
		text, marks = ".", rest
	}
	z.addWord(text)
	for _, c := range marks {
		switch c {
		case ')':
			if len(z.outer) > 0 {
				z.closeAside()
			}
		case '!', '?':
			z.addMark(".")
		case ',', ';', ':', '.':
			z.addMark(string(c))
		}
	}
}

func peel(run string, inAside bool) (text, marks string) {
	text = run
	for text != "" {
		last := text[len(text)-1]
		rest := text[:len(text)-1]
		switch {
		case strings.HasSuffix(text, "**") && !strings.HasSuffix(text, "/**"):
			rest = text[:len(text)-2]
		case last == '.' && (endsInOperand(text) || isAbbreviation(text)):
			return text, run[len(text):]
		case last == ')' && (!inAside || strings.Count(text, "(") >= strings.Count(text, ")")) && rest != "":
			return text, run[len(text):]
		case strings.IndexByte(",;:.!?)", last) < 0:
			return text, run[len(text):]
		}
		text = rest
	}
	return "", run
}

// endsInOperand reports a dot that is a path, as in "git add ." and "./...".
func endsInOperand(text string) bool {
	return text == ".." || text == "..." || strings.HasSuffix(text, "/...") || strings.HasSuffix(text, "/..") || text == "./."
}

func isAbbreviation(text string) bool {
	return slices.Contains([]string{"e.g.", "i.e.", "etc.", "vs.", "incl."}, strings.ToLower(text))
}

func (z *tokenizer) addWord(text string) {
	if strings.HasPrefix(text, "**") && !strings.HasPrefix(text, "**/") {
		text = text[2:]
	}
	for _, emphasis := range [...]string{"*", "__", "_"} {
		inner, opens := strings.CutPrefix(text, emphasis)
		inner, closes := strings.CutSuffix(inner, emphasis)
		if opens && closes && slices.Contains([]string{"never", "not", "don't", "only", "always", "no"}, strings.ToLower(inner)) {
			text = inner
		}
	}
	switch {
	case text == "-" || text == "–" || text == "->" || text == "=>" || text == "--" && !has(z.tokens, "git", "npm"):
		z.addMark("—")
	case text == "/" && len(z.tokens) > 0 && !isFlag(z.tokens[len(z.tokens)-1].text) || text == "and/or" || text == "&":
		or := wordToken("or")
		or.text = text
		z.tokens = append(z.tokens, or)
	case !strings.ContainsFunc(text, isMeaningful):
	case !strings.Contains(text, "/"):
		z.tokens = append(z.tokens, wordToken(text))
	default:
		for i, choice := range choicesIn(text) {
			if i > 0 {
				z.tokens = append(z.tokens, wordToken("or"))
			}
			if choice != "" {
				z.tokens = append(z.tokens, wordToken(choice))
			}
		}
	}
}

// isMeaningful is false for an emoji, and for what else only decorates a line.
func isMeaningful(c rune) bool {
	return c < utf8.RuneSelf && c != '"' && c != '#' || unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.Is(unicode.Sc, c) || c == '…' || c == '≥'
}

func (z *tokenizer) addMark(key string) {
	z.tokens = append(z.tokens, token{kind: mark, text: key, key: key})
}

func (z *tokenizer) closeAside() {
	last := len(z.outer) - 1
	closed := token{kind: aside, inner: z.tokens}
	z.tokens, z.outer = z.outer[last], z.outer[:last]
	z.tokens = append(z.tokens, closed)
}
