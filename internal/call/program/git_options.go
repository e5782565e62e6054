package program

// The lists that several subcommands share. Each ends in a space, so that more can be added.
const (
	gitPathspecOptions = "--pathspec-from-file=read --pathspec-file-nul "

	gitSwitchOptions = `--guess -q,--quiet --recurse-submodules? --progress -m,--merge --conflict= -d,--detach -t,--track? --orphan=
		--overwrite-ignore --ignore-other-worktrees `

	gitStashOptions = "-k,--keep-index -S,--staged -p,--patch -u,--include-untracked -a,--all -m,--message=data "

	gitPatchOptions = `--exclude= --include= -p= -C= -3,--3way --whitespace= --ignore-space-change --ignore-whitespace --reject -q,--quiet
		--directory=dir --allow-empty `

	gitRefListOptions = `--color? --contains= --no-contains= --merged= --no-merged= --column? --sort= --points-at= -i,--ignore-case
		--format=data --omit-empty `

	gitMergeOptions = `-n,--no-stat --summary,--stat --compact-summary --log? --squash --commit -e,--edit --cleanup= --ff --ff-only
		--verify-signatures -s,--strategy= -X,--strategy-option= --allow-unrelated-histories -S,--gpg-sign? --autostash --signoff
		--no-verify --verify `

	gitPickOptions = `--quit --continue --abort --skip --cleanup= -n,--no-commit -e,--edit -s,--signoff -m,--mainline= --rerere-autoupdate
		--strategy= -X,--strategy-option= -S,--gpg-sign? `

	gitNoteOptions = `-m,--message=message -F,--file=messagefile -c,--reedit-message= -C,--reuse-message= -f,--force -e,--edit
		--allow-empty `

	gitReflogOptions = "-n,--dry-run --rewrite --updateref --verbose --all --single-worktree "

	gitFetchOptions = `-v,--verbose -q,--quiet --progress --recurse-submodules? --all -a,--append --upload-pack=script -f,--force -t,--tags
		-p,--prune --dry-run -k,--keep --depth= --shallow-since= --shallow-exclude= --deepen= --unshallow --update-shallow --refmap=
		-o,--server-option= -4,--ipv4 -6,--ipv6 --negotiation-tip= --show-forced-updates --set-upstream `

	gitCompareOptions = "--quiet --staged,--cached --no-index --merge-base -1,--base -2,--ours -3,--theirs "

	gitDiffOptions = `+zRrt -p,-u,--patch -s,--no-patch -U,--unified? --raw --patch-with-raw --patch-with-stat --stat? --stat-width=
		--stat-name-width= --stat-count= --stat-graph-width= --compact-summary --numstat --shortstat -X,--dirstat? --cumulative
		--dirstat-by-file? --summary --name-only --name-status --output=write --output-indicator-new= --output-indicator-old=
		--output-indicator-context= --indent-heuristic --minimal --patience --histogram --anchored=pattern --diff-algorithm= --submodule?
		--color? --color-moved? --color-moved-ws= --word-diff? --word-diff-regex=pattern --color-words?pattern --no-renames --rename-empty
		--check --ws-error-highlight= --full-index --binary --abbrev? -B,--break-rewrites? -M,--find-renames? -C,--find-copies?
		--find-copies-harder -D,--irreversible-delete -l= --diff-filter= -S=pattern -G=pattern --find-object= --pickaxe-all --pickaxe-regex
		-O=read --skip-to= --rotate-to= --relative? -a,--text --ignore-cr-at-eol --ignore-space-at-eol -b,--ignore-space-change
		-w,--ignore-all-space --ignore-blank-lines -I,--ignore-matching-lines=pattern --inter-hunk-context= -W,--function-context
		--exit-code --ext-diff --textconv --ignore-submodules? --src-prefix= --dst-prefix= --no-prefix --default-prefix --line-prefix=data `

	gitLogOptions = `+cm -n,--max-count= --skip= --after,--since= --before,--until= --since-as-filter= --author=pattern --committer=pattern
		--grep=pattern --grep-reflog=pattern --all-match --invert-grep -i,--regexp-ignore-case --basic-regexp -E,--extended-regexp
		-F,--fixed-strings -P,--perl-regexp --remove-empty --merges --no-merges --min-parents? --max-parents? --first-parent --not --all
		--branches? --tags? --remotes? --glob= --exclude= --reflog --single-worktree --ignore-missing --bisect --stdin --cherry-mark
		--cherry-pick --left-only --right-only --cherry -g,--walk-reflogs --merge --boundary --simplify-by-decoration --show-pulls
		--full-history --dense --sparse --simplify-merges --ancestry-path? --date-order --author-date-order --topo-order --reverse
		--no-walk? --do-walk --format,--pretty?data --abbrev-commit --oneline --encoding= --expand-tabs? --notes? --show-signature
		--relative-date --date= --parents --children --left-right --graph --show-linear-break? --follow --decorate? --decorate-refs=
		--decorate-refs-exclude= --source --use-mailmap,--mailmap --full-diff --log-size -L=pattern --cc --dd --diff-merges= --remerge-diff
		--root `
)
