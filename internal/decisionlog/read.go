package decisionlog

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
)

// Size returns the bytes in all of the log's files.
func (l Log) Size() (size int64) {
	parts, _ := l.parts() // Reading reports it.
	for _, path := range append(parts, l.Path()) {
		if info, err := os.Stat(path); err == nil {
			size += info.Size()
		}
	}
	return size
}

// EachFile reads the log's files, the oldest first. It ends with the lines that
// were there when it began, so a busy agent cannot keep it reading.
func (l Log) EachFile(read func(path string, content io.Reader) error) error {
	// In this order, a file that becomes a part meanwhile is found twice rather than never.
	var newest fs.FileInfo
	current, err := os.Open(l.Path())
	if err == nil {
		defer current.Close()
		newest, err = current.Stat()
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	parts, err := l.parts()
	if err != nil {
		return err
	}
	for _, part := range parts {
		if err := readPart(part, newest, read); err != nil {
			return err
		}
	}
	if newest == nil {
		return nil
	}
	return read(l.Path(), io.LimitReader(current, newest.Size()))
}

func readPart(path string, newest fs.FileInfo, read func(string, io.Reader) error) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || os.SameFile(info, newest) {
		return err
	}
	return read(path, file)
}

// Read visits each whole line of one file, and counts the others.
func Read(r io.Reader, visit func(*Line) error) (torn int, _ error) {
	var stopped error
	err := eachLine(r, func(data []byte) bool {
		line, err := Parse(data)
		switch {
		case err == nil:
			stopped = visit(&line)
		case len(bytes.TrimSpace(data)) > 0:
			torn++
		}
		return stopped == nil
	})
	return torn, errors.Join(err, stopped)
}
