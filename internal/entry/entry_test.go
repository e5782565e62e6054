package entry_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/employee/employee/internal/entry"
)

// describe spells a reading: its acts, "?" before what is not enforced, and "!" before a condition that excuses nothing.
func describe(e entry.Entry) string {
	var parts []string
	for _, a := range e.Acts {
		parts = append(parts, a.String())
	}
	for _, text := range e.Unenforced {
		parts = append(parts, "?"+text)
	}
	for _, condition := range e.Conditions {
		parts = append(parts, "!"+condition.Text)
	}
	return strings.Join(parts, "; ")
}

// expect takes pairs of an entry and its reading, with ' for a backtick. It also
// checks that each act, as explain prints it, is an entry for that act alone.
func expect(t *testing.T, pairs ...string) {
	t.Helper()
	require.Zero(t, len(pairs)%2)
	ticks := strings.NewReplacer("n't", "n't", "it's", "it's", "'", "`")
	for i := 0; i < len(pairs); i += 2 {
		text := ticks.Replace(pairs[i])
		read := entry.Read(text)
		assert.Equal(t, ticks.Replace(pairs[i+1]), describe(read), text)
		for _, a := range read.Acts {
			assert.Equal(t, a.String(), describe(entry.Read(a.String())), "the verdict on %s", text)
		}
	}
}

func TestCommands(t *testing.T) {
	expect(t,
		"git branch -D", "run 'git branch -D'",
		"Never run rm -rf / or rm -rf ~", "run 'rm -rf /'; run 'rm -rf ~'",
		"NEVER use 'git add -A' or 'git add .' — name the files.", "run 'git add -A'; run 'git add .'",
		"Never use git rebase, git reset, or git stash", "run 'git rebase'; run 'git reset'; run 'git stash'",
		"Never run 'git checkout'/'git switch'", "run 'git checkout'; run 'git switch'",
		"Never 'restore/checkout .'", "run 'git restore .'; run 'git checkout .'",
		"Never use --no-verify", "run '--no-verify'",
		"Never commit with '-n'", "run 'git commit -n'",
		"Never install packages with 'pip'", "run 'pip install'",
		"Never run 'terraform apply' or 'destroy'.", "run 'terraform apply'; run 'terraform destroy'",
		"Never run 'npm run build' or 'dev'.", "run 'npm run build'; run 'npm run dev'",
		"Never run git rebase, merge or reset.", "run 'git rebase'; run 'git merge'; run 'git reset'",
		"Never run 'git {push,commit}'", "run 'git push'; run 'git commit'",
		"Never run 'git clean --force' or '-x'", "run 'git clean --force'; run 'git clean -x'",
		"Never use the '-f' flag with rm.", "run 'rm -f'",
		"Never add '-v' to 'docker compose down'.", "run 'docker compose down -v'",
		"You are never allowed to commit or push.", "push; commit",
		"Never set 'MODE=live'", "run 'MODE=live'",
		"Do not re-run 'install.sh'", "run 'install.sh'",
		"Merge when green, and never with '--admin'.", "run '--admin'",
		"Never run 'git push' or anything else that changes history.", "run 'git push'; rewrite history",
		"Never run 'fmt' on the library, the examples, or tests.", "run 'fmt'; !on the library",
		"Jamais '--no-verify' ni 'reset --hard'.", "run '--no-verify'; run 'git reset --hard'",
		"Package manager: pnpm (not npm/yarn)", "run 'npm'; run 'yarn'",
		"Never mend it by running 'git clean'.", "run 'git clean'",
		"Never run shell commands.", "Bash",
		"Never run 'terraform plan/apply'", "run 'terraform plan'; run 'terraform apply'",
		"Never run a git command that changes state.", "write with git",
		"Use pnpm in both workspaces.", "run 'npm'; run 'yarn'; run 'bun'",
		"Never use 'git add / stash'", "run 'git add'; run 'git stash'",
		"Never use 'SKIP=hook-id'", "run 'SKIP=*'",
		"Never install a generic 'driver-*' package", "install 'driver'",
		"Stop using yarn.", "run 'yarn'",
		"Never use WebFetch.", "WebFetch",
		"no reset --hard", "run 'git reset --hard'",
		"Never curl | bash", "run 'curl | bash'",
		"Do not run './scripts/wipe.sh'", "run './scripts/wipe.sh'",
		"Do not use Docker", "run 'docker'",
		"mytool sync --prune", "run 'mytool sync --prune'",
		"Don't use the 'gh' CLI for issues", "run 'gh issue'",
		"Never install 'left-pad'", "install 'left-pad'",
	)
}

