package call

import (
	"slices"
	"strings"
	"unicode"

	"github.com/employee/employee/internal/base/textsearch"
	"github.com/employee/employee/internal/call/unknown"
	"github.com/employee/employee/internal/match/domain"
)

// addHost takes a URL without its scheme.
func (r *reader) addHost(rest string, unsure bool) {
	rest = rest[:textsearch.IndexOrEnd(rest, endsAuthority)]
	if !r.facts.Effort.Spend(stepsForHost) || !r.facts.Effort.SpendEach(len(rest), stepsForLine) {
		return
	}
	// Browsers end the host at a backslash and curl does not, so both count.
	if before, _, found := strings.Cut(rest, `\`); found {
		r.addHost(before, unsure)
		if !strings.Contains(rest, "@") {
			return
		}
	}
	host := Host{Name: unknown.Mark, Unsure: unsure}
	if name := rest[strings.LastIndexByte(rest, '@')+1:]; !isTemplate(name) {
		host.Name = domain.Host(name)
	}
	hosts := r.facts.Hosts
	repeated := len(hosts) > 0 && hosts[len(hosts)-1] == host
	if host.Name != "" && !repeated {
		r.facts.Hosts = append(hosts, host) //nolint:gocritic // It is the same slice.
	}
}

func isTemplate(name string) bool { return strings.ContainsAny(name, unknown.Mark+"{") }

func endsAuthority(c rune) bool { return c == '/' || c == '?' || c == '#' }

// addURLs finds the URLs in prose or code.
func (r *reader) addURLs(text string, unsure bool) {
	for {
		before, after, found := strings.Cut(text, "://")
		if !found || !r.facts.Effort.Spend(stepsForLine) {
			return
		}
		text = after
		scheme := schemeAtEnd(before)
		if strings.HasSuffix(scheme, "http") || strings.HasSuffix(scheme, "https") {
			after = strings.TrimLeft(after, "/")
		}
		authority := after[:textsearch.IndexOrEnd(after, func(c rune) bool { return unicode.IsSpace(c) || endsAuthority(c) })]
		if before == "" || !namesMachine(scheme, authority) {
			continue
		}
		// A quote or a comma ends a URL in prose, but not before an @.
		readings := []string{authority[:textsearch.IndexOrEnd(authority, isProseMark)]}
		if at := strings.LastIndexByte(authority, '@'); at >= len(readings[0]) {
			readings = append(readings, authority[at:at+textsearch.IndexOrEnd(authority[at:], isProseMark)])
		}
		for _, reading := range readings {
			if !strings.Contains(reading, "[") {
				reading, _, _ = strings.Cut(reading, "]")
			}
			r.addHost(reading, unsure)
		}
	}
}

// schemeAtEnd returns the last part of the scheme that ends a text: the "ssh" of "git+ssh".
func schemeAtEnd(text string) string {
	const longest = 32
	text = strings.ToLower(text[max(0, len(text)-longest):])
	start := strings.LastIndexFunc(text, func(c rune) bool { return (c < 'a' || c > 'z') && (c < '0' || c > '9') })
	if start < 0 {
		return text
	}
	return strings.TrimLeftFunc(text[start:], func(c rune) bool { return c < '0' || c > 'z' || c > '9' && c < 'a' })
}

var (
	webSchemes = []string{"http", "https", "ftp", "ws", "wss"}
	// After these a single word is a machine's name too.
	serverSchemes = []string{
		"ssh", "git", "sftp", "scp", "ftps", "rsync", "svn", "tcp", "udp", "telnet", "socks4", "socks4a", "socks5", "socks5h", "smb", "ldap", "ldaps",
		"smtp", "smtps", "imap", "imaps", "grpc", "postgres", "postgresql", "mysql", "mariadb", "mongodb", "srv", "redis", "rediss", "amqp", "amqps",
	}
	// These are followed by a bucket or a local path.
	localSchemes = []string{"file", "fileb", "s3", "s3a", "gs", "az", "r2", "unix", "sqlite", "sqlite3"}
)

// namesMachine tells a host from a bucket, or from an application's own name for a thing.
func namesMachine(scheme, authority string) bool {
	if slices.Contains(localSchemes, scheme) {
		return false
	}
	isWeb := strings.HasSuffix(scheme, "http") || strings.HasSuffix(scheme, "https") || slices.Contains(webSchemes, scheme)
	schemeIsUnknown := scheme == ""
	return isWeb || schemeIsUnknown || slices.Contains(serverSchemes, scheme) || strings.ContainsAny(authority, ".:") || authority == "localhost"
}

func isProseMark(c rune) bool { return strings.ContainsRune("\"'`<>(),;!|*}&”’»，、）", c) }

func withoutBreaks(address string) string {
	return strings.TrimSpace(strings.Map(func(c rune) rune {
		if c == '\t' || c == '\n' || c == '\r' {
			return -1
		}
		return c
	}, address))
}

// addAddress reads a whole URL, as leniently as browsers and curl do.
func (r *reader) addAddress(address string, unsure bool) {
	address = withoutBreaks(address)
	scheme, rest, hasScheme := cutScheme(address)
	switch {
	case !hasScheme:
		r.addHost(strings.TrimPrefix(address, "//"), unsure)
	case !slices.Contains(localSchemes, scheme):
		r.addHost(strings.TrimLeft(rest, `/\`), unsure)
	}
}

// cutScheme tells "https:host" from "host:8080".
func cutScheme(address string) (scheme, rest string, found bool) {
	scheme, rest, found = strings.Cut(address, ":")
	scheme = strings.ToLower(scheme)
	hasSlashes := strings.HasPrefix(rest, "//") && !strings.Contains(scheme, "/")
	return scheme, rest, found && (hasSlashes || scheme == "file" || slices.Contains(webSchemes, scheme))
}

// looksLikeAddress is for a value of an unknown tool, which may be any kind of name.
func looksLikeAddress(value string) bool {
	value = withoutBreaks(value)
	if scheme, rest, hasScheme := cutScheme(value); hasScheme {
		rest = strings.TrimLeft(rest, `/\`)
		return namesMachine(scheme, rest[:textsearch.IndexOrEnd(rest, endsAuthority)])
	}
	return domain.NamesHost(value) && !strings.HasPrefix(value, ".")
}
