//go:build unix

package linefile

import (
	"os"
	"syscall"
	"time"
)

// CanLock is true where a file can be rewritten while others append to it.
const CanLock = true

// lock keeps us from seeing another's write half done, and from writing to a file
// just as a rewrite replaces it. Both are rare and are made good afterwards, so
// a process that froze with the lock is not waited for long.
func lock(file *os.File) {
	fd := int(file.Fd())
	for wait := 20 * time.Microsecond; wait < 200*time.Millisecond; wait *= 2 {
		if syscall.Flock(fd, syscall.LOCK_EX|syscall.LOCK_NB) != syscall.EWOULDBLOCK {
			break
		}
		time.Sleep(wait)
	}
}

// TryAlone runs work unless another process is in TryAlone for the same file or directory.
func TryAlone(path string, work func() error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == syscall.EWOULDBLOCK {
		return nil
	}
	defer unlock(file)
	return work()
}

func unlock(file *os.File) {
	_ = syscall.Flock(int(file.Fd()), syscall.LOCK_UN) // Closing unlocks too.
}

// keepOwner keeps a rewrite by root from locking the agent out of its file.
func keepOwner(file *os.File, like os.FileInfo) error {
	owner, known := like.Sys().(*syscall.Stat_t)
	if !known || int(owner.Uid) == os.Geteuid() {
		return nil
	}
	return file.Chown(int(owner.Uid), int(owner.Gid))
}

// plainOpen changes nothing for a file, and spares the four system calls with
// which package os would set the flag and clear it again.
const plainOpen = syscall.O_NONBLOCK
