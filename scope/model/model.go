// Package model runs a small local language model, with which a scope can be read by
// meaning. It is pure Go, and only [Fetch] uses the network.
//
// Give [Open] to [runtime.Options] as its Model. The package at the module's root does so by itself.
package model

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/employee/employee/contract"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/scope"
)

// The files of a model's folder.
const (
	configFile     = "config.json"
	vocabularyFile = "vocab.txt"
	weightsFile    = "model.safetensors"
	// sumsFile has the checksums of the others, as sha256sum writes them. A folder may lack it.
	sumsFile = "SHA256SUMS"
)

var fileNames = []string{configFile, vocabularyFile, weightsFile}

// maxFileSize bounds each file of a model.
const maxFileSize = 1 << 30

// Open returns the model in a folder, or with [contract.DefaultModel] the one that [Fetch] downloads. It makes
// sure that the files are there. They are read, and checked in full, when the first text is embedded.
func Open(folder string) (scope.Embedder, error) {
	m := &model{dir: folder, advice: "put a whole copy there, as `employee model fetch --to DIR` does"}
	if folder == contract.DefaultModel {
		dir, err := DefaultDir()
		if err != nil {
			return nil, err
		}
		m.dir, m.isDefault, m.advice = dir, true, "run `employee model fetch`"
	}
	for _, name := range fileNames {
		info, err := os.Stat(filepath.Join(m.dir, name))
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil, m.fault(name, errors.New("it is not there"))
		case err != nil:
			return nil, m.fault(name, err)
		case !info.Mode().IsRegular() || info.Size() > maxFileSize:
			return nil, m.fault(name, errors.New("it is not a file of at most 1 GiB"))
		case m.isDefault && info.Size() != pinned[name].size:
			return nil, m.fault(name, fmt.Errorf("it has %d bytes, and not %d", info.Size(), pinned[name].size))
		}
	}
	return m, nil
}

type model struct {
	dir       string
	isDefault bool
	advice    string

	mu sync.Mutex
	// loaded is set once the files have been read without fault.
	loaded *loaded
}

type loaded struct {
	vocabulary *vocabulary
	bert       *bert
	// digest stands for all of its files.
	digest string
}

func (m *model) fault(name string, cause error) error {
	return fmt.Errorf("the scope model's file %s cannot be used: %w; %s", safe.Line(filepath.Join(m.dir, name)), cause, m.advice)
}

// Embed implements [scope.Embedder].
func (m *model) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	l, err := m.load()
	if err != nil {
		return nil, err
	}
	if len(texts) < fewestCached {
		return l.embed(ctx, texts)
	}
	path := cachePath(l.digest, texts)
	if vectors := readVectors(path); len(vectors) == len(texts) {
		return vectors, nil
	}
	vectors, err := l.embed(ctx, texts)
	if err == nil {
		writeVectors(path, vectors)
	}
	return vectors, err
}

// embed shares the cores among the texts, or among the tokens of a single one.
func (l *loaded) embed(ctx context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	cores := runtime.GOMAXPROCS(0)
	var group errgroup.Group
	group.SetLimit(cores)
	for i, text := range texts {
		group.Go(func() error {
			tokens := l.vocabulary.encode(text)
			// A text that was cut could hide what it asks for in its end.
			if tokens != nil && len(tokens) <= min(maxTokens, l.bert.Positions) && ctx.Err() == nil {
				vectors[i] = l.bert.embed(tokens, max(1, cores/len(texts)))
			}
			return context.Cause(ctx)
		})
	}
	return vectors, group.Wait()
}

// maxTokens is the most that the default model was made for.
const maxTokens = 256

// load keeps no failure, so that a running agent works again once the files are mended.
func (m *model) load() (*loaded, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.loaded != nil {
		return m.loaded, nil
	}
	files, digest, err := m.read()
	if err != nil {
		return nil, err
	}
	l := &loaded{digest: digest}
	c, err := parseConfig(files[configFile])
	if err != nil {
		return nil, m.fault(configFile, err)
	}
	var words int
	l.vocabulary, words, err = parseVocabulary(files[vocabularyFile])
	if err == nil && words != c.Words {
		err = fmt.Errorf("it has %d lines, and %s says %d", words, configFile, c.Words)
	}
	if err != nil {
		return nil, m.fault(vocabularyFile, err)
	}
	l.bert, err = parseBERT(c, files[weightsFile])
	if err != nil {
		return nil, m.fault(weightsFile, err)
	}
	m.loaded = l
	return l, nil
}

// read returns the files by name, and a digest of them all.
func (m *model) read() (map[string][]byte, string, error) {
	sums, err := m.sums()
	if err != nil {
		return nil, "", m.fault(sumsFile, err)
	}
	files, digest := map[string][]byte{}, ""
	for _, name := range fileNames {
		files[name], err = os.ReadFile(filepath.Join(m.dir, name))
		sum := fmt.Sprintf("%x", sha256.Sum256(files[name]))
		if err == nil && sums != nil && sums[name] != sum {
			err = errors.New("its checksum is wrong, so it was cut or changed")
		}
		if err != nil {
			return nil, "", m.fault(name, err)
		}
		digest += sum
	}
	return files, digest, nil
}

// sums returns the checksum that each file must have, or nil if none is known.
func (m *model) sums() (map[string]string, error) {
	text := []byte(pinnedSums())
	var err error
	if !m.isDefault {
		text, err = os.ReadFile(filepath.Join(m.dir, sumsFile))
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	sums := map[string]string{}
	for line := range strings.Lines(string(text)) {
		sum, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		sums[path.Base(strings.TrimLeft(name, " *"))] = strings.ToLower(sum)
	}
	return sums, err
}
