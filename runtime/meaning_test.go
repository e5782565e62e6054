package runtime_test

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/runtime"
	"github.com/employee/employee/scope"
)

// parcels finds texts about parcels alike, and all others unlike.
type parcels struct{ failure error }

func (p parcels) Embed(_ context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		vectors[i] = []float32{0, 1}
		if strings.Contains(text, "postbag") || strings.Contains(text, "deliveries") {
			vectors[i] = []float32{1, 0}
		}
	}
	return vectors, p.failure
}

func TestAProgramSuppliesItsOwnEmbedder(t *testing.T) {
	const own = "scope: {in_scope: [Track deliveries]}\nenforcement: {scope_model: models/mine}"
	var named string
	with := func(embedder scope.Embedder) runtime.Options {
		return runtime.Options{Model: func(name string) (scope.Embedder, error) {
			named = name
			return embedder, nil
		}}
	}
	request := runtime.Request{Task: "where is my postbag"}
	w := newWorkspace(t, with(parcels{}), own, nil)
	assert.Equal(t, filepath.Join(w.dir, "models", "mine"), named)
	assert.Regexp(t, `^allow\n- admitted by scope: .*"Track deliveries" by meaning, with a score of 1.81 \(scope.in_scope\[0\], contract line 3`, w.Check(request).String())
	w.expect("deny protected", `echo > models/mine/vocab.txt`)

	_, err := runtime.New(w.Contract())
	require.ErrorContains(t, err, "set Options.Model")
	assert.Equal(t, runtime.Ask, newWorkspace(t, runtime.Options{Model: runtime.WordsOnly}, own, nil).Check(request).Effect)
	d, err := newWorkspace(t, with(parcels{errors.New("no memory")}), own, nil).Admit(t.Context(), request)
	require.ErrorContains(t, err, "no memory")
	assert.Equal(t, runtime.Deny, d.Effect)

	// A child's model does not read its parent's list, and keeps away from its parent's exclusions.
	for _, parent := range []string{"scope: {in_scope: [Track deliveries]}", "scope: {out_of_scope: [lost postbag claims]}"} {
		w = newWorkspace(t, with(parcels{}), "spec: {extends: [base.yaml]}\n"+own, map[string]string{"base.yaml": base + parent})
		assert.Equal(t, runtime.Ask, w.Check(request).Effect, parent)
	}
}

func TestAModelReadsOnlySoManyEntries(t *testing.T) {
	text := head + "scope: {in_scope: [Track deliveries]}\nenforcement: {scope_model: default}\nguardrails: {prohibited_actions: [" + strings.Repeat("drop it, ", 500) + "]}"
	_, err := contract.Parse([]byte(text))
	assert.ErrorContains(t, err, "more than 500 texts")
}
