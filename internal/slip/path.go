package slip

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/textsearch"
	"github.com/employee/employee/internal/base/typography"
)

// Path checks one glob of a gate's paths.
func Path(glob string) *Slip {
	glob = strings.TrimSpace(strings.TrimPrefix(glob, "!"))
	if glob == "" {
		return &Slip{"names no file", "write a glob, right after the ! of an exclusion"}
	}
	return first(glob, quotedName, lineBreak, hiddenCharacter, pathTypography, globAsRegexp, pathStart, globSyntax, spacedPaths, pathWildcards)
}

// pathTypography spares the marks in a name such as "2023–24" or "资料（新）".
func pathTypography(glob string) *Slip {
	if typography.IsASCII(glob) {
		return nil
	}
	runes := []rune(" " + glob + " ")
	for i := 1; i < len(runes)-1; i++ {
		before, r, after := runes[i-1], runes[i], runes[i+1]
		isSyntax := strings.ContainsRune("＊／＼｛｝∗⁄∕", r) || r == '！' && i == 1
		isDot := (r == '．' || r == '。') && typography.IsLetter(after)
		isWideLetter := typography.IsFullWidth(r) && unicode.IsLetter(r) && !strings.ContainsFunc(glob, isIdeograph)
		standsForASCII := typography.IsDash(r) || typography.IsFullWidth(r) && !strings.ContainsRune(separators, r)
		inWord := standsForASCII && typography.IsLetter(before) && typography.IsLetter(after)
		endsSentence := r == '。' && i == len(runes)-2
		if isSyntax || isDot || isWideLetter || inWord || endsSentence {
			found := characterSlip(r)
			found.Hint += "; ? matches any one character"
			return found
		}
	}
	return nil
}

func isIdeograph(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) }

func pathStart(glob string) *Slip {
	const hint = "write it relative to the contract, or in full from /"
	hasVariable := strings.Contains(glob, "${") || len(glob) > 1 && strings.ContainsAny(glob[:1], "$%") && unicode.IsUpper(rune(glob[1]))
	switch {
	case strings.Contains(glob, `\`):
		return &Slip{"is not a glob, as it has a backslash", "use forward slashes, *, **, ?, [a-z] and {a,b}"}
	case glob == "~" || strings.HasPrefix(glob, "~/") || hasVariable:
		return &Slip{"has a ~ or a variable, which nothing expands here", hint}
	case strings.Contains(glob, ":/"):
		return &Slip{"starts with a drive or a scheme, so it would never match", "write it relative to the contract"}
	}
	return nil
}

// spacedPaths tells "src/** lib/**" from "My Documents/**" by what ends before the space.
func spacedPaths(glob string) *Slip {
	words := strings.Fields(glob)
	for i := 1; i < len(words); i++ {
		before, word := words[i-1], words[i]
		endsPath := strings.HasSuffix(before, "**") || strings.HasSuffix(before, "/")
		endsName := isExtension(path.Ext(before))
		startsGlob := strings.HasSuffix(before, "/*") && strings.Contains(word, "*.")
		if endsPath || startsGlob || endsName && path.Ext(word) != "" {
			return listSlip()
		}
	}
	return nil
}

func isExtension(s string) bool {
	return len(s) > 1 && s[0] == '.' && !strings.ContainsFunc(s[1:], func(r rune) bool { return r < 'a' || r > 'z' })
}

// sourceExtensions are never the whole name of a file, as .env is.
var sourceExtensions = []string{".c", ".cpp", ".cs", ".go", ".java", ".js", ".json", ".jsx", ".md", ".php", ".py", ".rb", ".rs", ".sh", ".sql", ".ts", ".tsx", ".yaml", ".yml"}

func pathWildcards(glob string) *Slip {
	last := path.Base(glob)
	switch {
	case slices.Contains(sourceExtensions, glob):
		return &Slip{"matches only a file whose whole name is " + glob, "write " + safe.Quote("**/*"+glob)}
	case strings.HasSuffix(glob, "/") && last != "**" && strings.ContainsAny(last, "*?"):
		return &Slip{"names directories by a wildcard, and so none of the files in them", "write " + safe.Quote(glob+"**")}
	case textsearch.ContainsAny(glob, "!(", "@(", "+(", "**/*.("):
		return &Slip{"has a group in parentheses, which a glob takes for a part of the name", "write {a,b} for a choice, and start an entry with ! to leave files out"}
	}
	for part := range strings.FieldsFuncSeq(glob, func(r rune) bool { return strings.ContainsRune("/{,}", r) }) {
		if part != "**" && strings.Contains(part, "**") {
			return &Slip{"has ** beside other characters, where it is one star and stays in one directory", "give it slashes of its own, as in src/**/*.py"}
		}
		if isRouteParameter(part) {
			return &Slip{"has " + safe.Quote(part) + ", whose brackets match one of the letters in them", "write [[] for a bracket in a name"}
		}
	}
	return nil
}

// isRouteParameter reports a name such as [id] or [...slug].tsx, which web frameworks give to files.
func isRouteParameter(part string) bool {
	inner, opens := strings.CutPrefix(part, "[")
	inner, after, _ := strings.Cut(inner, "]")
	inner = strings.TrimPrefix(inner, "...")
	hasOnlyLetters := !strings.ContainsFunc(inner, func(r rune) bool { return !typography.IsLetter(r) })
	isWord := hasOnlyLetters && len(inner) > 1 && !strings.EqualFold(inner[:1], inner[1:])
	return opens && isWord && (after == "" || after[0] == '.')
}

// LeftOut reports a glob all of whose files an exclusion such as "!src/**" takes away.
func LeftOut(glob, exclusion string) bool {
	glob = path.Clean(strings.TrimSpace(glob))
	exclusion = path.Clean(strings.TrimSpace(strings.TrimPrefix(exclusion, "!")))
	if glob == exclusion || exclusion == "**" || exclusion == "**/*" {
		return !path.IsAbs(glob) && !strings.HasPrefix(glob, "..")
	}
	dir := strings.TrimSuffix(exclusion, "/**")
	return !strings.ContainsAny(dir, "*?[{") && (glob == dir || strings.HasPrefix(glob, dir+"/"))
}

// LacksSuffix reports a glob such as "**/*.py" that matches no name with a suffix such as ".go".
func LacksSuffix(glob, suffix string) bool {
	extension := path.Ext(glob)
	return strings.Contains(path.Base(glob), "*") && isExtension(extension) && extension != suffix
}
