package htmlpage

import "bytes"

// signature marks the pages that we wrote.
const signature = `<meta name="generator" content="employee">`

// Kind says which command wrote a page. A command replaces only its own.
type Kind int

// The kinds.
const (
	Foreign Kind = iota
	Index
	Agent
	Ledger
)

// KindOf goes by markup that the pages of every release have, and that users' text cannot spell.
func KindOf(page []byte) Kind {
	has := func(markup string) bool { return bytes.Contains(page, []byte(markup)) }
	switch {
	case !has(signature):
		return Foreign
	case has(`<nav><a href="index.html">`):
		return Agent
	case has("<title>Staff directory</title>"):
		return Index
	}
	return Ledger
}

// Origin says where a page came from, to follow its path in a message.
func (k Kind) Origin() string {
	switch k {
	case Index, Agent:
		return "is a page of a staff directory"
	case Ledger:
		return "is a ledger's page"
	}
	return "was not written by employee"
}
