package model

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/tphakala/simd/cpu"

	"github.com/employee/employee/internal/base/atomicfile"
	"github.com/employee/employee/internal/base/version"
	"github.com/employee/employee/internal/state"
)

// The vectors of a scope's entries, and of the work that it is held against, take
// seconds to make. They are kept on disk, as a command would else make them for each task.

// fewestCached is above the parts of any task, so that nothing of a task is kept.
const fewestCached = 10

// cacheLife is how long a list of vectors is kept.
const cacheLife = 30 * 24 * time.Hour

// cachePath returns "" if there is nowhere to keep them.
func cachePath(digest string, texts []string) string {
	dir, err := state.CacheDir()
	if err != nil {
		return ""
	}
	// Another version may read texts otherwise, and another kind of processor rounds otherwise.
	key := fmt.Sprintf("%s %s %s %q", digest, version.String(), cpu.Info(), texts)
	return filepath.Join(dir, "vectors", fmt.Sprintf("%x", sha256.Sum256([]byte(key))))
}

// readVectors returns nil for a file that is missing or damaged.
func readVectors(path string) (vectors [][]float32) {
	data, _ := os.ReadFile(path)
	if len(data) < sha256.Size || sha256.Sum256(data[sha256.Size:]) != [sha256.Size]byte(data) {
		return nil
	}
	if gob.NewDecoder(bytes.NewReader(data[sha256.Size:])).Decode(&vectors) != nil {
		return nil
	}
	return vectors
}

// writeVectors does what it can. Without a cache, the same vectors are made again.
func writeVectors(path string, vectors [][]float32) {
	var content bytes.Buffer
	dir := filepath.Dir(path)
	if path == "" || gob.NewEncoder(&content).Encode(vectors) != nil || os.MkdirAll(dir, 0o700) != nil {
		return
	}
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > cacheLife {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
	}
	sum := sha256.Sum256(content.Bytes())
	_ = atomicfile.Write(path, append(sum[:], content.Bytes()...), 0o600)
}
