package secret

import (
	"slices"
	"strconv"
	"strings"
)

// Container names the members of one object or list, of YAML or of JSON, for [FindUnder].
// A member's name is its key, unless something around it says more.
type Container struct {
	// Label is an object's "name" or "key", as in {name: API_KEY, value: …}.
	Label string

	name    string
	isGroup bool
	// program has the first words of a list, which may be a command, and flag the last item if that was an option.
	program, flag string
}

// NewContainer returns the container that stands under a name.
func NewContainer(name string) Container {
	name = lastOfName(name)
	isGroup := IsName(name) || IsName(strings.TrimRight(name, "sS")) || strings.EqualFold(name, "keys")
	return Container{name: name, isGroup: isGroup}
}

// IsLabelKey reports a key whose value is the [Container.Label].
func IsLabelKey(key string) bool {
	return strings.EqualFold(key, "name") || strings.EqualFold(key, "key")
}

// IsValueKey reports the key that a [Container.Label] names.
func IsValueKey(key string) bool { return strings.EqualFold(key, "value") }

// Member returns the name of an object's member.
func (c *Container) Member(key string) string {
	key = lastOfName(key)
	switch {
	case IsValueKey(key) && MayHold(c.Label):
		return lastOfName(c.Label)
	case IsValueKey(key) && IsName(c.name):
		return c.name
	case strings.EqualFold(key, "url") && strings.Contains(strings.ToLower(c.name), "webhook"):
		return "webhook"
	case c.isGroup && !IsName(key) && !describesSecret(key):
		return "secret"
	}
	return key
}

// Item returns the name of a list's next item. Its text is "" if it is no scalar.
func (c *Container) Item(text string) string {
	const longestProgram = 40
	program, flag := c.program, c.flag
	c.flag = ""
	switch {
	case len(text) > 1 && text[0] == '-' && !isDigit(text[1]):
		c.flag = lastOfName(text)
	case len(program)+len(text) < longestProgram:
		c.program += text + " "
	}
	switch {
	case c.isGroup && IsName(c.name):
		return c.name
	case c.isGroup:
		return strings.TrimRight(c.name, "sS")
	case strings.HasPrefix(flag, "--") && flag != "--user":
		return flag
	case len(flag) == len("-u") || flag == "--user":
		return program + flag + " "
	case strings.HasPrefix(text, "-p"): // MySQL's password is joined to its option.
		return program
	}
	return c.name
}

// isCommand reports a name that is the start of a command line.
func isCommand(name string) bool { return strings.HasSuffix(name, " ") }

// MayHold reports whether a name makes any difference to [FindUnder].
func MayHold(name string) bool {
	return isCommand(name) || labelOf(lastOfName(name)).class != plainName
}

// Spell writes a value after its name, so that [Find] reads the two together.
func Spell(name, value string) string {
	if isCommand(name) {
		return name + value
	}
	return name + ": " + strconv.Quote(value)
}

func lastOfName(name string) string { return name[max(0, len(name)-longestLine):] }

// describesSecret reports a key that stands beside a secret, and holds none.
func describesSecret(key string) bool {
	key = strings.ToLower(key)
	endings := []string{"name", "id", "user", "type", "host", "region", "provider", "expires", "database", "role", "address", "version", "fingerprint", "arn"}
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(key, ending) })
}
