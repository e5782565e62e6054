package docpage

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/pelletier/go-toml/v2"
	meta "github.com/yuin/goldmark-meta"
	"github.com/yuin/goldmark/parser"
)

// Hugo takes frontmatter in three formats. YAML is read with the page, by goldmark-meta.
var (
	tomlFrontmatter = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)\A\+\+\+[ \t]*\r?\n(.*?)(?m:^)\+\+\+[ \t]*\r?(?m:$)`)
	})
	contractKey = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)(^|[{,]|params\.)[ \t]*"?contract"?[ \t]*[:=]`)
	})
)

// otherFrontmatter returns the TOML or JSON that a page starts with, with its fences.
func otherFrontmatter(body []byte) []byte {
	if bytes.HasPrefix(body, []byte("+++")) {
		return tomlFrontmatter().Find(body)
	}
	var object json.RawMessage
	if bytes.HasPrefix(body, []byte("{")) && json.NewDecoder(bytes.NewReader(body)).Decode(&object) == nil {
		return object
	}
	return nil
}

// withBlankFrontmatter keeps TOML and JSON from being read as Markdown. Offsets stay as they were.
func withBlankFrontmatter(body []byte) []byte {
	blanked := slices.Clone(body)
	for i, c := range otherFrontmatter(body) {
		if c != '\n' {
			blanked[i] = ' '
		}
	}
	return blanked
}

// namesContract goes by the text alone, as the frontmatter may be what is broken.
func namesContract(body []byte) bool {
	front := otherFrontmatter(body)
	for _, fence := range []string{"---", "+++"} {
		if front == nil && bytes.HasPrefix(body, []byte(fence)) {
			front, _, _ = bytes.Cut(body, []byte("\n"+fence))
		}
	}
	return front != nil && contractKey().Match(front)
}

// contractOf returns the path under contract, or under params.contract, where Hugo
// wants a site's own keys.
func contractOf(body []byte, parsed parser.Context) (string, error) {
	values, err := contractValues(body, parsed)
	if err != nil {
		return "", frontmatterFault(err)
	}
	var paths []string
	for _, value := range values {
		if path, isText := value.(string); isText {
			paths = append(paths, path)
		}
	}
	if len(paths) != 1 {
		return "", errors.New("the page has markers, so it must start with frontmatter that has one `contract: PATH`, or in TOML `contract = \"PATH\"`")
	}
	return paths[0], nil
}

func contractValues(body []byte, parsed parser.Context) ([]any, error) {
	front := otherFrontmatter(body)
	if front == nil {
		return contractValuesInYAML(parsed)
	}
	var keys map[string]any
	var err error
	if front[0] == '{' {
		err = json.Unmarshal(front, &keys)
	} else {
		err = toml.Unmarshal(tomlFrontmatter().FindSubmatch(front)[1], &keys)
	}
	params, _ := keys["params"].(map[string]any)
	return []any{keys["contract"], params["contract"]}, err
}

func contractValuesInYAML(parsed parser.Context) ([]any, error) {
	keys, err := meta.TryGet(parsed)
	params, _ := keys["params"].(map[any]any)
	values := []any{params["contract"]}
	for _, item := range meta.GetItems(parsed) { // Unlike the map, these show a key that is there twice.
		if item.Key == "contract" {
			values = append(values, item.Value)
		}
	}
	return values, err
}

func frontmatterFault(err error) error { return fmt.Errorf("the frontmatter cannot be read: %w", err) }
