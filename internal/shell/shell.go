// Package shell reads a shell command, without running it, into the simple
// commands that it would run.
package shell

import (
	"errors"
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Unknown stands in a word for text that is known only at run time. It is a
// noncharacter, so no real path or host has it.
const Unknown = "\uFFFE"

// Script is all that a command line does, nested scripts included.
type Script struct {
	Commands []*Command
	// Pipelines lists the commands that feed one another.
	Pipelines [][]*Command
	// Assignments are the values given to variables.
	Assignments []string
	// Doubts say what could not be read.
	Doubts []string
	// Text is the source, with the content that it writes to files blanked out.
	Text string
}

// Command is one program and its arguments. A wrapper such as sudo is one
// command, and what it runs is another.
type Command struct {
	// Args have quotes, braces and the script's own variables resolved. They
	// are empty for a bare redirection.
	Args []string
	// Dirs are the directories that it may run in.
	Dirs []string
	// Stdin is its here-document, or one that cat or tee passes on to it.
	Stdin   *Document
	Outputs []Output
	// Wraps is set if the arguments are read again as another command.
	Wraps bool
	// Remote is set if it runs on another machine, where our paths mean nothing.
	Remote bool
	// Indirect is set if a runner such as uv or npx starts it, which could
	// start anything.
	Indirect bool
	// Writes is set if the arguments are content for a file, as in echo x > f.
	Writes bool
}

// Document is a here-document or a here-string.
type Document struct {
	Text string
	// Inert is set if it only goes into files or a commit message.
	Inert      bool
	start, end int
}

// Output is a redirection to a file.
type Output struct {
	Path   string
	Append bool
	// Content is nil if it is unknown.
	Content *Document
}

// Program returns the command's name without its directory.
func (c *Command) Program() string {
	if len(c.Args) == 0 {
		return ""
	}
	return programName(c.Args[0])
}

func programName(arg string) string {
	return strings.TrimSuffix(strings.ToLower(path.Base(arg)), ".exe")
}

// Read reads a command line that would run in dir. A part that does not parse
// becomes a doubt; the error is for when the whole does not.
func Read(source, dir string) (Script, error) {
	r := &reader{script: &Script{Text: source}, variables: map[string]string{}, budget: new(maxSteps + 4*len(source))}
	if err := r.read(source, []string{dir}); err != nil {
		return *r.script, err
	}
	if len(r.written) > 0 {
		text := []byte(source)
		for _, span := range r.written {
			for i := span[0]; i < min(span[1], len(text)); i++ {
				if text[i] != '\n' {
					text[i] = ' '
				}
			}
		}
		r.script.Text = string(text)
	}
	return *r.script, nil
}

const (
	// maxSteps bounds what loops, braces and variables can multiply.
	maxSteps = 200_000
	// maxNesting bounds scripts in scripts.
	maxNesting = 16
	// maxCode bounds what is parsed at all. No system runs a longer command line.
	maxCode = 256 << 10
)

func parse(source string) (*syntax.File, error) {
	if len(source) > maxCode && hasTooMuchCode(source) {
		return nil, errors.New("it is longer than 256 KiB without its here-documents, the limit for a shell command")
	}
	if strings.Contains(source, "\x00") { // Some shells drop it, and some stop there.
		return nil, errors.New("it has a NUL character")
	}
	return syntax.NewParser(syntax.Variant(syntax.LangBash)).Parse(strings.NewReader(source), "")
}

// hasTooMuchCode goes by lines, as the parser cannot be stopped by size. A
// wrong guess costs only time: whatever passes is parsed in full.
func hasTooMuchCode(source string) bool {
	size, delimiter := 0, ""
	for line := range strings.Lines(source) {
		if delimiter != "" {
			if strings.TrimSpace(line) == delimiter {
				delimiter = ""
			}
			continue
		}
		if size += len(line); size > maxCode {
			return true
		}
		if _, rest, found := strings.Cut(line, "<<"); found {
			rest = strings.TrimLeft(rest, "- \t\\'\"")
			delimiter = rest[:strings.IndexAny(rest+" ", " \t\r\n'\"<>|;&)")]
		}
	}
	return delimiter != "" // What never ends was no here-document.
}
