package secret

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/textsearch"
)

// URLPassword is the kind of the password in user:password@host.
const URLPassword = "a password in a URL"

// longestURL bounds how far one URL is read.
const longestURL = 2048

func isInURL(b byte) bool { return b > ' ' && !isQuote(b) && b != '\\' }

// inURL finds the secret of the URL whose "://" is at a place. Its query is
// left to [scanner.assigned].
func (s *scanner) inURL(at int) (Finding, bool) {
	scheme := s.text[s.spanBack(at, 20, isLetter):at]
	start := at + len("://")
	end := start
	for end < len(s.text) && end-start < longestURL && isInURL(s.text[end]) && !strings.HasPrefix(s.text[end:], "://") {
		end++
	}
	rest := s.text[start:end]
	isWeb := strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https")
	f, ok := inUserInfo(rest, isWeb)
	if !ok && isWeb {
		f, ok = inWebhook(rest)
	}
	f.Start += start
	f.End += start
	return f, ok
}

// inUserInfo reads a URL after its scheme.
func inUserInfo(rest string, isWeb bool) (Finding, bool) {
	end := userInfoEnd(rest, isWeb)
	if end < 0 {
		return Finding{}, false
	}
	user, password, hasPassword := strings.Cut(rest[:end], ":")
	// Git hosts take a token as the user, with no password or a fixed one.
	isForToken := password == "" || password == "x" || password == "x-oauth-basic" || password == "api_token"
	if isForToken && (isWeb || hasPassword) {
		return judgeUser(user).at(0, len(user), "a token in a URL")
	}
	verdict := judge(passwordName, password, inSetting)
	if verdict == sure && password == user {
		verdict = doubtful
	}
	return verdict.at(len(user)+1, end, URLPassword)
}

func judgeUser(user string) verdict {
	switch {
	case isPlaceholder(user) || strings.ContainsAny(user, ".%"):
		return none
	case len(user) >= 16 && looksRandom(user):
		return sure
	case len(user) >= 10 && has(user, isDigit) || looksRandom(user):
		return doubtful
	}
	return none
}

// userInfoEnd returns the place of the @ that ends a user and password, or -1.
// People paste passwords unescaped, with slashes and @ in them.
func userInfoEnd(rest string, isWeb bool) int {
	mark := strings.IndexAny(rest, ":/?#[")
	if mark < 0 {
		return strings.LastIndexByte(rest, '@')
	}
	if rest[mark] != ':' || isPort(rest[:mark], rest[mark+1:], isWeb) {
		return strings.LastIndexByte(rest[:mark], '@')
	}
	end := -1
	for at := mark; at < len(rest); at++ {
		if rest[at] != '@' {
			continue
		}
		end = at
		host, _, _ := strings.Cut(rest[at+1:], "/")
		host, _, _ = strings.Cut(host, "?")
		looksLikeHost := !strings.Contains(host, "@") && (strings.ContainsAny(host, ".:") || host == "localhost")
		if looksLikeHost {
			break
		}
	}
	return end
}

// isPort tells host:80/a@b from user:80/a@host.
func isPort(name, after string, isWeb bool) bool {
	path := strings.TrimLeft(after, "0123456789")
	endsAuthority := path == "" || strings.ContainsAny(path[:1], "/?#,")
	if len(path) == len(after) || !endsAuthority {
		return false
	}
	if strings.ContainsAny(name, ".@") || name == "localhost" || strings.Contains(path, "/@") || strings.Contains(path, "?") {
		return true
	}
	return isWeb && !leadsToHost(path)
}

// leadsToHost reports the rest of a password, with a host after it. A web server's path may have an address, a version or a file's name there.
func leadsToHost(path string) bool {
	rest, after, _ := strings.Cut(path, "@")
	host, _, _ := strings.Cut(after, "/")
	_, last := cutLastWord(host)
	return looksRandom(rest) && strings.Count(rest, "/") == 1 && strings.HasSuffix(host, "."+last) && !isDigit(host[0])
}

const webhookKind = "a webhook's address"

