package secret

import "strings"

// tokenFormat is a kind of token that is known by how it starts.
type tokenFormat struct {
	kind string
	// prefixes are parted by spaces.
	prefixes string
	// least is the shortest body that counts. It is below the maker's own length,
	// so that a token which was cut short is still found.
	least int
	body  func(byte) bool
	// ambiguous is set if ordinary names start so too. The body must then look random.
	ambiguous bool
}

func isUpperOrDigit(b byte) bool { return isUpper(b) || isDigit(b) }
func isBase64URL(b byte) bool    { return isAlphanumeric(b) || b == '-' || b == '_' }
func isDotted(b byte) bool       { return isBase64URL(b) || b == '.' }

var tokenFormats = [...]tokenFormat{
	{"an AWS access key", "AKIA", 16, isUpperOrDigit, false},
	{"an AWS access key", "ASIA", 16, isUpperOrDigit, true},
	{"a GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", 16, isAlphanumeric, false},
	{"a GitHub token", "github_pat_", 20, isBase64URL, true},
	{"a GitLab token", "glpat- gldt- glrt- glptt- glcbt-", 16, isDotted, false},
	{"a Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp-1-", 10, isBase64URL, false},
	{"a Stripe key", "sk_live_ sk_test_ rk_live_ rk_test_ whsec_", 10, isAlphanumeric, false},
	{"an Anthropic key", "sk-ant-", 16, isBase64URL, false},
	{"an OpenAI key", "sk-proj- sk-svcacct- sk-admin-", 16, isBase64URL, false},
	{"an API key", "sk- gsk_ xai- pplx- r8_ nvapi- tvly- pcsk_ lsv2_", 20, isBase64URL, true},
	{"a Google key", "AIza", 30, isBase64URL, false},
	{"a Google token", "ya29. GOCSPX-", 20, isDotted, false},
	{"a Hugging Face token", "hf_", 30, isAlphanumeric, true},
	{"an npm token", "npm_", 30, isAlphanumeric, true},
	{"a PyPI token", "pypi-Ag", 30, isBase64URL, false},
	{"a RubyGems key", "rubygems_", 40, isAlphanumeric, true},
	{"a Docker token", "dckr_pat_ dckr_oat_", 20, isBase64URL, false},
	{"a SendGrid key", "SG.", 40, isDotted, true},
	{"a DigitalOcean token", "dop_v1_ doo_v1_ dor_v1_", 32, isAlphanumeric, false},
	{"a Shopify token", "shpat_ shpss_ shpca_ shppa_", 24, isAlphanumeric, false},
	{"a Square token", "sq0atp- sq0csp-", 20, isBase64URL, false},
	{"a Vault token", "hvs. hvb.", 20, isBase64URL, true},
	{"a Grafana token", "glsa_ glc_", 30, isBase64URL, true},
	{"a Sentry token", "sntrys_ sntryu_", 30, isBase64URL, false},
	{"a Supabase key", "sbp_ sb_secret_", 24, isBase64URL, true},
	{"a Tailscale key", "tskey-", 20, isBase64URL, true},
	{"an Atlassian token", "ATATT3", 30, isBase64URL, false},
	{"an access token", "lin_api_ ntn_ PMAK- pul- nfp_ figd_ dapi", 32, isBase64URL, true},
	{"an age key", "AGE-SECRET-KEY-1", 40, isUpperOrDigit, false},
	{webToken, "eyJ", 30, isDotted, true},
}

const webToken = "a JSON web token"

// tokenStart is one prefix of a format.
type tokenStart struct {
	prefix string
	format *tokenFormat
}

// tokenStarts has the prefixes by their first byte.
var tokenStarts [256][]tokenStart

func (s *scanner) token(at int) (Finding, bool) {
	for _, start := range tokenStarts[s.text[at]] {
		if strings.HasPrefix(s.text[at:], start.prefix) {
			return s.tokenOf(start.format, at, at+len(start.prefix))
		}
	}
	return Finding{}, false
}

