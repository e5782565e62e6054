//go:build !unix

package ledger

import "os"

// Without a lock, a compaction could lose another process's lines, so Append starts none.
const canLock = false

func lock(*os.File)   {}
func unlock(*os.File) {}

func keepOwner(*os.File, os.FileInfo) error { return nil }

const plainOpen = 0
