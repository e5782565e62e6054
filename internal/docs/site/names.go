package site

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/cli/export"
	"github.com/employee/employee/runtime"
)

// fileNames returns the name of each agent's page. Agents that would share one are told
// apart by what they are, never by their order, so no page passes to another when one leaves.
func fileNames(dir string, staff []*runtime.Employee) []string {
	names := make([]string, len(staff))
	users := map[string]int{indexFile: 1}
	for i, emp := range staff {
		names[i] = stemOf(emp)
		users[names[i]+".html"]++
	}
	for i, emp := range staff {
		if users[names[i]+".html"] > 1 {
			names[i] += suffixOf(pathFrom(dir, emp.Contract().Path))
		}
		names[i] += ".html"
	}
	return names
}

// stemOf marks a name that has lost letters, as all names in one alphabet would come to the same.
func stemOf(emp *runtime.Employee) string {
	c := emp.Contract()
	identity := cmp.Or(c.Identity.AgentID, c.Name())
	if emp.HideSecrets(identity) != identity { // Its hash would let a guess at the secret be checked.
		return export.SkillName(c)
	}
	isLost := func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) && safe.Name(string(r), 8) == "" }
	if safe.Name(identity, 1) == "" || strings.ContainsFunc(identity, isLost) {
		return export.SkillName(c) + suffixOf(identity)
	}
	return export.SkillName(c)
}

// suffixOf starts with an underscore, which no name has of its own.
func suffixOf(text string) string {
	hash := sha256.Sum256([]byte(text))
	return "_" + hex.EncodeToString(hash[:5])
}

// pathFrom returns the way from a directory to a file, which is the same in every checkout.
func pathFrom(dir, file string) string {
	from, _ := filepath.Abs(dir) // On a fault, Rel has one too.
	relative, err := filepath.Rel(from, file)
	if err != nil {
		return file
	}
	return filepath.ToSlash(relative)
}

// commonDir returns the deepest directory that has all of some absolute paths.
func commonDir(paths []string) string {
	dir := filepath.Dir(paths[0])
	for _, path := range paths {
		for strings.HasPrefix(pathFrom(dir, path), "../") {
			dir = filepath.Dir(dir)
		}
	}
	return dir
}
