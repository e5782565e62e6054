// Package state says where an agent's ledger, budget and verdicts are kept.
package state

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/call/paths"
)

// reservedNames are no names for a directory on Windows, with or without a digit after them.
var reservedNames = []string{"con", "prn", "aux", "nul", "com", "lpt"}

// Dir returns an agent's directory under a root, which may be "" for the default.
func Dir(root string, c *contract.Contract) (string, error) {
	root, err := Root(root)
	if err != nil {
		return "", err
	}
	id := c.Identity.AgentID
	name := safe.Name(id, 48)
	reserved := slices.Contains(reservedNames, strings.TrimRight(name, "0123456789"))
	switch {
	case id == "" && c.Path == "":
		return "", errors.New("the contract needs an identity.agent_id to keep state under")
	case id == "":
		id, name = paths.Resolve(c.Path), "_path"
	case name == id && !reserved:
		return filepath.Join(root, name), nil
	}
	// No plain name has an underscore, so two agents never share a directory.
	sum := sha256.Sum256([]byte(id))
	return filepath.Join(root, fmt.Sprintf("%s_%x", name, sum[:8])), nil
}

// poolsName has an underscore, which no plain name has, and lacks the hash that ends any other.
const poolsName = "_pools"

// PoolsDir returns the directory of the pools that the agents under a root share.
// The root is one that [Root] gave, or the parent of an agent's [Dir].
func PoolsDir(root string) string { return filepath.Join(root, poolsName) }

// Root returns the given directory, else EMPLOYEE_STATE, else the user's state directory.
func Root(given string) (string, error) {
	if root := cmp.Or(given, os.Getenv("EMPLOYEE_STATE")); root != "" {
		return filepath.Abs(root)
	}
	return DefaultRoot()
}

// DefaultRoot returns the user's state directory.
func DefaultRoot() (string, error) {
	if base := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "employee"), nil
	}
	if base := os.Getenv("LocalAppData"); runtime.GOOS == "windows" && base != "" {
		return filepath.Join(base, "employee"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("there is no state directory (%w); set EMPLOYEE_STATE", err)
	}
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Application Support", "employee"), nil
	}
	return filepath.Join(home, ".local", "state", "employee"), nil
}

// CacheDir returns where models are kept: EMPLOYEE_CACHE, else a directory in the user's cache.
func CacheDir() (string, error) {
	if dir := os.Getenv("EMPLOYEE_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache directory (%w); set EMPLOYEE_CACHE", err)
	}
	return filepath.Join(dir, "employee"), nil
}
