package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/employee/employee"
	"github.com/employee/employee/contract"
	"github.com/employee/employee/runtime"
)

// findContract returns the -c file, or the nearest employee.md from dir upward.
func (a *app) findContract(dir string) (string, error) {
	if a.contractPath != "" {
		return a.contractPath, nil
	}
	start, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	for dir = start; ; dir = filepath.Dir(dir) {
		path := filepath.Join(dir, "employee.md")
		// One that cannot be read is still the nearest: a looser one may be above it.
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			return path, nil
		}
		if dir == filepath.Dir(dir) {
			return "", fmt.Errorf("no employee.md in %s or above it; name one with -c, or run `employee init`", start)
		}
	}
}

func (a *app) readContract() (*contract.Contract, error) {
	path, err := a.findContract(".")
	if err != nil {
		return nil, err
	}
	return contract.Load(path)
}

func (a *app) readContractAndStateDir() (*contract.Contract, string, error) {
	c, err := a.readContract()
	if err != nil {
		return nil, "", err
	}
	dir, err := runtime.StateDir(a.stateRoot, c)
	return c, dir, err
}

// load compiles the contract for reading only.
func (a *app) load() (*runtime.Employee, error) {
	c, err := a.readContract()
	if err != nil {
		return nil, err
	}
	return runtime.Options{Model: runtime.WordsOnly}.New(c)
}

// open compiles the contract with its stored state, for a command that soon ends.
// It touches none of the state yet.
func (a *app) open(dir string, options employee.Options) (*runtime.Employee, error) {
	options.ReadOnce = true
	return a.follow(dir, options)
}

// follow is open for a command that lasts, and so must see changes to the contract.
func (a *app) follow(dir string, options employee.Options) (*runtime.Employee, error) {
	path, err := a.findContract(dir)
	if err != nil {
		return nil, err
	}
	options.State = a.stateRoot
	options.Store = a.storeURL
	a.opened, err = options.Open(path)
	if err != nil {
		return nil, err
	}
	return a.opened.Employee, nil
}