// webhookRoots are the addresses below which the rest of a URL is all the credential there is.
var webhookRoots = [...]string{
	"hooks.slack.com/services/", "hooks.slack.com/workflows/", "hooks.slack.com/triggers/", "discord.com/api/webhooks/",
	"discordapp.com/api/webhooks/", "hooks.zapier.com/hooks/catch/", ".webhook.office.com/webhookb2/", "outlook.office.com/webhook/",
}

func isInPath(b byte) bool { return isDotted(b) || b == '/' || b == '@' || b == '~' }

func inWebhook(rest string) (Finding, bool) {
	address := rest[:(&scanner{text: rest}).span(0, func(b byte) bool { return isInPath(b) || b == ':' })]
	address = strings.TrimRight(address, ".:")
	if !strings.Contains(address, "hook") {
		return Finding{}, false
	}
	for _, root := range webhookRoots {
		if _, path, found := strings.Cut(address, root); found {
			last := path[strings.LastIndexByte(strings.TrimRight(path, "/"), '/')+1:]
			return Finding{Start: len(address) - len(path), End: len(address), Kind: webhookKind}, !isPlaceholder(strings.Trim(last, "/"))
		}
	}
	last := strings.LastIndexByte(address, '/') + 1
	isKey := last > 0 && len(address)-last >= 12 && !strings.Contains(address[last:], ".") && looksRandom(address[last:])
	host, _, _ := strings.Cut(address, "/")
	isHook := strings.Contains(host, "hook") || strings.HasSuffix(address[:last], "hook/") || strings.HasSuffix(address[:last], "hooks/")
	return Finding{Start: last, End: len(address), Kind: webhookKind, Doubtful: true}, isKey && isHook
}

// inBareWebhook reads the address of a well-known service that was pasted without its scheme.
func (s *scanner) inBareWebhook(at int) (Finding, bool) {
	if !slices.ContainsFunc(webhookRoots[:], func(root string) bool { return s.has(at, root) }) {
		return Finding{}, false
	}
	f, ok := inWebhook(s.text[at:min(at+longestLine, len(s.text))])
	f.Start += at
	f.End += at
	return f, ok
}

// inOwnWebhook reads a URL that is known to be a webhook's. All from the first part of its path that could be a key is one.
func inOwnWebhook(url string) []Finding {
	_, address, hasScheme := strings.Cut(url, "://")
	if !hasScheme {
		address = url
	}
	host, path, _ := strings.Cut(address, "/")
	if !hasScheme && strings.Index(host, ".") < 1 {
		return nil
	}
	start := len(url) - len(path)
	for part := range strings.SplitSeq(path, "/") {
		if len(part) >= 8 && (has(part, isDigit) || looksRandom(part)) && !isPlaceholder(part) {
			return []Finding{{Start: start, End: len(url), Kind: webhookKind, Doubtful: true}}
		}
		start += len(part) + 1
	}
	return nil
}

// inDataSource finds the password of user:password@tcp(host), as Go's MySQL driver takes it.
func (s *scanner) inDataSource(at int) (Finding, bool) {
	if !strings.HasPrefix(s.text[at:], "@tcp(") && !strings.HasPrefix(s.text[at:], "@unix(") {
		return s.inOracleLogin(at)
	}
	_, password, _ := strings.Cut(s.text[s.spanBack(at, 200, isInURL):at], ":")
	return judge(passwordName, password, inSetting).at(at-len(password), at, "a password in a connection string")
}

// inOracleLogin finds the password of user/password@db. Only what comes before it tells that from a package's version.
func (s *scanner) inOracleLogin(at int) (Finding, bool) {
	login := s.spanBack(at, longestLine, func(b byte) bool { return isInURL(b) && b != '@' })
	_, password, hasSlash := strings.Cut(s.text[login:at], "/")
	if !hasSlash {
		return Finding{}, false
	}
	before := s.commandBefore(at)
	if !textsearch.ContainsAny(before, "jdbc:oracle:", "sqlplus ", "sqlldr ", "expdp ", "impdp ", "rman target ") {
		return Finding{}, false
	}
	return judge(passwordName, password, inSetting).at(at-len(password), at, "a password in a connection string")
}
