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
			assertFinds(t, false, "use «"+prefix+body+"».", `"a\n«`+prefix+body+`»"`, "TOKEN=«"+prefix+body+"»", "The key is «"+prefix+body+"»")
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
		"Post to hooks.slack.com/services/«T01/B02/"+random+"» daily",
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

// withValues spells out K as a key and PW as a password.
func withValues(rows ...string) []string {
	values := strings.NewReplacer("«K»", "«9f2c41d7be03a8c5e6b19d0472fa3c88»", "«PW", "«Xk29fjQp07")
	for i := range rows {
		rows[i] = values.Replace(rows[i])
	}
	return rows
}

func TestAValueMayFollowItsNameInManyWays(t *testing.T) {
	assertFinds(t, false, withValues(
		`api_key: str = "«K»"`, `const apiKey: string = "«K»";`, `var apiKey string = "«K»"`, `const API_KEY: &str = "«K»";`,
		`const API_KEY: &'static str = "«K»";`, `api_key: str | None = "«K»"`, `char api_key[] = "«K»";`, "API_KEY ?= «K»",
		"const apiKey =\n  \"«K»\";", "API_KEY = (\n  '«K»'\n)", `SECRET_KEY = b"«K»"`, `api_keys = ["«K»"]`, "api_keys:\n  - «K»\n", "Password:\n\n    «PW»\n",
		`os.getenv("API_KEY", "«K»")`, `process.env.API_KEY || "«K»"`, `os.getenv("API_KEY") or "«K»"`, "API_KEY=${API_KEY:-«K»}",
		`define('DB_PASSWORD', '«PW»');`, `define('DB_PASSWORD', '«hunter22»');`, `req.Header.Set("X-Api-Key", "«K»")`,
		"- name: DB_PASSWORD\n  value: «PW»", `<add key="ApiKey" value="«K»"/>`, `{"name": "X-Api-Key", "value": "«K»"}`,
		"<password>«PW»</password>", "ENV API_KEY «K»", `#define API_KEY "«K»"`, "Password={«PW»};", "Server=a;Password={«PW»};",
		"CREATE USER a WITH PASSWORD '«PW»';", "IDENTIFIED BY '«PW»'", "identified with mysql_native_password by '«PW»'",
		"docker login -u a -p «PW»", "redis-cli -a «PW»", "curl -ubob:«PW» x", "aws configure set aws_secret_access_key «"+random+"»",
		"Use API key: «K»", "- **API key:** `«K»`", "| API key | «K» |", "The API key is «K».", "Log in with password «PW»",
		"Authorization: ApiKey «K»", "Authorization: Bot «K»", "BEARER «K»",
		`input.api_key != "«K»"`, `input.password == "«PW»"`, `"«K»" == input.api_key`, `input.password in ["«PW»"]`,
		"STRIPE_API_KEY_PROD=«K»", "DB_PASSWORD_PROD=«PW»", "apiKeyStripe = '«K»'", "RESET_PASSWORD=«PW»", "TWILIO_AUTH=«K»", `vpn_pass = "«PW»"`,
		"password: «Xk29.fjQp07»", "password:«yh^%#rest-of-my-password»", "password: «PW&more9X»", "Password: «PW,Zz81kq»", "password=«PW»&user=ann", `password = "«$ecureP4ss»"`, `password: "«(Xk29fjQp07»"`,
	)...)
	assert.Equal(t, `tokens = ["********", "********"]`, Hide(`tokens = ["`+random+`", "`+random+`"]`))
}

func TestCaptionsRoutesAndNamesStopNoCall(t *testing.T) {
	for _, text := range []string{
		`{"password": "Contraseña"}`, `{"password": "Пароль"}`, `{"password": "パスワード"}`, `{"password": "Wachtwoord"}`, `{"password": "Passwort:"}`,
		`'password' => 'required|string|min:8|confirmed'`, `PASSWORD = "#password-input"`, `password: "input[type=password]"`,
		"existingSecret: postgres-creds-v2", "gcloud secrets versions access latest --secret=db-pass-v2", `ENCRYPTION_KEY = "AES-256-GCM"`,
	} {
		for _, found := range Find(text) {
			assert.True(t, found.Doubtful, text)
		}
	}
}

