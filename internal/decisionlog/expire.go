package decisionlog

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/tidwall/gjson"

	"github.com/employee/employee/internal/base/linefile"
	"github.com/employee/employee/internal/base/strictjson"
)

// stamp is what decides how long a line is kept.
type stamp struct {
	time      time.Time
	auditDays int
}

// stampOf also reads a torn line, as far as it goes.
func stampOf(line []byte) (s stamp, isDated bool) {
	const longestStamp = 128
	at, err := time.Parse(time.RFC3339, gjson.GetBytes(line, "time").Str)
	days := gjson.GetBytes(line[:min(len(line), longestStamp)], "audit_days").Int()
	return stamp{at, int(days)}, err == nil
}

// HasExpired reports whether a line is past its retention.
func (l Log) HasExpired(line *Line, now time.Time) bool {
	return l.isPast(stamp{line.Time, line.AuditDays}, now)
}

func (l Log) isPast(s stamp, now time.Time) bool {
	const mostDays = 100 * 365 // More would overflow a duration.
	days := min(max(l.Days, s.auditDays), mostDays)
	return now.Sub(s.time) > time.Duration(days)*24*time.Hour
}

// Expire removes every line that is past its retention. Other processes may append meanwhile.
func (l Log) Expire(now time.Time) error {
	err := linefile.TryAlone(l.Dir, func() error {
		return l.expire(now, func(path string) bool { return l.holdsExpired(path, now) })
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// expire rewrites the files that are due.
func (l Log) expire(now time.Time, isDue func(path string) bool) error {
	var err error
	switch {
	case !isDue(l.Path()):
	case linefile.CanLock:
		err = l.dropExpired(l.Path(), now)
	default: // Nobody appends to a part, so that needs no lock.
		err = l.rotate()
	}
	parts, unlisted := l.parts()
	for _, part := range parts {
		if isDue(part) {
			err = errors.Join(err, l.dropExpired(part, now), removeIfEmpty(part))
		}
	}
	return errors.Join(err, unlisted)
}

func (l Log) startsExpired(path string, now time.Time) (expired bool) {
	_ = eachStamp(path, func(s stamp) bool { // What cannot be read cannot be rewritten either.
		expired = l.isPast(s, now)
		return false
	})
	return expired
}

func (l Log) holdsExpired(path string, now time.Time) (expired bool) {
	_ = eachStamp(path, func(s stamp) bool { // Reading the log reports what cannot be read.
		expired = l.isPast(s, now)
		return !expired
	})
	return expired
}

// dropExpired lets a line that has no time go with the one before it.
func (l Log) dropExpired(path string, now time.Time) error {
	return linefile.Rewrite(path, func(from io.Reader, to io.Writer) error {
		out := bufio.NewWriter(to)
		keep := false
		err := eachLine(from, func(line []byte) bool {
			if s, isDated := stampOf(line); isDated {
				keep = !l.isPast(s, now)
			}
			if keep {
				_, _ = out.Write(line) // Flush reports it.
			}
			return true
		})
		return errors.Join(err, out.Flush())
	})
}

func removeIfEmpty(path string) error {
	info, err := os.Stat(path)
	if err != nil || info.Size() > 0 {
		return err
	}
	return os.Remove(path)
}

// eachStamp visits the dated lines of a file, until visit returns false.
func eachStamp(path string, visit func(stamp) bool) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return eachLine(file, func(line []byte) bool {
		s, isDated := stampOf(line)
		return !isDated || visit(s)
	})
}

// eachLine leaves out a line that is larger than any that we write.
func eachLine(r io.Reader, visit func([]byte) bool) error {
	lines := strictjson.NewLines(r)
	for {
		line, err := lines.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, strictjson.ErrTooLarge):
		case err != nil:
			return err
		case !visit(line):
			return nil
		}
	}
}
