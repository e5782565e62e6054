//go:build !unix

package linefile

import "os"

// CanLock is false, so a rewrite can lose the lines that another process appends meanwhile.
const CanLock = false

// TryAlone runs work, as there is no lock to tell whether another process does.
func TryAlone(_ string, work func() error) error { return work() }

func lock(*os.File)   {}
func unlock(*os.File) {}

func keepOwner(*os.File, os.FileInfo) error { return nil }

const plainOpen = 0
