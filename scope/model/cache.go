package model

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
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
	for rest := data[sha256.Size:]; len(rest) >= 4; {
		size := 4 * int(binary.LittleEndian.Uint32(rest))
		rest = rest[4:]
		if size > len(rest) {
			return nil
		}
		var vector []float32
		for number := range slices.Chunk(rest[:size], 4) {
			vector = append(vector, math.Float32frombits(binary.LittleEndian.Uint32(number)))
		}
		vectors, rest = append(vectors, vector), rest[size:]
	}
	return vectors
}

// writeVectors does what it can. Without a cache, the same vectors are made again.
func writeVectors(path string, vectors [][]float32) {
	dir := filepath.Dir(path)
	if path == "" || os.MkdirAll(dir, 0o700) != nil {
		return
	}
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > cacheLife {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
	}
	var content []byte
	for _, vector := range vectors {
		content = binary.LittleEndian.AppendUint32(content, uint32(len(vector)))
		content, _ = binary.Append(content, binary.LittleEndian, vector) // It takes any list of numbers.
	}
	sum := sha256.Sum256(content)
	_ = atomicfile.Write(path, append(sum[:], content...), 0o600)
}