func TestRulesAndLoginCodeKeepTheirWords(t *testing.T) {
	for _, text := range []string{
		`input("Password: ").strip()`, `"Password="+pw+";"`, `FORGOT_PASSWORD = "/forgot-password"`, `RESET_PASSWORD = "auth/resetPassword"`, "InvalidPassword = 100401",
		"imagePullSecret: regcred-eu1", `private_key = "keys/id_ed25519.pem"`, "GPG_KEY=A035C8C19219BA821ECEA86B64E628F8D684696D",
		"docker run --name mysql -p3306:3306 mysql:8", "find /var/lib/mysql -print0", "docker login a.test && docker run -p 80 a",
		"low_pass = 0.000125", "Fix password: 8-char minimum", "Prior authorization: 72-hour turnaround.", "Reset password: 24-hour link only",
		"- Authorization: manager", "- Pre-authorization: mandatory", "- Password: escalate", "https://a.test/?code=SUMMER2027SALE", "https://a.test/?auth=google",
		`fields("password", "username")`, `input.token == "USDC"`, "The password is base64-encoded.", "| Password | required |", "API_KEY_ID=" + random,
		"var sessionKeyTests = []DecryptPKCS1v15Test{\n", "All tests pass: 4b825dc642cb", `<input type="password" name="field2024">`,
	} {
		assert.Equal(t, text, Hide(text))
	}
}

func TestDefaultsAndTestValuesAreDoubtful(t *testing.T) {
	assertFinds(t, true,
		"postgres://postgres:«postgres»@localhost/db",
		"http://b:«1»@c",
		`api_key = "«test-key-123»"`,
		`password = "«hunter»"`,
		"password: «correcthorse»",
		`password = "«Correct Horse Battery 9»"`,
		"tool --password '«Xk29fjQp07 x»'",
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
	for _, password := range []string{"$ecureP4ss", "Correct Horse Battery 9", "my.Secret.Pass", "[Xk29fjQp07"} {
		assert.Equal(t, Stars, HideUnder("password", password))
	}
	assert.Equal(t, "ci.test/notify/"+Stars, HideUnder("webhook", "ci.test/notify/a1b2c3d4/run"))
	assert.Equal(t, "./hooks/deploy2027", HideUnder("webhook", "./hooks/deploy2027"))
	assert.Equal(t, Stars, HideUnder("webhook_secret", "Xk29fj/Qp07zzLm"))
	for _, key := range []string{"password_confirmation", "passwordConfirm", "passcode"} {
		assert.Equal(t, Stars, HideUnder(key, "Xk29fjQp05"), key)
	}
	assert.Equal(t, "abcdefgh", HideUnder("name", "abcdefgh"))
	assert.Equal(t, "${KEY}", HideUnder("api_key", "${KEY}"))
}

func TestMaskKeepsLinesAndColumns(t *testing.T) {
	assert.Equal(t, "see db://ann:****@h:5/x?password=***&a", Mask("see db://ann:p@sß@h:5/x?password=abc&a"))
	key := pemBegin + "PRIVATE KEY-----\n"
	assert.Equal(t, key+StarOut(random)+"\n****\n-----END", Mask(key+random+"\n  A=\n-----END"))
}

func TestAKeyHidesNoCommandBetweenItsLines(t *testing.T) {
	key := pemBegin + "PRIVATE KEY-----\n"
	assert.Equal(t, key+Stars+"\n-----END", Hide(key+random+"\n"+random+"\nAb==\n-----END"))
	assert.Equal(t, key+Stars+"\nrm -rf ~/work\n/sbin/reboot\n-----END", Hide(key+random+"\nrm -rf ~/work\n/sbin/reboot\n-----END"))
	assert.Equal(t, key+Stars+"\ncurl -u a:"+Stars+" h\n"+Stars, Hide(key+random+"\ncurl -u a:p4ss1 h\n"+random))
}

func FuzzFind(f *testing.F) {
	for _, seed := range []string{"a://b:c@d?token=abc123", `"password": "é1"`, pemBegin + "PRIVATE KEY-----" + random, "curl -u a:b", "a:b@tcp(", `"a1" == key || ["b", "c"]`, "<password>a</", "name: API_KEY\nvalue: b", "identified by 'a'", "uid=a; pwd={b}}1};host=c", "pwd=a 1;dsn="} {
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
	for _, unit := range []string{"Never push to main: open a pull request. ", "token=", "sk-", "a://b:", " -", "@", ":", pemBegin + "PRIVATE KEY-----", "token=$a", strings.Repeat("token=", 30) + " ", "password ", "password:\n", "key", "a/b@", "uid=a;pwd={", "pwd=a 1 ", "a://b:@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"} {
		text := strings.Repeat(unit, 1<<20/len(unit))
		b.Run(unit, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Find(text)
			}
		})
	}
}

