package model

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/employee/employee/internal/base/atomicfile"
	"github.com/employee/employee/internal/base/safe"
	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/state"
)

// The default model, which has the Apache License 2.0.
const (
	Name     = "sentence-transformers/all-MiniLM-L6-v2"
	revision = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
	hub      = "https://huggingface.co"
)

type pin struct {
	size int64
	sum  string
}

var pinned = map[string]pin{
	configFile:     {612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"},
	vocabularyFile: {231_508, "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"},
	weightsFile:    {90_868_376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"},
}

func pinnedSums() string {
	var lines strings.Builder
	for _, name := range fileNames {
		lines.WriteString(pinned[name].sum + "  " + name + "\n")
	}
	return lines.String()
}

// DefaultDir returns the folder of the default model, under EMPLOYEE_CACHE or the user's cache directory.
func DefaultDir() (string, error) {
	dir, err := state.CacheDir()
	return filepath.Join(dir, "models", path.Base(Name)+"-"+revision[:8]), err
}

// Fetch downloads those files of the default model that a folder lacks or has otherwise. A file
// takes its place only once it has the right checksum. HF_ENDPOINT names a mirror of the hub.
// The progress may be nil.
func Fetch(ctx context.Context, dir string, progress func(done, total int64)) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	missing := slices.DeleteFunc(slices.Clone(fileNames), func(name string) bool { return isWhole(filepath.Join(dir, name)) })
	meter := &meter{report: progress}
	for _, name := range missing {
		meter.total += pinned[name].size
	}
	for _, name := range missing {
		url := strings.TrimSuffix(cmp.Or(os.Getenv("HF_ENDPOINT"), hub), "/") + "/" + Name + "/resolve/" + revision + "/" + name
		data, err := download(ctx, url, pinned[name], meter)
		if err != nil {
			return fmt.Errorf("%s cannot be fetched: %w", secret.Hide(url), err)
		}
		if err := atomicfile.Write(filepath.Join(dir, name), data, 0o644); err != nil {
			return err
		}
	}
	return atomicfile.Write(filepath.Join(dir, sumsFile), []byte(pinnedSums()), 0o644)
}

func (p pin) fits(data []byte) bool { return fmt.Sprintf("%x", sha256.Sum256(data)) == p.sum }

func isWhole(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.Size() != pinned[filepath.Base(path)].size {
		return false
	}
	data, err := os.ReadFile(path)
	return err == nil && pinned[filepath.Base(path)].fits(data)
}

// longestSilence ends a download that has stalled, however slow a good one may be.
const longestSilence = 2 * time.Minute

func download(ctx context.Context, url string, want pin, meter *meter) ([]byte, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	meter.watchdog = time.AfterFunc(longestSilence, func() { cancel(errors.New("nothing came for two minutes")) })
	defer meter.watchdog.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, cmp.Or(errors.Unwrap(err), err) // The wrapping has only the URL.
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, errors.New("the server answered " + safe.Line(response.Status))
	}
	data, err := io.ReadAll(io.TeeReader(io.LimitReader(response.Body, want.size+1), meter))
	if err == nil && !want.fits(data) {
		err = errors.New("what came has the wrong checksum, and was not kept")
	}
	return data, err
}

// meter counts the bytes that are written to it.
type meter struct {
	done, total int64
	report      func(done, total int64)
	watchdog    *time.Timer
}

func (m *meter) Write(data []byte) (int, error) {
	m.done += int64(len(data))
	m.watchdog.Reset(longestSilence)
	if m.report != nil {
		m.report(m.done, m.total)
	}
	return len(data), nil
}
