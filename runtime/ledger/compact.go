package ledger

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/employee/employee/internal/base/linefile"
)

const (
	compactEvery = 8 << 20
	// A ledger above largestCompacted would hold up the request that compacted it.
	// It is put aside under asideSuffix instead, where it is still read.
	largestCompacted = 64 << 20
	asideSuffix      = ".aside"
)

// Compact replaces the passes in the ledger at path, and all but the newest 2 MiB
// of its findings, with their counts. Its summary stays the same. Except on
// Windows, other processes may append meanwhile.
func Compact(path string, now time.Time) error {
	return errors.Join(compactFile(path+asideSuffix, now), compactFile(path, now))
}

// shrink is what an append does to a ledger of some size.
func shrink(path string, size int64, now time.Time) error {
	if size <= largestCompacted {
		return compactFile(path, now)
	}
	if _, err := os.Lstat(path + asideSuffix); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Rename(path, path+asideSuffix)
}

func compactFile(path string, now time.Time) error {
	return linefile.Rewrite(path, func(from io.Reader, to io.Writer) error { return fold(from, to, now) })
}
