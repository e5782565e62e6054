package secret

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// random is the body of the made-up tokens. They are put together here so that
// no scanner takes this file for a leak.
const random = "q7Zr2Lx9Vb4Nc8Kd1Mf6Pg3Th5Wj0YsAe2Ru7Io4"

// marked returns a text without the «» round its secret, and that secret.
func marked(t *testing.T, row string) (text, secret string) {
	t.Helper()
	before, rest, found := strings.Cut(row, "«")
	require.True(t, found, row)
	secret, after, _ := strings.Cut(rest, "»")
	return before + secret + after, secret
}

func assertFinds(t *testing.T, isDoubtful bool, rows ...string) {
	t.Helper()
	for _, row := range rows {
		text, secret := marked(t, row)
		found := Find(text)
		if assert.Len(t, found, 1, row) {
			assert.Equal(t, secret, text[found[0].Start:found[0].End], row)
			assert.Equal(t, isDoubtful, found[0].Doubtful, row)
			assert.NotContains(t, found[0].Kind, secret, row)
		}
	}
}

func TestEveryTokenFormatIsFound(t *testing.T) {
	for _, format := range tokenFormats {
		body := random + random
		switch {
		case format.kind == webToken:
			body = random + ".eyJ" + random + "." + random
		case !format.body('a'):
			body = strings.ToUpper(body)
		}
		for prefix := range strings.SplitSeq(format.prefixes, " ") {
			assertFinds(t, false, "use «"+prefix+body+"».", `"a\n«`+prefix+body+`»"`, "TOKEN=«"+prefix+body+"»")
			assert.Equal(t, format.kind, Find(prefix + body)[0].Kind)
		}
	}
}

func TestSecretsAreFoundByTheirPlace(t *testing.T) {
	assertFinds(t, false,
		"postgres://app:«Xk29fjQp07zzLm»@db.test/shop",
		"postgres://app:«Xk29/fj+Qp=»@db.test/shop?x=a@b",
		"postgres://app:«12/fjQp»@db.test/shop",
		"db://ann:«p@sß/w0rd»@h:5/x",
		"redis://:«hunter22»@cache",
		"mongodb://app:«hunter22»@a.test:1,b.test:2/db",
		"https://bot:«hunter22»@npm.test/@scope/pkg@1.0",
		"https://«"+random+"»@git.test/a.git",
		"https://«4b825dc642cb6eb9a060e54bf8d69288fbee4904»:x-oauth-basic@git.test",
		"app:«hunter22»@tcp(db.test:3306)/shop",
		"https://api.test/v1?a=1&api_key=«abc123def»&b=2",
		"https://api.test/v1?token=«abc123def»",
		"https://maps.test/?key=«"+random+"»",
		"https://blob.test/a?sv=1&sig=«"+random+"%3D»",
		"Server=db;User Id=app;Password=«Xk29!fj»;Encrypt=true",
		"Driver=x;Uid=app;Pwd=«Xk29fj»",
		"AccountName=a;AccountKey=«"+random+"+/==»;X=1",
		"host=db user=app password=«Xk29fj» sslmode=require",
		"https://hooks.slack.com/services/«T01/B02/"+random+"»",
		"(https://discord.com/api/webhooks/«1234/"+random+"»).",
		"https://api.telegram.org/bot123456789:«AA"+random+"»/send",
		"API_TOKEN=«abc123def» ./scan",
		"export DB_PASSWORD='«two!words»'",
		"tool --api-key «abc123def» --verbose",
		"tool --password=«hunter22»",
		"curl -s -u ann:«hunter22» https://a.test",
		"mysql -u root -p«hunter22» shop",
		"sshpass -p «hunter22» ssh a",
		"curl -H 'Authorization: Bearer «abc123def456»'",
		"Authorization: Basic «YW5uOmh1bnRlcg==»",
		`{"apiKey": "«abc123def»"}`,
		`{"content":"password = \"«hunter22»\""}`,
		`config["client_secret"] = "«abc123def»"`,
		`secret := "«`+random+`»"`,
		`'password' => '«correcthorsebattery»',`,
		"aws_secret_access_key = «"+random+"»",
		"db:\n  password: «SuperSecret123» # prod\n",
		"api_key: >-\n  «abc123def»\n",
		"- **Password:** «hunter22»",
		"STRIPE_KEY=«"+random+"»",
		"private_key: «0x4c0883a69102937d6231471b5dbb6204fe5129617082792ae468d01a3f362318»",
		pemBegin+"RSA PRIVATE KEY-----\n«"+random+"\n"+random+"\nAb==»\n-----END RSA PRIVATE KEY-----\n",
		pemBegin+`PRIVATE KEY-----«\n`+random+`\n»-----END PRIVATE KEY-----`,
		pemBegin+"OPENSSH PRIVATE KEY-----\n«"+random+"»\nand that is all that was pasted",
	)
}

func TestDefaultsAndTestValuesAreDoubtful(t *testing.T) {
	assertFinds(t, true,
		"postgres://postgres:«postgres»@localhost/db",
		"http://b:«1»@c",
		`api_key = "«test-key-123»"`,
		`password = "«hunter»"`,
		"password: «correcthorse»",
		"«AKIA"+"IOSFODNN7EXAMPLE»",
		"https://ci.test/webhook/«a1b2c3d4e5f6»",
		"https://«deploytoken12»@git.test",
	)
}