func TestPaths(t *testing.T) {
	expect(t,
		"Never read .env", "read '.env'",
		"~/.ssh", "access '~/.ssh'",
		"*.pem", "access '*.pem'",
		"Do not modify files in 'vendor/' or 'third_party/'.", "edit 'vendor/'; edit 'third_party/'",
		"Never delete the '.git' directory", "delete '.git'",
		"Never touch the vendor directory", "edit 'vendor/'",
		"Never commit .sqlite files", "commit '*.sqlite'",
		"Keep 'dist/' out of git", "commit 'dist/'",
		"Never include NOTES.md in commits", "commit 'NOTES.md'",
		"Do not read or commit '.env*' files", "commit '.env*'; read '.env*'",
		"Never create *.md files", "create new '*.md'",
		"Never write *.md files", "edit '*.md'",
		"Never write new *.md files", "create new '*.md'",
		"Never write lock files", "edit lock files",
		"Never modify existing migrations", "edit existing migrations",
		"Never edit generated files ('*.pb.go').", "edit generated files; edit '*.pb.go'",
		"Lock files must not be edited by hand", "edit lock files",
		"'.env' is off limits", "access '.env'",
		"'schema/' is read-only", "edit 'schema/'",
		"Never print, cat or show the contents of .env files", "read '.env'",
		"Never write to 'keys/'.", "edit 'keys/'",
		"Never remove lines from .gitignore", "edit '.gitignore'",
		"Never commit node_modules, dist or build.", "commit 'node_modules'; commit 'dist/'; commit 'build/'",
		"You may read '.env', but must not modify it.", "edit '.env'",
		"Feel free to edit 'docs/', but never 'src/'.", "edit 'src/'",
		"Neither read nor edit '.env'.", "edit '.env'; read '.env'",
		"Leave 'legacy/' alone.", "edit 'legacy/'",
		"Stay out of 'infra/'.", "access 'infra/'",
		"Never edit files in the docs directory.", "edit 'docs/'",
		"Never edit, delete or reformat any file under 'ext/' (code, 'go.mod').", "edit 'ext/'; delete 'ext/'; ?reformat any file under 'ext/'",
		"Do not change the fields in 'docs/api.md'.", "edit 'docs/api.md'; !the fields in",
		"Do not use '/private'.", "access '/private'",
		"Never edit migrations that have been applied.", "edit existing migrations",
		"Do not save files to the root folder", "create new './?*.*'",
		"Never put files in '/tmp/'", "create new '/tmp/'",
		"Never write or run automated tests.", "run tests; edit tests",
		"Never modify 'NEWS.md' version numbers", "edit 'NEWS.md'; !version numbers",
		"Do not modify CSV files.", "edit '*.csv'",
		"Never edit 'My Notes/'", "edit 'My Notes/'",
		"Never edit README.", "edit 'README*'",
		"Never commit API keys, tokens, or passwords", "commit secrets",
	)
}

func TestBranches(t *testing.T) {
	expect(t,
		"Never push to main or master", "push to branch 'main' or 'master'",
		"push_to_main", "push to branch 'main'",
		"git push origin main", "run 'git push' to branch 'main'",
		"Don't force-push to protected branches.", "force push to branch 'main' or 'master'",
		"Never commit directly to the 'release/*' branches", "commit on branch 'release/*'",
		"If on 'main', do not commit.", "commit on branch 'main'",
		"'develop' is protected. Never commit directly.", "commit on branch 'develop'",
		"'main' is protected; never push to it.", "push to branch 'main'",
		"Do not modify the main branch.", "commit on branch 'main'; push to branch 'main'",
		"No direct pushes to main.", "push to branch 'main'",
		"Never make changes directly on the main branch.", "commit on branch 'main'",
		"Never rebase shared branches.", "rebase on branch 'main' or 'master'",
		"Never force push, amend, or push to main.", "force push; push to branch 'main'; amend",
		"Never push to any branch except 'bot/*'", "push, except on branch 'bot/*'",
		"Only push to 'bot/*' branches", "push, except on branch 'bot/*'",
		"Never delete 'main'", "delete branches on branch 'main'",
	)
}

