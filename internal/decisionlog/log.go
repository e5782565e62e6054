package decisionlog

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/employee/employee/internal/base/linefile"
)

// FileName is the log's name in a state directory.
const FileName = "decisions.jsonl"

const (
	// largestFile is the size at which the file becomes a part, and a new one is begun.
	largestFile = 8 << 20
	// keptParts is how many parts are kept for lines that no audit needs.
	keptParts = 3
	// A part is named for its number, as in decisions.000001.ABCDEFGH.jsonl.
	partPrefix, partSuffix = "decisions.", ".jsonl"
)

// Log is an agent's decisions: the file that is appended to, and its older parts.
type Log struct {
	// Dir is the agent's state directory.
	Dir string
	// Days is how long lines are kept.
	Days int
}

// Path returns the file that is appended to.
func (l Log) Path() string { return filepath.Join(l.Dir, FileName) }

// Append adds a line. Now and then it also tidies the log, so that no daemon has to.
func (l Log) Append(line *Line) error {
	data, err := Encode(line)
	if err != nil {
		return err
	}
	before, err := linefile.Append(l.Path(), data)
	if err != nil {
		return err
	}
	isFull := before.Size()+int64(len(data)) >= largestFile
	opensHour := before.Size() == 0 || !before.ModTime().Truncate(time.Hour).Equal(line.Time.Truncate(time.Hour))
	// Without some grace, each append to a steady log would rewrite it to drop one line.
	then := line.Time.Add(-time.Hour)
	if isFull || opensHour || l.startsExpired(l.Path(), then) {
		_ = linefile.TryAlone(l.Dir, func() error { // The line is safe, and a later one brings another try.
			return errors.Join(l.rotateIfFull(), l.expire(line.Time, func(path string) bool { return l.startsExpired(path, then) }))
		})
	}
	return nil
}

// rotateIfFull loses no line, as one that is on its way arrives in the renamed file.
func (l Log) rotateIfFull() error {
	info, err := os.Stat(l.Path())
	if err != nil || info.Size() < largestFile {
		return err
	}
	if err := l.rotate(); err != nil {
		return err
	}
	parts, err := l.parts()
	for _, part := range parts[:max(0, len(parts)-keptParts)] {
		err = errors.Join(err, dropUnaudited(part))
	}
	return err
}

func (l Log) rotate() error {
	parts, err := l.parts()
	if err != nil {
		return err
	}
	last := 0
	if len(parts) > 0 {
		last = numberOf(filepath.Base(parts[len(parts)-1]))
	}
	// Where there is no lock, two processes may choose the same number.
	name := fmt.Sprintf("%s%06d.%s%s", partPrefix, last+1, rand.Text()[:8], partSuffix)
	return os.Rename(l.Path(), filepath.Join(l.Dir, name))
}

func dropUnaudited(part string) error {
	isAudited := false
	err := eachStamp(part, func(s stamp) bool {
		isAudited = s.auditDays > 0
		return !isAudited
	})
	if err != nil || isAudited {
		return err
	}
	return os.Remove(part)
}

// parts returns the paths of the older parts, the oldest first.
func (l Log) parts() ([]string, error) {
	entries, err := os.ReadDir(l.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var parts []string
	for _, entry := range entries {
		if numberOf(entry.Name()) > 0 {
			parts = append(parts, filepath.Join(l.Dir, entry.Name()))
		}
	}
	return parts, err
}

// numberOf returns 0 for a name that is not a part's, such as that of a copy which a person made.
func numberOf(name string) int {
	fields := strings.Split(name, ".")
	isPart := len(fields) == 4 && strings.HasPrefix(name, partPrefix) && strings.HasSuffix(name, partSuffix)
	if !isPart || len(fields[1]) != 6 || len(fields[2]) != 8 {
		return 0
	}
	number, _ := strconv.Atoi(fields[1]) // It is 0 if there is none.
	return number
}
