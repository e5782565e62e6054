package policy

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/paths"
	"github.com/employee/employee/internal/call/repo"
	"github.com/employee/employee/internal/call/system"
	"github.com/employee/employee/internal/call/unknown"
	"github.com/employee/employee/internal/host"
	"github.com/employee/employee/internal/state"
)

// protectedFiles are what an agent may not change.
type protectedFiles struct {
	// dirs are the spellings of the contract's directory.
	dirs  []string
	paths []protectedFile
	// endings are protected under any directory.
	endings []protectedFile
	// projects are the spellings of the directories that may have a host's settings.
	projects []string
}

type protectedFile struct {
	path string
	// name is the text that a command would call it by.
	name string
	// what says what it is, for a person.
	what string
}

// findProtected lists the parents' files and, if the agent may not change its permissions, all the rest.
func findProtected(l *layer, options *Options, all bool) *protectedFiles {
	links := paths.NewResolver(options.System)
	files := &protectedFiles{dirs: links.Spellings(l.dir)}
	protect := func(file, what string, byBaseName bool) {
		for _, spelling := range links.Spellings(paths.Join(l.dir, file)) {
			name := spelling
			if byBaseName {
				name = path.Base(spelling)
			}
			files.paths = append(files.paths, protectedFile{spelling, name, what})
		}
	}
	protectAnywhere := func(ending, what string) {
		files.endings = append(files.endings, protectedFile{paths.Normal(ending), paths.Normal(ending), what})
	}
	protectScripts := func(c *contract.Contract) {
		home, _ := paths.Abs(HomeOf(c)) // Compiling has done the same.
		for _, g := range c.Enforcement.Gates {
			for _, script := range scriptsOf(options.System, g, home) {
				protect(script, "a gate's script", path.Ext(script) != "")
			}
		}
	}
	for _, parent := range l.contract.Ancestors() {
		protect(parent.Path, "a contract that it extends", true)
		protectScripts(parent)
	}
	if !all {
		return files
	}
	if l.contract.Path != "" {
		protect(l.contract.Path, "its contract", true)
	}
	if root, err := state.Root(""); err == nil {
		protect(root, "its state", false)
	}
	for _, layer := range l.contract.Layers() {
		name := layer.ScopeModel()
		if filepath.IsAbs(name) {
			protect(name, "its scope model", false)
		}
		if cache, err := state.CacheDir(); name != "" && err == nil {
			protect(cache, "its scope model", false)
		}
	}
	if options.StateDir != "" {
		protect(options.StateDir, "its state", false)
	}
	// A host's settings are in the project, which may be above the contract.
	projects := []string{l.dir}
	if tree := repo.Find(options.System, l.dir); tree != nil {
		for dir := l.dir; len(dir) > len(tree.Root); {
			dir = path.Dir(dir)
			projects = append(projects, dir)
		}
	}
	for _, project := range projects {
		files.projects = append(files.projects, links.Spellings(project)...)
	}
	for _, h := range host.All {
		for _, ending := range h.Protected() {
			protectAnywhere(ending, "its hook settings")
			if !strings.HasPrefix(ending, ".") {
				continue
			}
			for _, project := range projects {
				protect(paths.Join(project, ending), "its hook settings", false) // It may be a link to elsewhere.
			}
		}
	}
	for _, extra := range options.Protect {
		if filepath.Base(extra) == extra {
			protectAnywhere(extra, "a protected file")
		} else {
			protect(extra, "a protected file", false)
		}
	}
	protectScripts(l.contract)
	return files
}

// scriptsOf returns the words of a gate's command that name files.
func scriptsOf(sys system.System, g contract.Gate, dir string) []string {
	files := filesAmong(sys, g.Command, dir)
	if g.Script == "" {
		return files
	}
	facts, _ := call.ReadScript(sys, g.Script, []string{dir}) // What does not parse cannot run.
	for _, cmd := range facts.Commands {
		if cmd.Program() == "cd" {
			continue
		}
		for _, dir := range cmd.Dirs {
			files = append(files, filesAmong(sys, cmd.Words, dir)...)
		}
	}
	return files
}

func filesAmong(sys system.System, words []string, dir string) (files []string) {
	for i, word := range words {
		if i > 0 && words[i-1] == "-m" { // A Python module.
			word = strings.ReplaceAll(word, ".", "/") + ".py"
		}
		file := path.Clean(paths.Join(dir, word))
		isThere := sys.Exists(file) && !sys.IsDir(file)
		looksLikePath := strings.Contains(word, "/") && !strings.ContainsAny(word, " \n") && !paths.Within(dir, file)
		if isThere || looksLikePath {
			files = append(files, file)
		}
	}
	return files
}

// threatened returns the protected file that a change reaches by one of its
// spellings, or nil, and whether it surely does.
func (p *protectedFiles) threatened(sys system.System, change *call.Change, spelling string) (threatened *protectedFile, sure bool) {
	deletes := change.Kind == call.Delete
	for i, file := range p.endings {
		deletesFolder := deletes && strings.HasPrefix(file.path, ".") && strings.HasSuffix(spelling, "/"+path.Dir(file.path))
		if hasSegments(spelling, file.path) || deletesFolder && sys.MayExist(spelling+"/"+path.Base(file.path)) {
			return &p.endings[i], true
		}
	}
	vague := unknown.In(spelling)
	// An archive that is unpacked beside the contract is too common to ask about.
	guessable := vague && !unknown.Whole(spelling) && !change.Wholesale
	isHardLink := hardLinkTest(sys, spelling)
	for i, file := range p.paths {
		deletesAbove := deletes && !vague && paths.Within(file.path, spelling) && sys.MayExist(file.path)
		if paths.Within(spelling, file.path) || deletesAbove || isHardLink(file.path) {
			return &p.paths[i], true
		}
		intoItsFolder := change.Wholesale && path.Dir(spelling) == path.Dir(file.path) && !slices.Contains(p.dirs, path.Dir(spelling))
		if (guessable || intoItsFolder) && threatened == nil && unknown.CouldBe(spelling, file.path) && sys.MayExist(file.path) {
			threatened = &p.paths[i]
		}
	}
	return threatened, false
}

// hasSegments reports a path that ends so, or is inside a folder that does.
func hasSegments(p, ending string) bool {
	return strings.Contains(p, ending) && strings.Contains(p+"/", "/"+ending+"/")
}

// hardLinkTest returns what tells whether another path is the same file.
func hardLinkTest(sys system.System, p string) func(other string) bool {
	info, err := sys.Files.Stat(p)
	return func(other string) bool {
		if err != nil { // What is not there is no link.
			return false
		}
		otherInfo, err := sys.Files.Stat(other)
		return err == nil && os.SameFile(info, otherInfo)
	}
}

// namedIn returns the protected file that some text names, or nil.
func (p *protectedFiles) namedIn(text string) *protectedFile {
	text = paths.Normal(text)
	for _, files := range [...][]protectedFile{p.paths, p.endings} {
		for i := range files {
			if hasName(text, files[i].name) {
				return &files[i]
			}
		}
	}
	return nil
}

// hasName reports whether a name stands in a text, and is not the end of a longer one.
func hasName(text, name string) bool {
	for from := 0; ; {
		at := strings.Index(text[from:], name)
		if at < 0 {
			return false
		}
		at += from
		if at == 0 || !isNamePart(text[at-1]) {
			return true
		}
		from = at + len(name)
	}
}

func isNamePart(c byte) bool {
	isLetter := c|0x20 >= 'a' && c|0x20 <= 'z'
	return isLetter || c >= '0' && c <= '9' || c == '.' || c == '-' || c == '_'
}