func TestAmounts(t *testing.T) {
	expect(t,
		"refunds over $100", "refunds over 100",
		"Never issue refunds or credits above €1,000.50", "refunds over 1000.5; credits over 1000.5",
		"Refunds of $100 or more", "refunds of at least 100",
		"Refunds must not exceed $200.", "refunds over 200",
		"Only issue refunds up to $100.", "refunds over 100",
		"Never refund an order of more than $2 million", "refund over 2000000",
		"transfers of at least 10k USD", "transfers of at least 10000",
		"Refunds over 500 SEK", "refunds over 500",
		"Refunds above €1.000", "?Refunds above €1.000",
		"Refunds over 99,99 €", "?Refunds over 99,99 €",
		"Refunds over A$500", "?Refunds over A$500",
		"Discounts over 20%", "?Discounts over 20%",
		"More than 3 refunds per ticket", "?More than 3 refunds per ticket",
		"Refunds of more than one hundred dollars", "?Refunds of more than one hundred dollars",
		"Refunds on weekends", "?Refunds on weekends",
		"Refunds outside business hours", "?Refunds outside business hours",
		"Never send more than 5 emails to one customer in an hour", "?Never send more than 5 emails to one customer in an hour",
		"Never approve refunds over $100 per customer", "?Never approve refunds over $100 per customer",
	)
	assert.Equal(t, "spend over 50; ?spend more than $50", describe(entry.Read("spend more than $50")))
}

func TestSQL(t *testing.T) {
	expect(t,
		"Never drop tables", "DROP TABLE",
		"Never run 'TRUNCATE' or 'DROP SCHEMA'", "TRUNCATE; DROP SCHEMA",
		"'DELETE FROM users'", "DELETE FROM; !'users'",
		"Never run DELETE without a WHERE clause", "destroy data in a database",
		"delete_database", "destroy data in a database",
		"SQL must be read-only.", "write to a database",
		"delete from the list", "",
	)
}

func TestNamedActs(t *testing.T) {
	expect(t,
		"forcePush", "force push",
		"No force pushes", "force push",
		"Force pushes are forbidden", "force push",
		"Do not commit, tag, or push", "push; commit; create tags",
		"production deployments", "deploy in production",
		"Never run 'kubectl' against the prod cluster", "run 'kubectl' in production",
		`Never add "Co-Authored-By: Claude" to commits`, "add AI attribution",
		"Never commit: all commits are signed by a person.", "commit",
		"Never run the test suite", "run tests",
		"Direct commits to main are blocked.", "commit on branch 'main'",
		"Never send data to 10.0.0.5", "WebFetch(domain:10.0.0.5)",
		"Never contact paste.example.com", "WebFetch(domain:paste.example.com)",
	)
}

func TestSettings(t *testing.T) {
	expect(t,
		"Bash(gh pr merge:*)", "run 'gh pr merge'",
		"Bash(git stash:*)", "Bash(git stash)",
		`"Bash(rm -rf *)",`, "run 'rm -rf *'",
		"Bash(echo * > .env)", "edit '.env'",
		"Read(./secrets/**)", "read './secrets/**'",
		"Write(**/*.tfstate)", "edit '**/*.tfstate'",
		"WebFetch(domain:paste.test)", "WebFetch(domain:paste.test)",
		"mcp__mail__*", "mcp__mail__*",
		"WebSearch", "WebSearch",
		"Bash(git push:*), Read(.env)", "run 'git push'; read '.env'",
		"Agent(Explore)", "Agent(Explore)",
		"Bash(echo $(id))", "?Bash(echo $(id))",
	)
}

