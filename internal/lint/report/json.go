package report

import (
	"bufio"

	"github.com/employee/employee/contract"
)

type jsonFile struct {
	File          string        `json:"file"`
	Valid         bool          `json:"valid"`
	InvalidParent string        `json:"invalid_parent,omitempty"`
	ErrorCount    int           `json:"error_count"`
	WarningCount  int           `json:"warning_count"`
	WaivedCount   int           `json:"waived_count"`
	Errors        []jsonFinding `json:"errors"`
	Warnings      []jsonFinding `json:"warnings"`
}

type jsonFinding struct {
	Rule      string            `json:"rule"`
	Field     string            `json:"field"`
	Message   string            `json:"message"`
	Hint      string            `json:"hint"`
	Line      int               `json:"line_number"`
	Column    int               `json:"column"`
	EndLine   int               `json:"end_line"`
	EndColumn int               `json:"end_column"`
	Severity  contract.Severity `json:"severity"`
}

func writeJSON(w *bufio.Writer, run Run) error {
	files := make([]jsonFile, len(run.Files))
	for i, file := range run.Files {
		out := jsonFile{File: file.Path, Valid: run.Passes(file), InvalidParent: file.InvalidParent, WaivedCount: file.Waived, Errors: []jsonFinding{}, Warnings: []jsonFinding{}}
		for _, f := range file.Findings {
			finding := jsonFinding{f.Rule, f.Field, f.Message, f.Hint, f.Start.Line, f.Start.Column, f.End.Line, f.End.Column, f.Severity}
			if f.Severity == contract.Error {
				out.Errors = append(out.Errors, finding)
			} else {
				out.Warnings = append(out.Warnings, finding)
			}
		}
		out.ErrorCount, out.WarningCount = len(out.Errors), len(out.Warnings)
		files[i] = out
	}
	return encode(w, files)
}
