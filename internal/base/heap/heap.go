// Package heap tunes the collector for the commands. The library never does.
package heap

import (
	"os"
	"runtime/debug"
	"sync"
)

var ballast = sync.OnceValue(func() []byte { return make([]byte, 32<<20) })

// Relax lets 32 MiB more garbage gather between collections. Bulk work keeps
// little alive, so by default it collects every 4 MiB. Unlike a higher GOGC,
// this does not multiply the memory of a large input, and the ballast's own
// pages are never touched.
func Relax() { ballast() }

// Bound makes the collector work harder as memory nears 320 MiB, where it would
// otherwise let garbage double what a large input needs. GOMEMLIMIT overrides it.
func Bound() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(320 << 20)
	}
}
