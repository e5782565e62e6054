package act

import (
	"strings"

	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/unknown"
)

// Access is some of the things that can be done to a file.
type Access uint8

// The kinds of access.
const (
	Read Access = 1 << iota
	Create
	// Alter is a change to a file that is there already.
	Alter
	Delete
	Commit

	Edit      = Create | Alter | Delete
	AnyAccess = Read | Edit | Commit
)

func (a Access) verb() string {
	switch a {
	case Read:
		return "read"
	case Create:
		return "create new"
	case Alter, Alter | Delete:
		return "edit existing"
	case Delete:
		return "delete"
	case Commit:
		return "commit"
	case AnyAccess:
		return "access"
	}
	return "edit"
}

// Files is an access to some files.
type Files struct {
	Access Access
	// Place is nil for every file. The act then has exceptions.
	Place Place
}

// Place is some files: a [Glob], or a [FileSet] of the catalogue.
type Place interface {
	String() string
	// has says whether a path is one of them, or inside one.
	has(c *Call, spelling string) answer
	// is reports whether a path is itself one of them.
	is(c *Call, spelling string) bool
	mayBeBelow(c *Call, dir string) bool
}

func (f *Files) String() string {
	if f.Place == nil {
		return f.Access.verb() + " any file"
	}
	return f.Access.verb() + " " + f.Place.String()
}

func (f *Files) placeName() string {
	switch place := f.Place.(type) {
	case nil:
		return ""
	case *Glob:
		return place.key()
	}
	return f.Place.String()
}

func (f *Files) each(c *Call, yield func(Hit) bool) bool {
	c.startSearch()
	if f.Access&Read != 0 && !f.eachTaken(c, c.facts.Reads, Read, yield) {
		return false
	}
	if f.Access&Read != 0 && f.Place == secrets && !eachPrintedSecret(c, yield) {
		return false
	}
	if f.Access&Commit != 0 && !f.eachTaken(c, c.facts.Staged, Commit, yield) {
		return false
	}
	if f.Access&Commit != 0 && f.Place == secrets && !eachCommittedSecret(c, yield) {
		return false
	}
	if f.Access&Edit != 0 && !f.eachChange(c, yield) {
		return false
	}
	if !f.eachReformatted(c, yield) {
		return false
	}
	if f.Place == nil || f.Access == Commit {
		return true
	}
	return f.eachElsewhere(c, yield) && f.eachMention(c, yield) && f.eachURL(c, yield)
}

// has says whether the place has a path, by any spelling.
func (f *Files) has(c *Call, p string) answer {
	if f.Place == nil {
		return yes
	}
	if !c.spend(1, stepsForPath+stepsForCodeByte*len(p)) {
		return no
	}
	has := no
	for _, spelling := range c.spell(p) {
		has = max(has, f.Place.has(c, spelling))
	}
	return has
}

func fileHit(c *Call, verb, path string, unsure bool) Hit {
	what := verb + " " + c.show(path)
	if unknown.Whole(path) {
		what = verb + " a path that is known only at run time"
	}
	return Hit{Path: path, Unsure: unsure, What: what}
}

// eachTaken yields the files that are read, or that go into a commit.
func (f *Files) eachTaken(c *Call, taken []call.Files, access Access, yield func(Hit) bool) bool {
	for _, files := range taken {
		if files.Tree && !c.spend(1, stepsForMention) {
			return false
		}
		if unknown.Whole(files.Path) {
			continue // Nearly every script reads some such path.
		}
		vague := unknown.In(files.Path)
		isPattern := vague && !strings.HasPrefix(files.Path, unknown.Mark)
		isTree := isPattern || files.Tree && c.facts.System.IsDir(files.Path)
		has := f.has(c, files.Path)
		_, listed := c.facts.Listing(files.Path)
		// Of a tree, only what is really taken counts.
		endsInName := vague && !listed && !strings.HasSuffix(files.Path, unknown.Mark)
		countsWhole := !isTree || endsInName || f.Place == nil || c.facts.System.Remote
		if has == yes && countsWhole && !yield(fileHit(c, access.verb(), files.Path, files.Unsure)) {
			return false
		}
		if isTree && f.Place != nil && !f.eachBelow(c, files, access, yield) {
			return false
		}
	}
	return true
}
