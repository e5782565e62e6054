// Package heap tunes the collector for the commands. The library never does.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

var ballast = sync.OnceValue(func() []byte { return make([]byte, 32<<20) })

// Relax lets 32 MiB more garbage gather between collections. Bulk work keeps
// little alive, so by default it collects every 4 MiB. Unlike a higher GOGC,
// this does not multiply the memory of a large input, and the ballast's own
// pages are never touched.
func Relax() { ballast() }

// Tune puts off the first collection until 16 MiB are in use, which a hook call or the lint
// of a file never reaches. It also makes the collector work harder as memory nears 320 MiB, where
// it would otherwise let garbage double what a large input needs. GOGC and GOMEMLIMIT override it.
func Tune() {
	if os.Getenv("GOGC") == "" {
		const untilFirst = 400 // Percent of the 4 MiB at which Go first collects.
		usual := debug.SetGCPercent(untilFirst)
		runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(320 << 20)
	}
}
