package gate

import (
	"cmp"
	"context"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/employee/employee/internal/base/jsonrule"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/base/strictjson"
	"github.com/employee/employee/internal/slip"
)

// Schema finds where JSON breaks a JSON Schema, of draft 2020-12 unless it
// names another. Nothing is coerced: "1080" is not an integer. A keyword or a
// format that would check nothing is an error, as it is in a contract.
func Schema(schema []byte) (Predicate, error) {
	if slips := slip.Schema(schema); len(slips) > 0 {
		return nil, slips[0].Err("the schema's " + safe.Quote("/"+strings.Join(slips[0].Path, "/")))
	}
	compiled, err := jsonrule.Compile(string(schema), jsonschema.Draft2020)
	if err != nil {
		return nil, err
	}
	return (&schemaCheck{schema: compiled}).find, nil
}

type schemaCheck struct {
	schema *jsonschema.Schema
}

func (c *schemaCheck) find(ctx context.Context, in Input) ([]Finding, error) {
	for scalar := range strictjson.Scalars(in.Text) {
		if scalar.IsNumber && !jsonrule.Tractable(scalar.Text) {
			return []Finding{{Message: "has a number that is out of range"}}, nil
		}
	}
	decoder := json.NewDecoder(strings.NewReader(in.Text))
	decoder.UseNumber()
	var document any
	if err := decoder.Decode(&document); err != nil {
		return nil, err
	}
	if err := spendOnSchema(ctx, c.schema, document); err != nil {
		return nil, err
	}
	err := c.schema.Validate(document)
	causes := jsonrule.Causes(err)
	if len(causes) == 0 {
		return nil, err
	}
	findings := make([]Finding, len(causes))
	for i, cause := range causes {
		findings[i].Message = "at " + cmp.Or(cause.InstanceLocation, "/") + ": " + safe.Excerpt(withoutSecret(cause), 200)
	}
	slices.SortFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Message, b.Message) })
	return findings, nil
}

// withoutSecret hides the value that a message opens with, if its key is a secret's.
func withoutSecret(cause *jsonschema.ValidationError) string {
	value, rest, isQuoted := strings.Cut(cause.Message, "' is not valid ")
	if !isQuoted || !secret.IsName(path.Base(cause.InstanceLocation)) || !strings.HasPrefix(value, "'") {
		return cause.Message
	}
	return "'" + secret.Stars + "' is not valid " + rest
}
