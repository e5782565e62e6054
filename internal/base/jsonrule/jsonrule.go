// Package jsonrule compiles JSON Schemas so that they never load anything, and
// screens the numbers that the validator cannot take.
package jsonrule

import (
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// Compile compiles a schema in the given draft, unless it names another.
func Compile(schema string, draft *jsonschema.Draft) (*jsonschema.Schema, error) {
	const url = "employee:///schema"
	compiler := jsonschema.NewCompiler()
	compiler.Draft = draft
	compiler.AssertFormat = true
	compiler.AssertContent = true
	compiler.LoadURL = func(string) (io.ReadCloser, error) {
		return nil, errors.New("$ref cannot point outside the schema")
	}
	if err := compiler.AddResource(url, strings.NewReader(schema)); err != nil {
		return nil, err
	}
	return compiler.Compile(url)
}

// Tractable reports whether a JSON number is small enough to validate. The
// validator expands exponents: 1e999999 takes seconds and 1e9999999 panics.
func Tractable(number string) bool {
	const most = 400
	at := strings.IndexAny(number, "eE")
	if at < 0 {
		return len(number) <= most
	}
	exponent, err := strconv.Atoi(number[at+1:])
	return err == nil && at <= most && -most <= exponent && exponent <= most
}

// Causes returns the innermost errors of a failed validation.
func Causes(err error) []*jsonschema.ValidationError {
	failure, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return nil
	}
	if len(failure.Causes) == 0 {
		return []*jsonschema.ValidationError{failure}
	}
	var causes []*jsonschema.ValidationError
	for _, cause := range failure.Causes {
		causes = append(causes, Causes(cause)...)
	}
	return causes
}
