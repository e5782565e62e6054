package slip

import (
	"strings"
	"unicode"

	"github.com/employee/employee/internal/base/typography"
)

// Script checks a gate's shell command. What the shell's own quotes hold may be anything.
func Script(script string) *Slip {
	if typography.IsASCII(script) {
		return nil
	}
	var quote rune
	runes := []rune(" " + script + " ")
	for i := 1; i < len(runes)-1; i++ {
		r, opensWord := runes[i], unicode.IsSpace(runes[i-1])
		switch {
		case r == '\\' && quote != '\'':
			i++
		case quote != 0:
			if r == quote {
				quote = 0
			}
		case r == '"' || r == '\'':
			quote = r
		case r == '#' && opensWord:
			quote = '\n'
		case standsForSyntax(r, opensWord, runes[i+1]):
			found := characterSlip(r)
			found.Message = strings.Replace(found.Message, "it would never match", "the shell would misread it", 1)
			found.Hint += ", or put it in straight quotes if it is meant"
			return found
		}
	}
	return nil
}

func standsForSyntax(r rune, opensWord bool, after rune) bool {
	opensQuote := typography.IsQuote(r) && opensWord && !unicode.IsSpace(after)
	opensFlag := typography.IsDash(r) && opensWord && (typography.IsLetter(after) || typography.IsDash(after))
	isOddSpace := r > unicode.MaxASCII && unicode.IsSpace(r)
	return opensQuote || opensFlag || isOddSpace || r == '｜' || r == '\u200b' || r == '\ufeff'
}

// Argument checks one word of a command that is written as a list.
func Argument(word string) *Slip {
	opening, _ := ends(word)
	rest := strings.TrimLeftFunc(word, typography.IsDash)
	if after, _ := ends(rest); rest != word && typography.IsLetter(after) {
		return characterSlip(opening)
	}
	return quotedText(word)
}

// Program checks the first word of such a list.
func Program(word string) *Slip {
	name, _, hasArguments := strings.Cut(word, " ")
	if hasArguments && !strings.ContainsAny(name, `/\`) {
		return &Slip{"is read as the name of one program, spaces and all", "give each argument its own entry, or write the command without the list"}
	}
	return first(word, quotedName, hiddenCharacter)
}