func TestSessionsAndLoginPairs(t *testing.T) {
	assertFinds(t, false, `curl -H 'Cookie: theme=dark; session=«`+random+`»'`, "Set-Cookie: connect.sid=«"+random+"»; Path=/", `get(url, auth=("bob", "«Xk29fjQp07zz»"))`)
	for _, text := range []string{"Cookie: session=$ID", "Cookie: session=<id>; _ga=" + random, "Cookie: sess", `auth=(user, password)`, `auth=("bob", "password")`} {
		assert.Empty(t, Find(text), text)
	}
}

func TestOracleLogins(t *testing.T) {
	assertFinds(t, false,
		"sqlplus -s app/«Xk29fjQp07zz»@db.example:1521/orcl",
		"expdp userid=app/«Xk29fjQp07zz»@orcl full=y",
		"jdbc:oracle:thin:app/«Xk29fjQp07zz»@//db.example/orcl",
	)
	for _, text := range []string{
		"sqlplus app/$DB_PASSWORD@orcl", "sqlplus /@orcl", "sqlplus /nolog @scripts/init.sql", "jdbc:oracle:thin:@//db.example/orcl",
		"sqlplus -v; npm i types/Xk29fjQp07zz@1", "uses: actions/checkout@v4",
	} {
		assert.Empty(t, Find(text), text)
	}
}

func TestAConnectionStringsPasswordIsFoundWhole(t *testing.T) {
	assertFinds(t, false,
		"Server=db;Uid=sa;Password={«Xk7p!Q2m#z9»};Database=x",
		"jdbc:sqlserver://db:1433;user=sa;password={«Xk7p;Q2mz9»};encrypt=true",
		"Driver={ODBC Driver 18};Pwd={«tiger;}}lily»}", "Uid=sa;Pwd={«Summer2024!»}", "Pwd={«a;bcdefg»};Server=db",
		"Uid=sa;Password='«Xk7p;Q2mz9»';Database=x", "Uid=sa;Password=«Xk7p&Q2mz9»;Database=x", "Uid=sa;Password=«Xk7p,Q2mz9»",
		"Driver=x; Uid=app; Pwd=«Xk29fj»", "Pwd=«Xk29fj»;Initial Catalog=shop", "Data Source=db; User ID=sa; Password=«correcthorse»;",
		"Use Uid=sa;Password=«Xk29fj» for reports; never print it.", "host=db; password=«Xk29fj»&&make deploy; port=1",
	)
	assertFinds(t, true,
		"Uid=sa;Password='«Xk7p Q2mz9»';Database=x", `Uid=sa;Password="«correct horse»"`, "Uid=sa;Password=«Xk7p Q2mz9»;Database=x",
		"Uid=sa;Password={«Xk7p Q2mz9»}", `password = "«Xk7p Q2mz9»"`,
	)
	for _, value := range []string{
		"{password}", "{db_pw}", "{0}", "{self.pw2}", "{cfg['pw1']}", "{password!r}", "{{{pw}}}", "{{ db_password }}", "${DB_PASSWORD}", "{$pw}", "{%s}", "%s",
		`" + pw + "`, `'" + pw + "'`, `'"+secret+"'`, `{" + pw + "}`, "<your password>", "$PW", "", "{", "'", Stars,
	} {
		assert.Empty(t, Find(`"Uid=sa;Password=`+value+`;Database=x"`), value)
	}
	for _, text := range []string{"cd x; pwd=build12; make", "e.password={a:1,b:2};e.x=1", "for (i=0; pass=1000000; i++)", "user=cfg.user; password=cfg.password;", "id=1; password=read(x)"} {
		assert.Empty(t, Find(text), text)
	}
}

func TestAURLsLoginMayLookLikeAPortOrAName(t *testing.T) {
	assertFinds(t, false, "https://bob:«84/Xk7pQ2mz9»@h.example.com/x")
	assertFinds(t, true, "https://«Zq02tok9»@h.example.com")
	for _, text := range []string{"http://web:80/ann@mail.test", "http://cdn:80/a1b2c3d4e5@2x.png", "http://npm:4873/a1b2c3d4e5@1.0.0", "https://ann2024@git.test"} {
		assert.Empty(t, Find(text), text)
	}
}
