package model

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// tinyModel returns the files of a BERT with random weights.
func tinyModel() map[string][]byte {
	const w, inner, words = 8, 16, 8
	shapes := map[string][]int{
		"embeddings.word_embeddings.weight": {words, w}, "embeddings.position_embeddings.weight": {32, w}, "embeddings.token_type_embeddings.weight": {2, w},
		"embeddings.LayerNorm.weight": {w}, "embeddings.LayerNorm.bias": {w},
	}
	for name, shape := range map[string][]int{
		"attention.self.query": {w, w}, "attention.self.key": {w, w}, "attention.self.value": {w, w}, "attention.output.dense": {w, w},
		"intermediate.dense": {inner, w}, "output.dense": {w, inner}, "attention.output.LayerNorm": {w}, "output.LayerNorm": {w},
	} {
		shapes["encoder.layer.0."+name+".weight"], shapes["encoder.layer.0."+name+".bias"] = shape, shape[:1]
	}
	header, random := map[string]tensor{}, rand.New(rand.NewPCG(1, 2))
	var data []byte
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		start, count := len(data), shapes[name][0]
		if len(shapes[name]) > 1 {
			count *= shapes[name][1]
		}
		for range count {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(random.Float32()-0.5))
		}
		header[name] = tensor{"F32", shapes[name], [2]int{start, len(data)}}
	}
	encoded, _ := json.Marshal(header)
	settings, _ := json.Marshal(config{"bert", "gelu", w, inner, 2, 1, 32, 2, words, 1e-12})
	return map[string][]byte{
		configFile: settings, vocabularyFile: []byte("[UNK]\r\n[CLS]\r\n[SEP]\r\nfix\r\nbug\r\n##s\r\nthe\r\n!\r\n"),
		weightsFile: slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(encoded))), encoded, data),
	}
}

// serve makes the tiny model the pinned one, on a hub of the test's own.
func serve(t *testing.T) (files map[string][]byte, requests *atomic.Int64) {
	files, requests = tinyModel(), new(atomic.Int64)
	saved := maps.Clone(pinned)
	t.Cleanup(func() { pinned = saved })
	for name, data := range files {
		pinned[name] = pin{int64(len(data)), fmt.Sprintf("%x", sha256.Sum256(data))}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		data := files[strings.TrimPrefix(r.URL.Path, "/"+Name+"/resolve/"+revision+"/")]
		if data == nil {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = w.Write(data)
	}))
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL)
	t.Setenv("EMPLOYEE_CACHE", t.TempDir())
	return files, requests
}

func embedWith(t *testing.T, folder string, texts ...string) ([][]float32, error) {
	embedder, err := Open(folder)
	if err != nil {
		return nil, err
	}
	return embedder.Embed(t.Context(), texts)
}

func TestFetchKeepsOnlyWholeFilesAndGetsEachOnce(t *testing.T) {
	files, requests := serve(t)
	dir, err := DefaultDir()
	require.NoError(t, err)
	_, err = Open("default")
	require.ErrorContains(t, err, "it is not there; run `employee model fetch`")

	weights := files[weightsFile]
	for says, served := range map[string][]byte{"wrong checksum": weights[:100], "404": nil} {
		files[weightsFile] = served
		require.ErrorContains(t, Fetch(t.Context(), dir, nil), says)
		left, _ := filepath.Glob(filepath.Join(dir, "*"))
		assert.Equal(t, []string{filepath.Join(dir, configFile), filepath.Join(dir, vocabularyFile)}, left)
	}
	files[weightsFile] = weights
	requests.Store(0)
	var done, total int64
	require.NoError(t, Fetch(t.Context(), dir, func(d, all int64) { done, total = d, all }))
	require.NoError(t, Fetch(t.Context(), dir, nil))
	assert.Equal(t, []int64{1, int64(len(weights)), int64(len(weights))}, []int64{requests.Load(), done, total})
	_, err = embedWith(t, "default", "fix the bugs")
	assert.NoError(t, err)
}

func TestADamagedModelIsAClearError(t *testing.T) {
	files, _ := serve(t)
	weights := files[weightsFile]
	altered := slices.Concat(weights[:len(weights)-1], []byte{^weights[len(weights)-1]})
	for _, c := range []struct {
		folder, file string
		content      []byte
		says         string
	}{
		{"default", weightsFile, weights[:100], "it has 100 bytes"},
		{"default", weightsFile, altered, "checksum is wrong"},
		{"summed", weightsFile, altered, "checksum is wrong"},
		{"plain", weightsFile, weights[:len(weights)-1], "cut short"},
		{"plain", weightsFile, []byte("version https://git-lfs.example/spec/v1"), "is no safetensors file"},
		{"plain", vocabularyFile, []byte("[UNK]\n[CLS]\n[SEP]\n"), "it has 3 lines"},
		{"plain", configFile, []byte(`{"model_type":"mpnet"}`), "does not describe a BERT"},
		{"plain", configFile, bytes.Replace(files[configFile], []byte(`layers":1`), []byte(`layers":2`), 1), "it lacks encoder.layer.1"},
	} {
		dir, folder := t.TempDir(), c.folder
		if folder == "default" {
			dir, _ = DefaultDir()
		} else {
			folder = dir
		}
		require.NoError(t, Fetch(t.Context(), dir, nil))
		if c.folder == "plain" {
			require.NoError(t, os.Remove(filepath.Join(dir, sumsFile)))
		}
		require.NoError(t, os.WriteFile(filepath.Join(dir, c.file), c.content, 0o600))
		_, err := embedWith(t, folder, "fix the bugs")
		assert.ErrorContains(t, err, c.says)
	}
}

func TestTheCacheChangesNoVector(t *testing.T) {
	serve(t)
	dir := t.TempDir()
	require.NoError(t, Fetch(t.Context(), dir, nil))
	texts := slices.Repeat([]string{"fix the bugs!", "исправь", strings.Repeat("fix ", 40)}, 4)
	first, err := embedWith(t, dir, texts...)
	require.NoError(t, err)
	assert.True(t, len(first[0]) == 8 && first[1] == nil && first[2] == nil)
	cached, _ := filepath.Glob(filepath.Join(os.Getenv("EMPLOYEE_CACHE"), "vectors", "*"))
	require.Len(t, cached, 1)
	for range 2 {
		again, err := embedWith(t, dir, texts...)
		require.NoError(t, err)
		assert.Equal(t, first, again)
		require.NoError(t, os.Truncate(cached[0], 60))
	}
	alone, err := embedWith(t, dir, texts[0])
	require.NoError(t, err)
	assert.Equal(t, first[0], alone[0])
}

func TestWordsAreCutIntoPieces(t *testing.T) {
	v, _, err := parseVocabulary(tinyModel()[vocabularyFile])
	require.NoError(t, err)
	assert.Equal(t, []int32{1, 3, 6, 4, 5, 7, 0, 2}, v.encode("FÍX the\tbu\u200bgs! bugx"))
}

func FuzzWeights(f *testing.F) {
	files := tinyModel()
	f.Add(files[configFile], files[weightsFile])
	f.Fuzz(func(t *testing.T, settings, weights []byte) {
		c, err := parseConfig(settings)
		if err != nil {
			return
		}
		if b, err := parseBERT(c, weights); err == nil {
			require.Len(t, b.embed([]int32{0}, 1), c.Width)
		}
	})
}
