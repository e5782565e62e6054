// Package htmlpage is the frame that the staff directory and the ledger share:
// one file, which loads nothing from elsewhere and reads whole without script.
package htmlpage

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"strings"

	"github.com/employee/employee/internal/base/english"
	"github.com/employee/employee/internal/base/safe"
)

//go:embed style.css
var style string

// Source is the parts of a page that are its own.
type Source struct {
	// Template defines "title" and "main". It writes users' text with "text".
	Template string
	Style    string
	// Script is the only one that the browser will run. It may be empty.
	Script string
}

// New returns a template of the page in the frame.
func New(source Source) *template.Template {
	policy := "default-src 'none'; style-src 'unsafe-inline'"
	script := ""
	if source.Script != "" {
		// A browser hashes the script with its line ends as LF, whatever the checkout made of them.
		code := "\n" + strings.ReplaceAll(source.Script, "\r\n", "\n")
		hash := sha256.Sum256([]byte(code))
		policy += "; script-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
		script = "<script>" + code + "</script>\n"
	}
	funcs := template.FuncMap{
		"text":  Text,
		"line":  safe.Line,
		"count": english.Count,
		// As part of the template, the script would lose its comments and so its hash.
		"script": func() template.HTML { return template.HTML(script) },
	}
	return template.Must(template.New("page").Funcs(funcs).Parse(`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
` + signature + `
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="` + policy + `">
<title>{{template "title" .}}</title>
<style>
` + style + source.Style + `</style>
</head>
<body>
<main>
{{- template "main" .}}
</main>
{{script}}</body>
</html>
` + source.Template))
}

// Render returns the page for some data.
func Render[T any](page *template.Template, data T) ([]byte, error) {
	var out bytes.Buffer
	err := page.Execute(&out, data)
	return out.Bytes(), err
}
