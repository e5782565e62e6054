// Package schema holds the JSON Schema of employee.md. Editors and other
// validators can use it; package contract applies it and checks much more.
package schema

import _ "embed"

//go:embed employee.schema.json
var document string

// JSON returns the schema, in draft 7. Each top-level section stands alone,
// without $ref, so that a reader can compile only those that a file uses.
func JSON() string { return document }