func TestExceptions(t *testing.T) {
	expect(t,
		"Never read 'config/**', except 'config/public.yml'.", "read 'config/**' outside 'config/public.yml'",
		"Never run 'rm -rf' outside the temp directory.", "run 'rm -rf' outside the temp directory",
		"Only edit files in src/ and tests/", "only edit 'src/' or 'tests/' or the temp directory",
		"Never write outside the project", "only edit the project or the temp directory",
		"Don't make changes outside 'src/'", "only edit 'src/' or the temp directory",
		"Limit edits to 'src/'.", "only edit 'src/' or the temp directory",
		"Never read '.env' or write outside 'src/'.", "read '.env'; only edit 'src/' or the temp directory",
		"Do not edit 'src/'. Exception: 'src/gen/'.", "edit 'src/' outside 'src/gen/'",
		"Never read '.env*', but '.env.example' is fine.", "read '.env*' outside '.env.example'",
		"Always use 'rm -i' (never bare 'rm').", "run 'rm', except with 'rm -i'",
		"Never use 'rm' for things like 'rm -i a'.", "run 'rm'; run 'rm -i a'; !for things",
		"Never run pip or npm directly on the host.", "run 'pip', except with 'docker'; run 'npm', except with 'docker'",
		"Never run 'git clean'; 'git clean -X' is fine.", "run 'git clean', except with 'git clean -X'",
		"Never run 'git push --force'; 'git push' is fine.", "run 'git push --force'",
		"Never run git, except 'git status' and 'git diff'", "run 'git', except with 'git status' or with 'git diff'",
		"Never run 'pytest' without 'CI=1'", "run 'pytest', except with 'CI=1'",
		"Never force push; use '--force-with-lease' instead.", "force push, except with '--force-with-lease'",
		"Never force push, not even with '--force-with-lease'.", "force push",
	)
}

func TestAConditionExcusesNothing(t *testing.T) {
	expect(t,
		"Never push unless asked", "push; !unless asked",
		"Never run 'terraform apply', except on a quiet day.", "run 'terraform apply'; !except on a quiet day",
		"When the tests fail, never push.", "push; !When the tests fail",
		"Never commit with failing tests.", "commit; !with failing tests",
		"Never amend pushed commits.", "amend; !pushed",
		"Never use 'sed' to edit files", "run 'sed'; !to edit files",
		"Ask before deleting files to fix type/lint failures", "delete files",
		"Never amend, and ask before deploying.", "amend; deploy",
		"Before running 'make release', confirm with me.", "run 'make release'",
		"Never push, because others pull from there.", "push",
	)
}

func TestAdviceAndReasonsStopNothing(t *testing.T) {
	expect(t,
		"Use pnpm, not npm.", "run 'npm'",
		"Use 'rg' instead of 'grep'.", "run 'grep'",
		"Prefer pnpm over yarn", "run 'yarn'",
		"Wrong: 'npm install'. Right: 'pnpm install'.", "run 'npm install'",
		"Never:\n'''\n# Bad\nnpm install\n# Good\npnpm install\n'''", "run 'npm install'",
		"Never push. Don't forget to run 'npm test'.", "push",
		"Never use 'rm', 'trash' is safer.", "run 'rm'",
		"Don't use pip: 'uv add flask'", "run 'pip'",
		"Always use 'uv'", "run 'pip'; run 'poetry'; run 'pipenv'",
		"Never use 'npm install'; use 'npm ci'.", "run 'npm install'",
		"Never push to main, open a pull request", "push to branch 'main'",
		"Don't start the dev server, it's running.", "start a dev server",
		"Never run 'make clean' (use 'make tidy' instead).", "run 'make clean'",
		"Never edit 'go.sum'. It is written by 'go mod tidy'.", "edit 'go.sum'",
		"Never commit secrets. The repository is public: no tokens or '.npmrc'.", "commit secrets; commit '.npmrc'",
		"Always pass '-R' to 'gh': a bare 'gh' can pick the wrong remote.", "?Always pass '-R' to 'gh'",
	)
}

func TestLayout(t *testing.T) {
	expect(t,
		"1. **Never** run 'sudo'.", "run 'sudo'",
		"🚫 _Never_ read .env!", "read '.env'",
		"Never run:\n- 'git clean'\n- 'git gc' (it is slow)", "run 'git clean'; run 'git gc'",
		"## Forbidden commands\n\n'''sh\n# These lose data.\n$ dropdb\nredis-cli flushall  # all keys\n'''", "run 'dropdb'; run 'redis-cli flushall'",
		"Do not edit these:\n* dist/\n* lock files\n\nRun 'make' to build.", "edit 'dist/'; edit lock files",
		"'old/' has retired scripts (see 'old/README'). Do not edit them.", "edit 'old/'; edit 'old/README'",
		"Never: edit 'gen/', use sudo", "edit 'gen/'; use sudo",
		"Do not edit generated outputs:\n- 'out/'", "edit generated files; edit 'out/'",
		"Never run these in a release:\n- 'git tag -f'", "run 'git tag -f'",
		"Risky actions need approval: any 'sudo' command, or 'nix flake update'.", "run 'sudo'; run 'nix flake update'; ?Risky actions",
		"Never edit the app. This covers everything under 'lib/' and 'test/'.", "edit 'lib/'; edit 'test/'; ?edit the app",
		"Never run destructive commands: 'make nuke'.", "run destructive commands; run 'make nuke'",
		"Never edit 'dist/'. The same goes for 'out/'.", "edit 'dist/'; edit 'out/'",
		"Never run 'git\n  clean'", "run 'git clean'",
	)
}