func TestPlaceholdersReferencesHashesAndProseAreNoSecrets(t *testing.T) {
	for _, text := range []string{
		"git show 4b825dc642cb6eb9a060e54bf8d69288fbee4904", "image@sha256:" + strings.Repeat("4b825dc6", 8),
		"cache_key: 4b825dc642cb6eb9a060e54bf8d69288fbee4904", "id: 123e4567-e89b-12d3-a456-426614174000",
		"db://u:${PASS}@h", "db://u:$PASS@h", "db://u:<password>@h", "db://user:password@h", "db://u:{pw}@h", "db://u:%s@h", "db://u:" + Stars + "@h",
		"https://h:80/a@b", "https://npm.test:4873/@scope/a", "https://medium.test/@ann", "ssh://git@h", "ssh://git@h:22/a", "mail a:b@c",
		"https://ann@git.test/a", "http://[::1]:80/a@b", "https://${TOKEN}@git.test", "git+ssh://git@git.test:org/a.git",
		"https://a.test/?token=YOUR_TOKEN&api_key=$KEY&key=name&page_token=abc123def456", "https://docs.test/webhooks/getting-started",
		"https://hooks.slack.com/services/T000/B000/XXXXXXXXXXXX", "https://hooks.slack.com/services/...", "https://a.test/hooks/pre-commit.sample",
		"api_key: ${API_KEY}", "api_key: OPENAI_API_KEY", "api_key: env:KEY", `api_key: "your-api-key-here"`, "api_key: <key>", "token: ${{ secrets.TOKEN }}",
		"password: changeme", "password: required", "password:", "PASSWORD=", "PASSWORD= make test", "API_KEY=xxxxxxxx", "secret: /run/secrets/db", "token: op://vault/item",
		`password = os.environ["PASSWORD"]`, "password = getpass()", "token = next_token", "api_key=api_key,", "token := cfg.OAuth2Token", "password: string;",
		"password: SecretStr", "token: Optional[str] = None", "secret = base64Secret", "password = password1", "if password == other1234 {", "Token::Ident2000",
		`print("password: " + value1234)`, `"password": "Enter your password"`, `token: "USDC"`, "token: 0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48",
		"arn:aws:secretsmanager:eu:1:secret:db-a1b2c3d4e5f6", `"result_key": "PublicIpv4Pools"`, "REMOVE_ENCRYPTION_KEY = 0xc0406618",
		"max_tokens: 4096", "TOKEN_FILE=token1234.txt", "public_key: " + random, "id-token: write", `credentials: "same-origin"`, "primary_key=True",
		"Reset the password: immediately", "The token: never share it.", "Send a Bearer token with it.", "Authorization: Bearer $TOKEN", "Use the --password option.",
		"docker run -u 1000:1000 a", "mysql -u root -p shop", "mkdir -pv a", `password=\S+`, "ghp_[A-Za-z0-9]{36}", "ghp_" + strings.Repeat("x", 36),
		"sk-learn-compatible-estimators-list", "task-" + random, "npm_config_registry_of_the_company_x", "ASIAPACIFICREGIONALOFFICE", "xoxb-your-bot-token",
		`strings.HasPrefix(s, "` + pemBegin + `PRIVATE KEY-----")`, pemBegin + "CERTIFICATE-----\n" + random, pemBegin + "PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----",
	} {
		assert.Equal(t, text, Hide(text))
	}
}

func TestAWholeValueIsJudgedByItsKey(t *testing.T) {
	assert.Equal(t, Stars+"\n", HideUnder("api_key", "abcdefgh\n"))
	assert.Equal(t, Stars, HideUnder("password", "correct horse battery staple"))
	assert.Equal(t, "Bearer "+Stars, HideUnder("Authorization", "Bearer abc123def"))
	assert.Equal(t, "abcdefgh", HideUnder("name", "abcdefgh"))
	assert.Equal(t, "${KEY}", HideUnder("api_key", "${KEY}"))
}

func TestMaskKeepsLinesAndColumns(t *testing.T) {
	assert.Equal(t, "see db://ann:****@h:5/x?password=***&a", Mask("see db://ann:p@sß@h:5/x?password=abc&a"))
	key := pemBegin + "PRIVATE KEY-----\n"
	assert.Equal(t, key+StarOut(random)+"\n****\n-----END", Mask(key+random+"\n  Ab\n-----END"))
}

func FuzzFind(f *testing.F) {
	for _, seed := range []string{"a://b:c@d?token=abc123", `"password": "é1"`, pemBegin + "PRIVATE KEY-----" + random, "curl -u a:b", "a:b@tcp("} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, found := range Find(text) {
			require.True(t, end <= found.Start && found.Start < found.End && found.End <= len(text), "%+v", found)
			end = found.End
		}
		if utf8.ValidString(text) {
			require.Equal(t, utf8.RuneCountInString(text), utf8.RuneCountInString(Mask(text)))
		}
	})
}

func BenchmarkFind(b *testing.B) {
	for _, unit := range []string{"Never push to main: open a pull request. ", "token=", "sk-", "a://b:", " -", "@", ":", pemBegin + "PRIVATE KEY-----", "token=$a", "a://b:@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"} {
		text := strings.Repeat(unit, 1<<20/len(unit))
		b.Run(unit, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Find(text)
			}
		})
	}
}
