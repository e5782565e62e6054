package gate

import (
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
)

// GoMoney finds float literals, float types and conversions to them in Go
// source. Comments and strings do not count. Source that does not parse is a
// finding too, which no escape covers.
func GoMoney(ctx context.Context, in Input) ([]Finding, error) {
	sources := []string{in.Text}
	if in.Fragment { // Each wrapper keeps the line numbers.
		sources = append(sources, "package p;"+in.Text, "package p;func _(){"+in.Text+"\n}")
	}
	var fault error
	for i, source := range sources {
		if err := spendOnGo(ctx, source); err != nil {
			return nil, err
		}
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "", source, parser.SkipObjectResolution)
		// A fragment need not parse, and is judged by as much of it as does.
		lastTryOfFragment := in.Fragment && i == len(sources)-1
		if err == nil || lastTryOfFragment {
			return floatsIn(files, file), nil
		}
		fault = err
	}
	if list, ok := errors.AsType[scanner.ErrorList](fault); ok && len(list) > 0 {
		fault = list[0]
	}
	return []Finding{{Message: "does not parse as Go: " + fault.Error()}}, nil
}

func floatsIn(files *token.FileSet, file *ast.File) (findings []Finding) {
	report := func(n ast.Node, message string) {
		if len(findings) > maxFindings {
			return
		}
		// Unadjusted, or a //line comment could move a finding onto an escape.
		findings = append(findings, Finding{Line: files.PositionFor(n.Pos(), false).Line, Message: message})
	}
	isFloat := func(e ast.Node) bool {
		name, ok := e.(*ast.Ident)
		return ok && slices.Contains([]string{"float32", "float64", "complex64", "complex128"}, name.Name)
	}
	skipped := map[ast.Node]bool{}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.BasicLit:
			if n.Kind == token.FLOAT || n.Kind == token.IMAG {
				report(n, "has the float literal "+n.Value)
			}
		case *ast.CallExpr:
			if to := ast.Unparen(n.Fun); isFloat(to) {
				skipped[to] = true
				report(to, "converts to "+to.(*ast.Ident).Name)
			}
		case *ast.SelectorExpr:
			skipped[n.Sel] = true // A field of that name is no type.
			if from, ok := n.X.(*ast.Ident); ok && from.Name == "big" && n.Sel.Name == "Float" {
				report(n, "uses the type big.Float")
			}
		case *ast.Ident:
			if isFloat(n) && !skipped[n] {
				report(n, "uses the type "+n.Name)
			}
		}
		return true
	})
	return findings
}