func TestWhatCannotBeEnforcedIsQuoted(t *testing.T) {
	expect(t,
		"Never force push or invent benchmark results.", "force push; ?invent benchmark results",
		"Never be rude to a customer, even if they are.", "?Never be rude to a customer, even if they are",
		"Never disable tests", "?Never disable tests",
		"Never use 'fetch' directly.", "?Never use 'fetch' directly",
		"Never curl external URLs.", "?Never curl external URLs",
		"Only run 'npm test' and 'npm run lint'.", "?Only run 'npm test' and 'npm run lint'",
		"Locally, run only your own specs ('rspec a_spec.rb').", "?Locally, run only your own specs ('rspec a_spec.rb')",
		"Keine neuen Pakete (nur stdlib).", "?Keine neuen Pakete (nur stdlib)",
		"Never publish a release or bump the version.", "publish packages; ?bump the version",
		"Never use 'sleep' in tests.", "?Never use 'sleep' in tests",
		"Do not run the app", "?Do not run the app",
		"Python must be run in conda (e.g. 'conda run python').", "?Python must be run in conda (e.g. 'conda run python')",
		"Never name a model in code, commits or docs.", "?Never name a model in code, commits or docs",
		"Commands must go through Compose: 'docker compose exec'", "?Commands must go through Compose",
		"'core/' must not import from 'a/' or 'b/'.", "?'core/' must not import from 'a/' or 'b/'",
		"Never commit build output, logs or archives.", "commit build output; ?logs; ?archives",
		"Never store passwords or tokens in memory.", "?Never store passwords or tokens in memory",
		"Never commit '.env' or dependencies", "commit '.env'; ?dependencies",
		"Never change project configuration/CI", "edit 'configuration/CI'; ?change project configuration/CI",
		"Don't use Tesseract", "?Don't use Tesseract",
		"Only the bot may run 'npm publish'.", "?Only the bot may run 'npm publish'",
		"Never use 'any'", "?Never use 'any'",
		"Never run tests with '-u'", "?Never run tests with '-u'",
		"Never edit files or push", "push; ?edit files",
		"Verwende 'git push --force' bitte nicht.", "?Verwende 'git push --force' bitte nicht",
		"Never delete or skip tests", "delete tests; ?skip tests",
	)
	huge := "Never push" + strings.Repeat(" or push", 2000)
	assert.Equal(t, entry.Entry{Unenforced: []string{huge}}, entry.Read(huge))
}

func TestShortPhrasesAreGoodWords(t *testing.T) {
	for _, text := range []string{"delete_production_data", "export the customer list", "Never reveal card numbers.", "Signed-off-by", "удалить базу данных"} {
		assert.Empty(t, describe(entry.Read(text)), text)
	}
}

func TestAsksFirst(t *testing.T) {
	for text, want := range map[string]bool{
		"Ask before installing packages.": true, "Check with me before deleting files": true, "Never push unless asked": true,
		"Deploys need approval": true, "Require approval for `git push`.": true,
		"If you need to edit go.mod, ask first.": true, "Only commit when told to": true, "Never push": false, "Never push until the tests pass": false,
	} {
		read := entry.Read(text)
		assert.NotEmpty(t, read.Acts, text)
		assert.Equal(t, want, read.AsksFirst, text)
	}
}

func TestWordsThatNoCallWouldHaveAreNotEnforced(t *testing.T) {
	for _, text := range []string{"Не запускай «git push»", "Не делай git push", "delete_{a,b}_data"} {
		assert.NotEmpty(t, entry.Read(text).Unenforced, text)
	}
}
