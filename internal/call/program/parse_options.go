package program

import (
	"slices"
	"strings"
)

// lookUp finds an option of the subcommand, or one that a row above it shares.
func (p *parser) lookUp(spelling string) (option, bool) {
	key := optionKey(spelling, p.style)
	if o, found := p.grammar().own[key]; found {
		return o, true
	}
	for _, g := range slices.Backward(p.grammars) {
		if o, found := g.shared[key]; found {
			return o, true
		}
	}
	for _, common := range [...]string{"--help", "--version"} {
		if key == optionKey(common, p.style) {
			return option{name: common}, true
		}
	}
	if p.enterDefault() {
		return p.lookUp(spelling)
	}
	return option{}, false
}

// lookUpShortened finds the one long option that a spelling is short for.
func (p *parser) lookUpShortened(spelling string) (option, bool) {
	if p.style&(Exact|Words) != 0 {
		return option{}, false
	}
	key := optionKey(spelling, p.style)
	candidates := p.grammar().own.startingWith(key)
	for _, g := range p.grammars {
		candidates = append(candidates, g.shared.startingWith(key)...)
	}
	if len(candidates) == 0 {
		return option{}, false
	}
	// A program refuses what is ambiguous. To be safe, --forc still counts as
	// --force where all the others, like --force-with-lease, start with that.
	shortest := slices.MinFunc(candidates, func(a, b option) int { return strings.Compare(a.name, b.name) })
	for _, other := range candidates {
		if !strings.HasPrefix(other.name, shortest.name) {
			return option{}, false
		}
	}
	return shortest, true
}

func (p *parser) readLongOption(word string) {
	separator := "="
	if p.style&Cmdlet != 0 {
		separator = ":"
	}
	spelling, value, attached := strings.Cut(word, separator)
	o, found := p.lookUp(spelling)
	if !found {
		o, found = p.lookUpShortened(spelling)
	}
	if found {
		p.addOption(o, value, attached)
		return
	}
	if negated, isNegation := strings.CutPrefix(spelling, "--no-"); isNegation {
		o, found = p.lookUp("--" + negated)
		if found {
			p.call.Options = slices.DeleteFunc(p.call.Options, func(arg Argument) bool { return arg.Option == o.name })
			p.addOption(option{name: spelling}, "", false)
			return
		}
	}
	p.addUnlisted(spelling, value, attached)
}

// maxLetters bounds a bundle. A longer word is a value that starts with a dash.
const maxLetters = 64

func (p *parser) readLetters(word string) {
	if whole, found := p.grammar().own[word]; found { // Such as wget's -nc.
		p.addOption(whole, "", false)
		return
	}
	if p.row() == &anyProgram {
		p.addUnlisted(word, "", false)
		return
	}
	for i := 1; i < min(len(word), maxLetters); i++ {
		letter, rest := "-"+word[i:i+1], word[i+1:]
		o, found := p.lookUp(letter)
		switch {
		case !found && word[i] >= '0' && word[i] <= '9': // A count, as in head -20.
		case !found:
			p.addUnlisted(letter, rest, rest != "")
		case o.takes == noValue:
			p.addOption(o, "", false)
		default:
			p.addOption(o, rest, rest != "")
			return
		}
	}
}

func (p *parser) addOption(o option, value string, attached bool) {
	words := p.call.Words
	if o.takes >= oneValue && !attached && p.at+1 < len(words) {
		p.at++
		value = words[p.at]
	}
	if o.takes == twoValues && p.at+1 < len(words) {
		p.at++
		value = words[p.at]
	}
	if o.role == Command && value != "" {
		p.call.Options = append(p.call.Options, Argument{Option: o.name})
		p.startRun(Command, p.at, value)
		return
	}
	p.call.Options = append(p.call.Options, Argument{Option: o.name, Value: value, Role: o.role, Index: p.at})
}

func (p *parser) addUnlisted(spelling, value string, attached bool) {
	words := p.call.Words
	valueMayFollow := !attached && p.at+1 < len(words) && !strings.HasPrefix(words[p.at+1], "-")
	switch {
	case !valueMayFollow || p.row() == &anyProgram: // There, every operand is opaque already.
	case slices.Contains(p.guessed, p.at):
		p.at++
		value = words[p.at]
	default:
		p.unlisted = append(p.unlisted, p.at)
	}
	p.call.Options = append(p.call.Options, Argument{Option: spelling, Value: value, Role: Opaque, Index: p.at, Unlisted: true})
}
