package contract

import (
	"bytes"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/employee/employee/internal/base/safe"
)

// MaxSize is the size of the largest contract, in bytes.
const MaxSize = 2 << 20

// Report is all that validation found in one file.
type Report struct {
	// Contract is nil if any diagnostic is an error, or a parent is invalid.
	Contract *Contract
	// Diagnostics are in file order.
	Diagnostics []Diagnostic
	// Lines is the decoded text that positions refer to.
	Lines []string
	// Parents are the absolute paths of the files that spec.extends names, as far as they were read.
	Parents []string
	// InvalidParent has the errors of the first file above this one that has some, or is nil.
	InvalidParent *InvalidError

	source *source
	// document is nil if the YAML, which is Lines[:yamlEnd], could not be read.
	document *yaml.Node
	yamlEnd  int
	root     *Value
	extends  *Value
}

// Field is [Contract.Field] for a file that may be invalid. It gives nil if the YAML could not be read.
func (r Report) Field(path string) *Value { return r.root.find(path) }

// Load reads the contract in a file, with its parents. An invalid one gives an [*InvalidError].
func Load(path string) (*Contract, error) { return new(Loader).Load(path) }

// Parse is [Load] for bytes, which can have no parents.
func Parse(data []byte) (*Contract, error) { return Validate(data, time.Now()).result("") }

// Read returns a file's bytes, and stops as soon as they are too many to be valid.
func Read(r io.Reader) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, 8<<10))
	_, err := data.ReadFrom(io.LimitReader(r, MaxSize+1))
	return data.Bytes(), err
}

func (r Report) result(path string) (*Contract, error) {
	if r.Contract == nil {
		return nil, r.fault(path)
	}
	return r.Contract, nil
}

// ParentError returns an error that points from the file to its [Report.InvalidParent], which must be set.
func (r Report) ParentError() Diagnostic {
	start, end := r.source.locate(r.extends)
	message := extendsField + " leads to " + safe.Quote(filepath.Base(r.InvalidParent.Path)) + ", which is not valid"
	return Diagnostic{Error, "extends", extendsField, message, "mend the errors in that file", start, end}
}

// fault returns the file's own errors, or else those of its parent.
func (r Report) fault(path string) *InvalidError {
	own := invalid(path, r.Diagnostics)
	if len(own.Errors) == 0 {
		return r.InvalidParent
	}
	return own
}

// Validate finds every fault in a contract. The time is for the warning that a
// contract has ended. One that extends another needs a [Loader].
func Validate(data []byte, now time.Time) Report { return validate(data, now, nil) }

func validate(data []byte, now time.Time, d *descent) Report {
	if len(data) > MaxSize {
		return faultOfFile("limit", "the file is larger than 2 MiB, the limit for a contract")
	}
	f := &findings{source: newSource(decode(data))}
	s := split(f.source.lines)
	report := Report{Lines: f.source.lines, source: f.source, yamlEnd: s.end}
	c := read(f, s)
	if c != nil {
		report.root, report.document = c.root, c.root.node
		c.size = len(data)
		if d != nil {
			c.Path = d.path
		}
		d.inherit(f, c)
		c.check(f, now)
	}
	report.Diagnostics = f.sorted()
	if d != nil && len(d.parents) > 0 {
		report.extends = c.Field(extendsField)
		report.Parents, report.InvalidParent = d.parents, d.invalidParent
	}
	if f.errors == 0 && report.InvalidParent == nil {
		c.Warnings = slices.Clone(report.Diagnostics)
		report.Contract = c
	}
	return report
}

func faultOfFile(rule, message string) Report {
	return Report{Diagnostics: []Diagnostic{{Severity: Error, Rule: rule, Message: message, Start: Position{1, 1}, End: Position{1, 2}}}}
}

func read(f *findings, s shape) *Contract {
	if !checkText(f, s) {
		return nil
	}
	c := &Contract{source: f.source}
	c.Body, c.Sections = readBody(f, s)
	document := parseYAML(f, s)
	if document == nil {
		return nil
	}
	aliased, fits := measure(f, document)
	if !fits {
		return nil
	}
	c.readDocument(f, document, aliased)
	return c
}

// readDocument and [Contract.check] are the validator, for a file and for a contract from Go alike.
func (c *Contract) readDocument(f *findings, document *yaml.Node, aliased map[*yaml.Node]bool) {
	c.root = &Value{node: document}
	w := walker{findings: f, aliased: aliased}
	w.walk(c.root, rootField())
	fill(f, c.root, c.bindings())
	w.reportIncomplete(c.Enforcement.Base)
}

// decode turns bytes into text with "\n" line ends.
func decode(data []byte) string {
	// Invalid input is replaced or kept, and so gives no error here.
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return strings.ReplaceAll(strings.ReplaceAll(string(decoded), "\r\n", "\n"), "\r", "\n")
}

// upsetsParser judges a character that is neither printable ASCII nor a tab.
func upsetsParser(r rune) bool {
	switch r {
	case '\u2028', '\u2029', 0xFFFE, 0xFFFF:
		return true
	}
	return r < 0xA0
}

// checkText refuses bytes that are not UTF-8 anywhere, and in the YAML the
// characters that the parser refuses without a position or takes for line ends.
func checkText(f *findings, s shape) bool {
	for i, line := range f.source.lines {
		column := 0
		for offset, r := range line {
			column++
			if r >= ' ' && r < 0x7F || r == '\t' {
				continue
			}
			at := Position{i + 1, column}
			inYAML := s.start <= i && i < s.end
			malformed := r == utf8.RuneError && !strings.HasPrefix(line[offset:], "\uFFFD")
			switch {
			case r == 0 || malformed:
				f.inFile(at, "encoding", "the file is not UTF-8 text, or UTF-16 with a byte order mark", "save it as UTF-8")
			case inYAML && upsetsParser(r):
				f.inFile(at, "encoding", "the line has the control character "+codePoint(r), "delete it")
			default:
				continue
			}
			return false
		}
	}
	return true
}
