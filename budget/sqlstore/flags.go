package sqlstore

import (
	"net/url"
	"path/filepath"

	"github.com/employee/employee/internal/state"
)

// fileFlags names the state directory of a file, unless it is the user's own. One that
// EMPLOYEE_STATE gave is named too, as the person's shell may not have that variable.
func fileFlags(path string) []string {
	root := filepath.Dir(filepath.Dir(path))
	if usual, err := state.DefaultRoot(); err == nil && usual == root {
		return nil
	}
	return []string{"--state", root}
}

// publicOptions are those of a URL that say where the tables are. Any other may be a secret.
var publicOptions = []string{"host", "port", "user", "dbname", "search_path", "sslmode"}

// serverFlags names a database without its password, which the person has in PGPASSWORD or ~/.pgpass.
func serverFlags(address string) []string {
	parsed, err := url.Parse(address)
	if err != nil {
		return []string{"--store", "URL"}
	}
	public := url.URL{Scheme: parsed.Scheme, Host: parsed.Host, Path: parsed.Path}
	if parsed.User != nil {
		public.User = url.User(parsed.User.Username())
	}
	given, kept := parsed.Query(), url.Values{}
	for _, option := range publicOptions {
		if given.Has(option) {
			kept[option] = given[option]
		}
	}
	public.RawQuery = kept.Encode()
	return []string{"--store", public.String()}
}
