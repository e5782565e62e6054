// Package console holds a command's streams and knows what a terminal can show.
package console

import (
	"io"
	"os"

	"golang.org/x/term"
)

// Streams are a command's standard input, output and error.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Standard returns the process's streams.
func Standard() Streams { return Streams{os.Stdin, os.Stdout, os.Stderr} }

// IsTerminal reports whether a person is watching w.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// Palette colours text. The zero value leaves it plain.
type Palette struct{ On bool }

// PaletteFor colours on a terminal, unless NO_COLOR is set.
func PaletteFor(w io.Writer) Palette { return Palette{os.Getenv("NO_COLOR") == "" && IsTerminal(w)} }

// Style is a terminal's code for a look.
type Style string

// The styles.
const (
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "1;31"
	Green  Style = "32"
	Yellow Style = "1;33"
	Cyan   Style = "36"
)

// Paint returns s in a style.
func (p Palette) Paint(style Style, s string) string {
	if !p.On {
		return s
	}
	return "\x1b[" + string(style) + "m" + s + "\x1b[0m"
}
