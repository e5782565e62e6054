package program

import (
	"cmp"
	"slices"
	"strings"
)

// developerTools build, format, check and test a project.
var developerTools = []Program{
	{
		Names: "make gmake", Operands: "plain...", Refine: refineMake,
		Options: `-C,--directory=dir -f,--makefile,--file=execute -E,--eval=code -I,--include-dir=name -j,--jobs? -l,--load-average?
			-B,--always-make -d --debug? -e,--environment-overrides -i,--ignore-errors -k,--keep-going -L,--check-symlink-times
			-O,--output-sync? -o,--assume-old,--old-file=name -W,--assume-new,--new-file,--what-if=name -p,--print-data-base
			-q,--question -r,--no-builtin-rules -R,--no-builtin-variables -s,--quiet,--silent -S,--stop -t,--touch --trace
			-w,--print-directory --warn-undefined-variables -n,--just-print,--recon,--dry-run -h,--help -v,--version`,
	},
	{
		Names: "just", Style: Posix | Exact, Operands: "plain opaque...",
		Options: `-d,--working-directory=dir -f,--justfile=execute -c,--command=command --set==opaque -E,--dotenv-path=read
			--dotenv-filename= --shell= --color= -l,--list -s,--show= --summary --dump --evaluate --variables --fmt --check --unstable
			--yes -q,--quiet -v,--verbose -u,--unsorted -n,--dry-run -h,--help -V,--version --shell-arg=opaque --chooser=script
			--dump-format= --tempdir=name --no-deps --no-dotenv -g,--global-justfile`,
	},
	{
		Names: "task go-task", Style: Exact, Operands: "plain...", Refine: refineTask,
		Options: `-d,--dir=dir -t,--taskfile=execute -l,--list -a,--list-all -j,--json -f,--force -g,--global -p,--parallel
			-C,--concurrency= -o,--output= -s,--silent -v,--verbose -w,--watch -y,--yes --summary --status -n,--dry,--dry-run -h,--help
			-I,--interval= --sort= -x,--exit-code -c,--color -F,--failfast`,
	},
	{
		Names: "gofmt gofumpt", Style: Words | Posix, Operands: "read...", Refine: rewritesWhenFixing,
		Options: "-d -e -l -s -r=pattern -w,--write -extra -lang= -modpath= -cpuprofile=write -h,--help",
	},
	{
		Names: "goimports", Style: Words | Posix, Operands: "read...", Refine: rewritesWhenFixing,
		Options: "-d -e -l -v -w,--write -local= -srcdir=name -format-only -h,--help",
	},
	{
		Names: "golangci-lint", Style: Exact, Operands: "plain...",
		Shared: "-c,--config=read --no-config -E,--enable= -D,--disable= --color= -v,--verbose -h,--help",
		Subcommands: []Program{
			{
				Names: "run", Operands: "read...", Refine: rewritesWhenFixing,
				Options: `--fix --default= --enable-only= --enable-all --disable-all --fast --fast-only --timeout= --build-tags=
					-j,--concurrency= --tests -n,--new --new-from-rev= --new-from-merge-base= --new-from-patch=read --whole-files
					--max-issues-per-linter= --max-same-issues= --issues-exit-code= --out-format= --output.text.path=write
					--output.json.path=write --path-prefix= --show-stats --uniq-by-line --modules-download-mode= --allow-parallel-runners
					--allow-serial-runners`,
			},
			{Names: "fmt", Options: "-d,--diff --stdin", Operands: "read...", Refine: rewritesUnlessChecking},
		},
	},
	{
		Names: "prettier", Style: Exact, Operands: "read...", Refine: rewritesWhenFixing,
		Options: `-w,--write -c,--check -l,--list-different -u,--ignore-unknown --config=read --no-config --ignore-path=read --plugin=
			--parser= --log-level= --loglevel= --stdin-filepath=name --print-width= --tab-width= --use-tabs --semi --single-quote
			--trailing-comma= --prose-wrap= --end-of-line= --cache --cache-location=name --no-error-on-unmatched-pattern -h,--help
			-v,--version --arrow-parens= --quote-props= --config-precedence= --cache-strategy= --range-start= --range-end=
			--file-info=name --find-config-path=name`,
	},
	{
		Names: "eslint", Style: Exact, Operands: "read...", Refine: rewritesWhenFixing,
		Options: `--fix --fix-dry-run --fix-type= -c,--config=execute --no-eslintrc --no-config-lookup --ext= --env= --global= --parser=
			--plugin= --rule=data --ignore-path=read --ignore-pattern= --no-ignore -f,--format= -o,--output-file=write --max-warnings=
			--quiet --color --debug --cache --cache-location=name --stdin --stdin-filename=name --print-config=name
			--report-unused-disable-directives --no-error-on-unmatched-pattern --no-warn-ignored -h,--help -v,--version --parser-options=
			--cache-file=name --cache-strategy= --concurrency= --flag= --no-inline-config`,
	},
	{
		Names: "biome @biomejs/biome", Style: Exact, Operands: "plain...",
		Shared: `--fix,--apply,--apply-unsafe,--write --unsafe --config-path=name --reporter= --max-diagnostics= --diagnostic-level= --only=
			--skip= --staged --changed --since= --stdin-file-path=name --colors= --verbose --error-on-warnings --no-errors-on-unmatched
			-h,--help`,
		Subcommands: []Program{
			{Names: "check", Operands: "read...", Refine: rewritesWhenFixing},
			{Names: "lint", Operands: "read...", Refine: rewritesWhenFixing},
			{Names: "format", Operands: "read...", Refine: rewritesWhenFixing}, {Names: "ci", Operands: "read..."},
		},
	},
	{
		Names: "ruff", Style: Exact, Operands: "plain...",
		Shared: `--config= --isolated --color= -v,--verbose -q,--quiet -s,--silent --diff --preview --target-version= --line-length=
			--extension= --exclude= --extend-exclude= --force-exclude --respect-gitignore -n,--no-cache --cache-dir=name
			--stdin-filename=name --output-format= -h,--help -V,--version`,
		Subcommands: []Program{
			{
				Names: "check", Operands: "read...", Refine: refineRuffCheck,
				Options: `--fix-only,--add-noqa,--add-ignore,--fix --unsafe-fixes --show-fixes -w,--watch --ignore-noqa
					-o,--output-file=write --statistics --show-files --show-settings --select= --ignore= --extend-select=
					--per-file-ignores= --fixable= --unfixable= -e,--exit-zero --exit-non-zero-on-fix --extend-fixable=`,
			},
			{Names: "format", Options: "--check --range= --exit-non-zero-on-format", Operands: "read...", Refine: rewritesUnlessChecking},
		},
	},
	{
		Names: "black", Style: Exact, Operands: "read...", Refine: rewritesUnlessChecking,
		Options: `--check --diff --color -c,--code=data -l,--line-length= -t,--target-version= -S,--skip-string-normalization
			-C,--skip-magic-trailing-comma --preview --fast --safe --include= --exclude= --extend-exclude= --force-exclude= --config=read
			--stdin-filename=name -W,--workers= -q,--quiet -v,--verbose -h,--help --line-ranges= --required-version= --pyi --ipynb
			--unstable`,
	},
	{
		Names: "isort", Operands: "read...", Refine: refineIsort,
		Options: `-c,--check-only,--check --df,--diff --profile= -l,--line-length= -s,--skip= --settings-path=read -q,--quiet -h,--help
			-d,--stdout --show-files --show-config --sg,--skip-glob= --extend-skip= -a,--add-import=data --atomic -v,--verbose`,
	},
	{
		Names: "rustfmt", Operands: "read...", Refine: rewritesUnlessChecking,
		Options: "--check --edition= --config= --config-path=read -q,--quiet",
	},
	{
		Names: "shfmt", Style: Words, Operands: "read...", Refine: rewritesWhenFixing,
		Options: "-w,--write -d,--diff -l,--list -s,--simplify -i,--indent= -ln,--language-dialect= -bn -ci -sr -kp -fn",
	},
	{
		Names: "mypy", Operands: "read...",
		Options: `--strict --ignore-missing-imports --config-file=read --python-version= --exclude= -p,--package= -m,--module=
			-c,--command=data --follow-imports= --check-untyped-defs --cache-dir=name --pretty --show-error-codes -h,--help -V,--version
			--junit-xml=write --python-executable=execute --platform= -O,--output= --disallow-untyped-defs --warn-unused-ignores
			-v,--verbose`,
	},
	{
		Names: "shellcheck", Operands: "read...",
		Options: `-a,--check-sourced -C,--color? -e,--exclude= -i,--include= -f,--format= -o,--enable= -P,--source-path=name -s,--shell=
			-S,--severity= -x,--external-sources --norc --rcfile=read -V,--version`,
	},
	{
		Names: "tsc", Style: Words, Operands: "read...",
		Options: `-p,--project=name -b,--build -w,--watch --noEmit --outDir=writetree --outFile=write --declarationDir=writetree
			--rootDir=name -t,--target= -m,--module= --moduleResolution= --lib= --jsx= --types= -d,--declaration --emitDeclarationOnly
			--sourceMap --strict --skipLibCheck --esModuleInterop --allowJs --incremental --pretty --listFiles --showConfig --init --clean
			--force --verbose --dry,--dry-run -h,--help -v,--version`,
	},
	{
		Names: "pytest py.test", Style: Exact, Operands: "execute...",
		Options: `+s -k=pattern -m=pattern -x,--exitfirst -v,--verbose -q,--quiet -l,--showlocals -r= -p= -c,--config-file=read
			-o,--override-ini= -W,--pythonwarnings= -n,--numprocesses= --maxfail= --tb= --capture= --color= --durations= --timeout=
			--lf,--last-failed --ff,--failed-first --co,--collect-only --pdb --ignore=name --ignore-glob= --deselect= --rootdir=name
			--basetemp=delete --junitxml,--junit-xml=write --log-file=write --log-cli-level= --cov? --cov-report= --cov-fail-under=
			--no-cov --no-header --disable-warnings --import-mode= --doctest-modules --strict-markers -h,--help -V,--version --log-level=
			--verbosity= --show-capture= --confcutdir=name --durations-min= --sw,--stepwise --nf,--new-first --cache-clear --full-trace
			--pyargs --fixtures --markers`,
	},
	{
		Names: "jest", Style: Exact, Operands: "pattern...",
		Options: `-t,--testNamePattern=pattern --testPathPatterns,--testPathPattern=pattern -c,--config=execute --rootDir=name --env=
			-i,--runInBand -w,--maxWorkers= -u,--updateSnapshot -o,--onlyChanged -b,--bail --watch --watchAll --coverage --ci --json
			--silent --verbose --outputFile=write --reporters= --selectProjects= --testTimeout= --forceExit --detectOpenHandles
			--passWithNoTests --cache --listTests --findRelatedTests --runTestsByPath -h,--help -v,--version --testEnvironment=
			--changedSince= --shard= --coverageDirectory=writetree --globalSetup=execute --globalTeardown=execute --clearCache
			-f,--onlyFailures`,
	},
	{
		Names: "vitest", Style: Exact, Operands: "pattern...",
		Shared: `-t,--testNamePattern=pattern -c,--config=execute -r,--root=name --dir=name --project= --environment= --reporter= --pool=
			--outputFile=write -u,--update -w,--watch --run --ui --coverage --silent? --bail= --changed? --testTimeout= --passWithNoTests
			-h,--help -v,--version --mode= --shard= --retry= --exclude= --maxWorkers= --hookTimeout= --globals --typecheck`,
		Subcommands: []Program{
			{Names: "run", Operands: "pattern..."}, {Names: "watch dev", Operands: "pattern..."}, {Names: "bench", Operands: "pattern..."},
			{Names: "list", Operands: "pattern..."}, {Names: "related", Operands: "name..."},
		},
	},
	{
		Names: "playwright @playwright/test", Style: Exact, Operands: "plain opaque...", Shared: "-h,--help -V,--version",
		Subcommands: []Program{
			{
				Names: "test", Operands: "pattern...",
				Options: `-g,--grep=pattern -G,--grep-invert=pattern -c,--config=execute --project= --browser= --reporter= -j,--workers=
					--retries= --repeat-each= --timeout= --max-failures= -x --shard= --trace= --output=writetree -u,--update-snapshots?
					--headed --debug --ui --list --last-failed --quiet --global-timeout= --tsconfig=read --forbid-only --fully-parallel
					--only-changed? --pass-with-no-tests --no-deps`,
			},
			{Names: "install", Options: "--with-deps --force --only-shell --dry-run", Operands: "plain...", Network: true},
			{Names: "codegen", Options: "-o,--output=write --target= -b,--browser= --device=", Operands: "host"},
			{Names: "open", Options: "-b,--browser= --device=", Operands: "host"},
			{
				Names: "screenshot", Operands: "host write",
				Options: "-b,--browser= --device= --full-page --viewport-size= --wait-for-timeout=",
			},
			{Names: "show-report", Options: "--host= --port=", Operands: "name"},
		},
	},
	{
		Names: "vite", Style: Exact, Default: "dev",
		Shared: `-c,--config=execute --base= -m,--mode= -l,--logLevel= -d,--debug? --host? --port= --open? --strictPort --cors --force
			-h,--help -v,--version`,
		Subcommands: []Program{
			{Names: "dev serve", Operands: "name..."}, {Names: "preview", Options: "--outDir=name", Operands: "name..."},
			{
				Names: "build", Operands: "name",
				Options: "--outDir=writetree --target= --ssr? --sourcemap? --minify? --emptyOutDir -w,--watch",
			},
			{Names: "optimize", Operands: "name"},
		},
	},
	{
		Names: "next", Style: Exact, Default: "dev",
		Shared: "-p,--port= -H,--hostname= --turbo,--turbopack --webpack --experimental-https -d,--debug -h,--help -v,--version",
		Subcommands: []Program{
			{Names: "dev", Operands: "name"}, {Names: "start", Operands: "name"},
			{Names: "build", Options: "--no-lint --profile", Operands: "name"},
			{Names: "lint", Options: "--fix -d,--dir=name --file=opaque --max-warnings= --quiet", Operands: "name"},
			{Names: "info"}, {Names: "typegen", Operands: "name"}, {Names: "telemetry", Operands: "plain"},
		},
	},
	{
		Names: "uvicorn", Style: Exact, Operands: "plain",
		Options: `--host= --port= --uds=touch --reload --reload-dir=name --reload-include= --reload-exclude= --workers= --env-file=read
			--app-dir=name --log-level= --log-config=read --access-log --factory --proxy-headers --root-path= --ssl-keyfile=read
			--ssl-certfile=read --loop= --http= --ws= --lifespan= --forwarded-allow-ips= --timeout-keep-alive= --limit-concurrency=`,
	},
	{
		Names: "employee", Style: Exact, Options: "-v,--version", Shared: "-c,--contract=read --state=name --store= --json -h,--help",
		Refine: dropSwitchedOff,
		Subcommands: []Program{
			{Names: "check", Options: employeeRequestOptions}, {Names: "admit", Options: employeeRequestOptions + " --wait="},
			{Names: "approvals", Options: "--follow", Operands: "plain"},
			{Names: "approve", Options: "--by=data", Operands: "plain"}, {Names: "reject", Options: "--by=data --why=data", Operands: "plain"},
			{Names: "init", Options: "--from=read", Operands: "write read...", Refine: refineEmployeeInit},
			{Names: "explain"}, {Names: "prompt", Options: "--task=data"}, {Names: "export", Options: "--format= --skills=writetree --with-secrets"},
			{Names: "diff", Options: "--base= --exclude=name --format= --strict", Operands: "read..."},
			{Names: "staff", Options: "--exclude=name --format= --since=", Operands: "read"}, {Names: "gate", Options: "--allow-empty", Operands: "readtree..."},
			{Names: "docs", Options: "--check --allow-empty --html=writetree", Operands: "read...", Refine: refineEmployeeDocs},
			{Names: "ledger", Options: "--compact --html=write --since= --format="},
			{Names: "log", Options: "--since= --task-id= --rule="}, {Names: "replay", Options: "--run-commands", Operands: "readtree..."},
			{Names: "triage", Options: "--classifier=script --parallel= --timeout=", Operands: "read"},
			{Names: "mcp", Style: Posix, Options: "--name= --task-id=", Operands: "command"},
			{
				Names: "budget",
				Subcommands: []Program{
					{Names: "reserve", Options: "--task-id= --usage=data", Operands: "plain..."}, {Names: "settle", Options: "--usage=data", Operands: "plain..."},
					{Names: "record", Options: "--id= --task-id= --usage=data", Operands: "plain"},
					{Names: "release", Operands: "plain"}, {Names: "reset", Options: "--pool="},
				},
			},
			{
				Names: "hook", Shared: "--timeout= --project=name --project-contract=read --only-in=name", Operands: "plain",
				Subcommands: []Program{{Names: "install", Operands: "plain"}, {Names: "uninstall", Operands: "plain"}, {Names: "status", Operands: "plain"}},
			},
			{Names: "model", Subcommands: []Program{{Names: "fetch", Options: "--to=writetree"}, {Names: "test", Operands: "readtree..."}}},
			{Names: "completion", Operands: "plain"}, {Names: "help", Operands: "plain..."},
		},
	},
	{
		Names: "employee-lint", Style: Exact, Operands: "read...",
		Options: "--completion= --exclude=name -f,--format= -q,--quiet --schema --strict -h,--help",
	},
}

