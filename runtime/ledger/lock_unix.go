//go:build unix

package ledger

import (
	"os"
	"syscall"
	"time"
)

// lock keeps us from seeing another's write half done and taking it for a torn
// line. That would only cost a blank line, so it is not worth a long wait.
func lock(file *os.File) (unlock func()) {
	fd := int(file.Fd())
	for wait := 20 * time.Microsecond; wait < 200*time.Millisecond; wait *= 2 {
		if syscall.Flock(fd, syscall.LOCK_EX|syscall.LOCK_NB) != syscall.EWOULDBLOCK {
			break
		}
		time.Sleep(wait)
	}
	return func() { _ = syscall.Flock(fd, syscall.LOCK_UN) } // Closing unlocks too.
}

// plainOpen changes nothing for a file, and spares the four system calls with
// which package os would set the flag and clear it again.
const plainOpen = syscall.O_NONBLOCK
