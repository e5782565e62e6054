package report

import (
	"bufio"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/version"
)

// GitHub refuses a run with more results than this, and a file above 10 MB when
// gzipped. All but messages and paths packs into well under the 2 MB that are left.
const (
	maxSARIFResults = 25_000
	maxSARIFText    = 8_000_000
)

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name    string      `json:"name"`
			Version string      `json:"version"`
			Rules   []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	Invocations []sarifInvocation `json:"invocations,omitempty"`
	ColumnKind  string            `json:"columnKind"`
	Results     []sarifResult     `json:"results"`
}

type sarifInvocation struct {
	Successful    bool                `json:"executionSuccessful"`
	Notifications []sarifNotification `json:"toolExecutionNotifications"`
}

type sarifNotification struct {
	Level   contract.Severity `json:"level"`
	Message sarifText         `json:"message"`
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID    string    `json:"id"`
	Short sarifText `json:"shortDescription"`
	Full  sarifText `json:"fullDescription"`
	Help  sarifText `json:"help"`
}

type sarifResult struct {
	RuleID       string            `json:"ruleId"`
	Level        contract.Severity `json:"level"`
	Message      sarifText         `json:"message"`
	Locations    [1]sarifLocation  `json:"locations"`
	Fingerprints struct {
		LineHash string `json:"primaryLocationLineHash"`
	} `json:"partialFingerprints"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region sarifRegion `json:"region"`
	} `json:"physicalLocation"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

func writeSARIF(w *bufio.Writer, run Run) error {
	results, leftOut := sarifResults(run)
	out := sarifRun{ColumnKind: "unicodeCodePoints", Results: results}
	if leftOut > 0 {
		notice := sarifNotification{Level: contract.Warning, Message: sarifText{leftOutText(leftOut)}}
		out.Invocations = []sarifInvocation{{Successful: true, Notifications: []sarifNotification{notice}}}
	}
	driver := &out.Tool.Driver
	driver.Name, driver.Version = "employee-lint", version.String()
	for _, id := range slices.Sorted(maps.Keys(run.Rules)) {
		summary := sarifText{run.Rules[id]}
		driver.Rules = append(driver.Rules, sarifRule{id, summary, summary, sarifText{summary.Text + " See " + id + " in docs/rules.md."}})
	}
	return encode(w, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{out}})
}

// SARIFWarning returns a line that says how many findings the SARIF of a run lacks, or "".
func SARIFWarning(run Run) string {
	_, leftOut := sarifResults(run)
	if leftOut == 0 {
		return ""
	}
	return "employee-lint: " + leftOutText(leftOut) + "\n"
}

func leftOutText(count int) string {
	return "This report leaves out " + english.Count(count, "finding") + ", to stay within GitHub's limits. Errors come first, and the other formats have all."
}

// sarifResults returns as many results as fit, errors first.
func sarifResults(run Run) (results []sarifResult, leftOut int) {
	results = []sarifResult{}
	prints := fingerprints{}
	size := 0
	for _, severity := range []contract.Severity{contract.Error, contract.Warning} {
		for path, f := range run.shown {
			if f.Severity != severity {
				continue
			}
			if len(results) == maxSARIFResults || size > maxSARIFText {
				leftOut++
				continue
			}
			result := sarifResultOf(path, f, prints)
			size += len(result.Message.Text) + len(result.Locations[0].Physical.Artifact.URI)
			results = append(results, result)
		}
	}
	return results, leftOut
}

// In a SARIF message, [text](target) is a link and {0} a placeholder.
var sarifLiteral = strings.NewReplacer("](", `\](`, "{", "{{", "}", "}}")

func sarifResultOf(path string, f Finding, prints fingerprints) sarifResult {
	result := sarifResult{RuleID: f.Rule, Level: f.Severity, Message: sarifText{sarifLiteral.Replace(safe.Line(f.sentence()))}}
	hash, nth := prints.next(path, f)
	result.Fingerprints.LineHash = fmt.Sprintf("%s:%d", hash[:16], nth)
	place := &result.Locations[0].Physical
	place.Artifact.URI = uriOf(relative(path))
	place.Region = sarifRegion{f.Start.Line, f.Start.Column, f.End.Line, f.End.Column}
	return result
}

func uriOf(path string) string {
	uri := url.URL{Path: path}
	if filepath.IsAbs(path) {
		uri = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}
	}
	return uri.String()
}
