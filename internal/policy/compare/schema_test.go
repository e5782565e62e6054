package compare

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/contract"
)

func tightens(t *testing.T, before, after string) bool {
	t.Helper()
	c, err := contract.Parse([]byte("role: {title: A, level: mid}\nlifecycle: {status: active}\ncustom_fields: {a: " + before + ", b: " + after + "}"))
	require.NoError(t, err)
	return Tightens(c.Field("custom_fields.a"), c.Field("custom_fields.b"))
}

func TestWhatTightensASchema(t *testing.T) {
	for _, pair := range [][2]string{
		{"{maximum: 100}", "{maximum: 99.999999999999999999}"}, {"{minLength: 1}", "{minLength: 2}"}, {"{}", "{maximum: 1}"},
		{"{enum: [a, b]}", "{enum: [a]}"}, {"{type: [string, number]}", "{type: string}"}, {"{required: [a]}", "{required: [b, a]}"},
		{"{properties: {a: {items: {maximum: 2}}}}", "{properties: {a: {items: {maximum: 1}}, b: {type: string}}}"},
		{"{additionalProperties: true}", "{additionalProperties: false}"}, {"{anyOf: [{maximum: 2}]}", "{anyOf: [{maximum: 1}]}"},
	} {
		assert.True(t, tightens(t, pair[0], pair[1]), pair)
		assert.False(t, tightens(t, pair[1], pair[0]), pair)
	}
}

func TestWhatOnlyLooksTighter(t *testing.T) {
	for _, pair := range [][2]string{
		{"{not: {maximum: 2}}", "{not: {maximum: 1}}"}, {"{if: {maximum: 2}, then: false}", "{if: {maximum: 1}, then: false}"},
		{"{oneOf: [{maximum: 2}, {minimum: 0}]}", "{oneOf: [{maximum: 1}, {minimum: 0}]}"}, {"{enum: [1]}", `{enum: ["1"]}`},
		{"{additionalProperties: false}", "{additionalProperties: false, properties: {a: {}}}"},
		{"{items: false}", "{items: false, prefixItems: [{}]}"}, {"{pattern: a}", "{pattern: ab}"},
		{`{const: "1"}`, "{const: 1}"}, {"{enum: [{k: [1, 2]}]}", "{enum: [{k: [2, 1]}]}"},
		{"{not: {$ref: '#/properties/a'}, properties: {a: {maximum: 2}}}", "{not: {$ref: '#/properties/a'}, properties: {a: {maximum: 1}}}"},
	} {
		assert.False(t, tightens(t, pair[0], pair[1]), pair)
	}
}
