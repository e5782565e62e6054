package act

import (
	"path"
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/base/textsearch"
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/tree"
	"github.com/employee/employee/internal/call/unknown"
)

const adviceOnSecrets = "Read it from the environment, or from a file that git ignores."

// newSecret names the first secret of a text that an older one lacks, or is "".
func newSecret(text string, older func() string) string {
	var known map[string]bool
	for _, f := range secret.Find(text) {
		if f.Doubtful {
			continue
		}
		if known == nil {
			known = secretsIn(older())
		}
		if !known[text[f.Start:f.End]] {
			return f.Kind
		}
	}
	return ""
}

func secretsIn(text string) map[string]bool {
	known := map[string]bool{}
	for _, f := range secret.Find(text) {
		known[text[f.Start:f.End]] = true
	}
	return known
}

func nothingOlder() string { return "" }

// eachWrittenSecret yields the changes that spell out a secret, in a file that is not meant for them.
func eachWrittenSecret(c *Call, yield func(Hit) bool) bool {
	for i := range c.facts.Changes {
		change := &c.facts.Changes[i]
		if !change.HasContent() {
			continue
		}
		written := writtenBy(c.facts.Facts, change)
		if !c.spend(len(written), stepsForSecretByte) {
			return false
		}
		kind := newSecret(written, func() string {
			text, _ := c.facts.OnDisk(change.Path) // Where it cannot be read, every secret counts as new.
			c.spend(len(text), stepsForSecretByte)
			return text
		})
		if kind == "" || (&Files{Place: secrets}).has(c, change.Path) == yes || c.isOfTests(change.Path) {
			continue
		}
		if !yield(Hit{Path: change.Path, Command: change.Command, Unsure: change.Unsure, What: "write " + kind + " to " + c.show(change.Path)}) {
			return false
		}
	}
	return true
}

// writtenBy returns the text that a call spells out for a file. That of an editor such as sed is in its script.
func writtenBy(facts *call.Facts, change *call.Change) string {
	writer := change.Command
	if writer == nil && change.Stream != nil && change.Stream.Source > 0 { // Its output is redirected.
		writer = facts.Commands[change.Stream.Source-1]
	}
	if change.Kind != call.Opaque || writer == nil {
		return change.Fragment()
	}
	switch writer.Program() {
	case "sed", "perl", "ruby", "awk", "gawk", "sd", "yq", "ex", "vim":
	default:
		return ""
	}
	var text strings.Builder
	for _, word := range writer.Words {
		isSubstitution := len(word) > 1 && word[0] == 's' && strings.ContainsAny(word[1:2], "/|#,@!")
		if isSubstitution { // The delimiter is no part of a value.
			word = strings.ReplaceAll(word, word[1:2], "\n")
		}
		text.WriteString(word + "\n")
	}
	return text.String()
}

// isOfTests reports a file where a key is nearly always made up.
func (c *Call) isOfTests(file string) bool {
	words := NameWords(c.relative(paths.Clean(file)))
	return textsearch.HasAny(words, "test", "tests", "spec", "specs", "testdata", "fixture", "fixtures", "mocks", "vendor", "modules")
}

// Staged files are read up to this size each, and up to that in all.
const (
	largestStagedFile = 1 << 20
	mostStagedText    = 32 << 20
)

// eachCommittedSecret yields the secrets in a commit's message and in the text of its files.
func eachCommittedSecret(c *Call, yield func(Hit) bool) bool {
	hasSecret := func(message string) bool { return newSecret(message, nothingOlder) != "" }
	inMessage := func(hit Hit) bool {
		hit.What = "publish a secret in a message"
		return yield(hit)
	}
	if !c.eachMessage(hasSecret, inMessage) {
		return false
	}
	if len(c.facts.Staged) == 0 {
		return true
	}
	isStaged := func(hit Hit) bool {
		if !c.spend(len(c.facts.Staged), stepsForPath) {
			return false
		}
		takes := func(files call.Files) bool { return mayTake(paths.Clean(files.Path), paths.Clean(hit.Path)) }
		hit.What, hit.Advice = hit.What+", and commit it", adviceOnSecrets
		return !slices.ContainsFunc(c.facts.Staged, takes) || yield(hit)
	}
	if !eachWrittenSecret(c, isStaged) {
		return false
	}
	search := stagedSearch{call: c, yield: yield, seen: map[string]bool{}}
	return all(c.facts.Staged, search.in)
}

// mayTake reports whether a pathspec, of which parts may be unknown, stands for a file or a directory above it.
func mayTake(pathspec, file string) bool {
	return paths.Within(file, pathspec) || unknown.CouldBe(pathspec, file) || unknown.CouldBe(pathspec+"/"+unknown.Mark, file)
}

// stagedSearch reads the files on disk that go into a commit.
type stagedSearch struct {
	call  *Call
	yield func(Hit) bool
	seen  map[string]bool
	read  int
}

func (s *stagedSearch) in(files call.Files) bool {
	c, pathspec := s.call, paths.Clean(files.Path)
	switch {
	case c.facts.System.Remote:
		return true
	case strings.HasPrefix(pathspec, unknown.Mark): // The names come at run time, so any changed file may be among them.
		files.Unsure = true
		return all(c.facts.Dirs(), func(dir string) bool { return unknown.In(dir) || s.below(paths.Clean(dir), pathspec, files) })
	case unknown.In(pathspec):
		return s.below(path.Dir(unknown.Start(pathspec)+"x"), pathspec, files)
	case !files.Tree || !c.facts.System.IsDir(pathspec):
		return s.inFile(pathspec, files.Unsure)
	}
	return s.below(pathspec, pathspec, files)
}

// below reads the changed files of a directory that a pathspec may take.
func (s *stagedSearch) below(root, pathspec string, files call.Files) bool {
	c := s.call
	if c.walker == nil {
		c.walker, c.emptyWalks = tree.NewWalker(c.facts.System, c.facts.Effort), map[string]bool{}
	}
	goOn := true
	// A tree that is too large to walk was asked about when its names were looked through.
	c.walker.Do(tree.Walk{
		Root: root, Filter: files.Filter, OnlyChanged: true,
		Enters: func(dir string) bool { return !c.isOfTests(dir) },
		Wants:  func(file string) bool { return !s.seen[file] && mayTake(pathspec, file) },
		Take: func(file string) bool {
			goOn = s.inFile(file, files.Unsure)
			return goOn
		},
	})
	return goOn
}

func (s *stagedSearch) inFile(file string, unsure bool) bool {
	c := s.call
	if s.seen[file] || s.read > mostStagedText || c.isOfTests(file) || strings.HasSuffix(path.Base(file), ".min.js") {
		return true
	}
	s.seen[file] = true
	info, err := c.facts.System.Files.Stat(file)
	if err != nil || info.Size() > largestStagedFile {
		return true
	}
	text, _ := c.facts.OnDisk(file) // What is no text has no secret that we could find.
	s.read += len(text)
	if kind := newSecret(text, nothingOlder); kind != "" {
		s.seen[file] = !unsure // Another pathspec may take it for certain.
		return s.yield(Hit{Path: file, Unsure: unsure, What: "commit " + c.show(file) + ", which has " + kind, Advice: adviceOnSecrets})
	}
	if s.read > mostStagedText {
		return s.yield(Hit{Path: file, Unsure: true, What: "commit more than 32 MiB of text, which is too much to search for secrets"})
	}
	return true
}