const employeeRequestOptions = "--task=data --action=data --tool=data --input=data --context=data --cwd=name --cost= --confidence= --task-id= --stream"

func refineMake(c *Invocation) {
	// The number after -j may be a word of its own, and is then no target.
	if at := optionIndex(c, "--jobs"); at > 0 {
		c.Operands = slices.DeleteFunc(c.Operands, func(arg Argument) bool {
			return arg.Index == at+1 && strings.Trim(arg.Value, "0123456789") == ""
		})
	}
	variablesMayBeCode(c)
	if c.Has("--file") && isInput(c.Value("--file")) {
		c.Stdin = Code
	}
}

func refineTask(c *Invocation) {
	variablesMayBeCode(c)
	dropSwitchedOff(c)
	for i := c.Separator; i >= 0 && i < len(c.Operands); i++ {
		c.Operands[i].Role = Opaque
	}
}

// refineRuffCheck reads --diff, which shows the fixes and makes none.
func refineRuffCheck(c *Invocation) {
	if !c.Has("--diff") {
		rewritesWhenFixing(c)
	}
}

func refineIsort(c *Invocation) {
	if !c.Has("--stdout", "--show-files", "--show-config") {
		rewritesUnlessChecking(c)
	}
}

// variablesMayBeCode is for a task runner, whose recipes may do anything with a NAME=VALUE.
func variablesMayBeCode(c *Invocation) {
	for i, operand := range c.Operands {
		if strings.Contains(operand.Value, "=") {
			c.Operands[i].Role = Opaque
		}
	}
}

func refineEmployeeInit(c *Invocation) {
	if c.Has("--from") {
		c.recast(Write, Read)
	}
	if len(c.Operands) == 0 || c.Has("--from") {
		c.imply(Write, cmp.Or(c.Value("--contract"), "employee.md"))
	}
}

// refineEmployeeDocs notes the pages that are brought up to date.
func refineEmployeeDocs(c *Invocation) {
	if !c.Has("--check", "--html") {
		rewriteOperands(c)
	}
}
