package logview

import (
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/decisionlog"
)

// Screen is where a report is shown.
type Screen struct {
	console.Palette
	Width int
}

// ScreenOf measures a terminal. Anything else has room for long lines.
func ScreenOf(w io.Writer) Screen {
	const narrowest, widest = 60, 200
	screen := Screen{Palette: console.PaletteFor(w), Width: widest}
	if file, isFile := w.(*os.File); isFile {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			screen.Width = max(width, narrowest)
		}
	}
	return screen
}

// Fit returns a text as one harmless line, for a place that starts at some column.
func (s Screen) Fit(text string, column int) string {
	const leastRoom = 24
	room := max(s.Width-column, leastRoom)
	return safe.Shorten(safe.Log(safe.Excerpt(text, room)), room)
}

// Wrap returns a text as harmless lines that start with an indent.
func (s Screen) Wrap(text, indent string) string {
	const longest = 600
	var out strings.Builder
	line := indent
	for word := range strings.FieldsSeq(safe.Excerpt(text, longest)) {
		if line != indent && utf8.RuneCountInString(line+word) > s.Width {
			out.WriteString(strings.TrimRight(line, " ") + "\n")
			line = indent
		}
		line += word + " "
	}
	return safe.Log(out.String() + strings.TrimRight(line, " "))
}

// StyleOf returns the colour of an effect or a verdict.
func StyleOf(effect string) console.Style {
	switch effect {
	case decisionlog.Deny:
		return console.Red
	case decisionlog.Ask:
		return console.Yellow
	case decisionlog.Watch:
		return console.Cyan
	}
	return console.Green
}
