package contract

import (
	"os"
	"path/filepath"
	"sync"
	"time"
)

// Loader reads contracts with their parents, and each parent only once. It does not
// see later changes to those, so use a new one for each run. The zero value is ready,
// and it is safe for concurrent use.
type Loader struct {
	// Now is the time of the warning that a contract has ended. The default is the present.
	Now time.Time
	// ReadFile gets a file's bytes. The default is [ReadFile].
	ReadFile func(path string) ([]byte, error)

	// mu is held while one file's parents are found, all the way up.
	mu       sync.Mutex
	located  map[reference]location
	byTarget map[string]*Report
}

// Load reads the contract in a file. An invalid one gives an [*InvalidError], as does one with an invalid parent.
func (l *Loader) Load(path string) (*Contract, error) {
	data, err := l.read(path)
	if err != nil {
		return nil, err
	}
	return l.Validate(path, data).result(path)
}

// Validate finds every fault in the bytes of a file. A fault in a parent is not
// among them: see [Report.InvalidParent].
func (l *Loader) Validate(path string, data []byte) Report {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return faultOfFile("unreadable", "cannot be read: "+err.Error())
	}
	return validate(data, l.now(), &descent{loader: l, path: absolute})
}

func (l *Loader) now() time.Time {
	if l.Now.IsZero() {
		return time.Now()
	}
	return l.Now
}

func (l *Loader) read(path string) ([]byte, error) {
	if l.ReadFile != nil {
		return l.ReadFile(path)
	}
	return ReadFile(path)
}

// ReadFile is [Read] for a file.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(file)
}