func (s *scanner) tokenOf(format *tokenFormat, at, bodyStart int) (Finding, bool) {
	// A long run that was no token is not searched for another, which would take quadratic time.
	const longestRereading = 256
	if s.tokenEnd-at > longestRereading {
		return Finding{}, false
	}
	s.tokenEnd = s.span(bodyStart, format.body)
	body := strings.TrimRight(s.text[bodyStart:s.tokenEnd], ".")
	switch {
	case len(body) < format.least || isPlaceholder(body):
		return Finding{}, false
	case format.ambiguous && !looksRandom(body):
		return Finding{}, false
	case format.kind == webToken && strings.Count(body, ".") < 2:
		return Finding{}, false
	}
	// The makers' own examples say so.
	return Finding{Start: at, End: bodyStart + len(body), Kind: format.kind, Doubtful: strings.Contains(body, "EXAMPLE")}, true
}

// botToken finds Telegram's form, a bot's number and a key, at the colon between them.
func (s *scanner) botToken(colon int) (Finding, bool) {
	if !strings.HasPrefix(s.text[colon:], ":AA") || colon-s.spanBack(colon, 20, isDigit) < 6 {
		return Finding{}, false
	}
	end := s.span(colon+1, isBase64URL)
	return Finding{Start: colon + 1, End: end, Kind: "a Telegram token"}, end-colon > 30
}

const pemBegin = "-----BEGIN "

func isBase64(b byte) bool { return isAlphanumeric(b) || b == '+' || b == '/' || b == '=' }

// privateKey finds the key below a PEM header. The header alone, which parsers spell out, is none.
func (s *scanner) privateKey(at int) (Finding, bool) {
	// An encrypted key has headers of its own.
	const longestLabel, shortestLine, longestHeaders = 40, 16, 120
	header := s.text[at+len(pemBegin):]
	label, _, closed := strings.Cut(header[:min(len(header), longestLabel)], "-----")
	if !closed || !strings.Contains(label, "PRIVATE KEY") {
		return Finding{}, false
	}
	start := s.span(at+len(pemBegin)+len(label)+len("-----"), isSpace)
	end := start
	for next := start; next < len(s.text) && next-end < longestHeaders; next++ {
		if strings.HasPrefix(s.text[next:], "-----") {
			if end > start && strings.HasPrefix(s.text[next:], "-----END") {
				end = s.spanBack(next, next-end, isSpace)
			}
			break
		}
		lineEnd := s.span(next, isBase64)
		if line := s.text[next:lineEnd]; len(line) >= shortestLine && has(line, isUpper) {
			end = lineEnd
		}
		next = max(next, lineEnd-1)
	}
	return Finding{Start: start, End: end, Kind: privateKeyKind}, end > start
}

const privateKeyKind = "a private key"

// keyMaterial returns the parts of a private key that are its encoded lines, and the
// secrets between them. Other text must stay visible: it could be a command that runs.
func keyMaterial(text string, key Finding) (parts []Finding) {
	const shortestRandom, shortestPlain = 16, 40
	s := scanner{text: text[:key.End]}
	shown := key.Start
	keepOthers := func(end int) {
		for _, f := range Find(text[shown:end]) {
			parts = append(parts, Finding{Start: shown + f.Start, End: shown + f.End})
		}
	}
	for at := key.Start; at < key.End; at++ {
		end := s.span(at, isBase64)
		run := text[at:end]
		isLast := end == key.End && len(parts) > 0 && strings.HasSuffix(run, "=")
		isLine := len(run) >= shortestRandom && looksRandom(run) || len(run) >= shortestPlain && has(run, isUpper)
		switch {
		case !isLine && !isLast:
		case len(parts) > 0 && strings.Trim(text[shown:at], " \t\r\n\\") == "":
			parts[len(parts)-1].End, shown = end, end
		default:
			keepOthers(at)
			parts, shown = append(parts, Finding{Start: at, End: end}), end
		}
		at = end
	}
	keepOthers(key.End)
	return parts
}

func isSpace(b byte) bool { return isBlank(b) || b == '\n' || b == '\r' }
