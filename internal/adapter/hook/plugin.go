package hook

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/employee/employee/internal/host"
)

// A host's plugin has this statement on a line of its own, with {} in the place of the hook that it is to run.
const (
	pluginHookStart = "\nconst hook = "
	pluginHookEnd   = ";\n"
)

func (r registration) installPlugin() (Edit, error) {
	before, err := r.readPlugin()
	if err != nil {
		return Edit{}, err
	}
	args := []string{"hook", r.host.Name}
	for _, flag := range r.flags {
		args = append(args, filepath.ToSlash(flag))
	}
	hook, _ := json.Marshal(struct { // It has only strings and a number.
		Command string   `json:"command"`
		Args    []string `json:"args"`
		Timeout int      `json:"timeout"`
	}{Program, args, r.hostTimeout()})
	source := r.pluginWith(string(hook))
	if source == before {
		return Edit{Path: r.path}, nil
	}
	return r.write([]byte(source))
}

func (r registration) uninstallPlugin() (Edit, error) {
	source, err := r.readPlugin()
	if err != nil || source == "" {
		return Edit{}, err
	}
	return Edit{Path: r.path, Changed: true}, os.Remove(r.path)
}

func (r registration) pluginWith(hook string) string {
	return strings.Replace(unixLines(r.host.Plugin), pluginHookStart+"{}", pluginHookStart+hook, 1)
}

// readPlugin returns "" if there is none, and an error for a file that is someone else's.
func (r registration) readPlugin() (string, error) {
	data, err := os.ReadFile(r.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err == nil && !strings.Contains(string(data), Program+" hook "+r.host.Name):
		return "", fmt.Errorf("%s was left as it is: it is not our plugin, so give it another name", r.path)
	}
	return unixLines(string(data)), err
}

// unixLines undoes what git may do to a file on Windows.
func unixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// pluginHook returns the JSON of the hook that a plugin runs.
func pluginHook(source string) string {
	_, rest, _ := strings.Cut(source, pluginHookStart)
	hook, _, _ := strings.Cut(rest, pluginHookEnd)
	return hook
}

func (r registration) pluginHandlers() (found []host.Handler) {
	source, _ := r.readPlugin() // One that cannot be read has none.
	hook, err := hujson.Parse([]byte(pluginHook(source)))
	if err != nil || !r.isOurs(hook) {
		return nil
	}
	for _, e := range r.host.Events {
		found = append(found, host.Handler{Event: e.Name, JSON: compact(hook), Command: commandOf(hook)})
	}
	return found
}

// checkPlugin returns an error unless the plugin is as install writes it, as we cannot tell what another does.
func (r registration) checkPlugin() error {
	source, err := r.readPlugin()
	if err == nil && source != r.pluginWith(pluginHook(source)) {
		return fmt.Errorf("it was changed, or written by another release; run `employee hook install %s` again", r.host.Name)
	}
	return err
}
