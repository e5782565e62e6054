package program

// gitLookingCommands show what a repository has.
var gitLookingCommands = []Program{
	{
		Names: "log whatchanged", Style: Exact, Operands: "name...", Refine: refineGitLog,
		Options: gitDiffOptions + gitLogOptions + "-q,--quiet",
	},
	{Names: "show", Style: Exact, Options: gitDiffOptions + gitLogOptions + "-q,--quiet", Operands: "read...", Refine: refineGitDiff},
	{Names: "diff", Style: Exact, Options: gitDiffOptions + gitCompareOptions, Operands: "read...", Refine: refineGitDiff},
	{Names: "diff-index", Style: Exact, Options: gitDiffOptions + gitCompareOptions + "-m", Operands: "name...", Refine: refineGitLog},
	{Names: "diff-files", Style: Exact, Options: gitDiffOptions + gitCompareOptions + "-q", Operands: "name...", Refine: refineGitLog},
	{
		Names: "diff-tree", Style: Exact, Operands: "name...", Refine: refineGitLog,
		Options: gitDiffOptions + gitLogOptions + "--no-commit-id",
	},
	{
		Names: "range-diff", Style: Exact, Operands: "plain...",
		Options: gitDiffOptions + "--creation-factor= --left-only --right-only --dual-color",
	},
	{
		Names: "difftool", Style: Exact, Operands: "read...", Refine: refineGitDiff,
		Options: "-d,--dir-diff -y,--no-prompt --prompt -t,--tool= -x,--extcmd=script -g,--gui --staged,--cached",
	},
	{Names: "mergetool", Options: "-y,--no-prompt --prompt -t,--tool= -g,--gui", Operands: "write..."},
	{
		Names: "rev-list", Style: Exact, Operands: "plain...",
		Options: gitLogOptions + "--count --objects --quiet --abbrev? --header --disk-usage?",
	},
	{
		Names: "shortlog", Style: Exact, Operands: "plain...",
		Options: `-n,--numbered -s,--summary -e,--email -c,--committer -w? --group= --format=data --all --no-merges --after,--since=
			--before,--until= --author=pattern --grep=pattern`,
	},
	{
		Names: "blame annotate", Operands: "plain... read", Refine: refineGitBlame,
		Options: `+bctlsw --incremental --root --show-stats --progress --score-debug -f,--show-name -n,--show-number -p,--porcelain
			--line-porcelain -e,--show-email --ignore-rev= --ignore-revs-file=read --color-lines --color-by-age --minimal -S=read
			--contents=read -C? -M? -L=pattern --abbrev? --date= --since= --reverse --first-parent --encoding=`,
	},
	{
		Names: "grep", Operands: "pattern readtree...", Instead: "-e -f", Refine: refineGitGrep,
		Options: `+IhH --cached --no-index --untracked --exclude-standard --recurse-submodules -v,--invert-match -i,--ignore-case
			-w,--word-regexp -a,--text --textconv -r,--recursive --max-depth= -E,--extended-regexp -G,--basic-regexp -F,--fixed-strings
			-P,--perl-regexp -n,--line-number --column --full-name -l,--name-only,--files-with-matches -L,--files-without-match -z,--null
			-o,--only-matching -c,--count --color? --break --heading -C,--context= -B,--before-context= -A,--after-context= --threads=
			-p,--show-function -W,--function-context -f=read -e=pattern --and --or --not -q,--quiet --all-match
			-O,--open-files-in-pager?script -m,--max-count=`,
	},
	{
		Names: "ls-files", Operands: "list...", Output: Names, Refine: refineGitLsFiles,
		Options: `+ztvf -c,--cached -d,--deleted -m,--modified -o,--others -i,--ignored -s,--stage -k,--killed --directory --eol
			--empty-directory -u,--unmerged --resolve-undo -x,--exclude= -X,--exclude-from=read --exclude-per-directory= --exclude-standard
			--full-name --recurse-submodules --error-unmatch --with-tree= --abbrev? --debug --deduplicate --sparse --format=data`,
	},
	{
		Names: "ls-tree", Operands: "plain list...", Output: Names, Refine: refineGitLsFiles,
		Options: "+drtz -l,--long --name-status,--name-only --object-only --full-name --full-tree --abbrev? --format=data",
	},
	{
		Names: "cat-file", Operands: "plain...", Refine: refineGitCatFile,
		Options: `+eptszZ --batch? --batch-check? --batch-command? --batch-all-objects --buffer --textconv --filters --path=name
			--follow-symlinks`,
	},
	{
		Names: "rev-parse", Style: Exact, Operands: "plain...", Refine: refineGitRevParse,
		Options: `--show-toplevel --abbrev-ref? --short? --verify -q,--quiet --git-dir --git-common-dir --absolute-git-dir --git-path=
			--show-prefix --show-cdup --is-inside-work-tree --is-inside-git-dir --is-bare-repository --is-shallow-repository --symbolic
			--symbolic-full-name --show-superproject-working-tree --show-object-format? --path-format? --all --branches? --tags? --remotes?
			--default= --sq --not --revs-only --no-revs --end-of-options`,
	},
	{Names: "check-ignore", Options: "-z -q,--quiet -v,--verbose --stdin -n,--non-matching --no-index", Operands: "name..."},
	{Names: "check-attr", Options: "-z -a,--all --cached --stdin --source=", Operands: "name..."},
	{Names: "check-ref-format", Options: "--branch --normalize --allow-onelevel --refspec-pattern", Operands: "plain..."},
	{Names: "merge-base", Options: "-a,--all --octopus --independent --is-ancestor --fork-point", Operands: "plain..."},
	{Names: "merge-tree", Options: "-z --write-tree --trivial-merge --messages --name-only --merge-base= --quiet", Operands: "plain..."},
	{
		Names: "describe", Operands: "plain...",
		Options: `--contains --debug --all --tags --long --first-parent --abbrev? --exact-match --candidates= --match= --exclude= --always
			--dirty? --broken?`,
	},
	{Names: "name-rev", Options: "--name-only --tags --refs= --exclude= --all --annotate-stdin --undefined --always", Operands: "plain..."},
	{Names: "for-each-ref", Options: gitRefListOptions + "--count= --exclude= -s,--shell -p,--perl --python --tcl", Operands: "plain..."},
	{
		Names: "show-ref", Operands: "plain...",
		Options: "--head --heads,--branches --tags --verify --exists -d,--dereference -s,--hash? --abbrev? -q,--quiet",
	},
	{Names: "show-branch", Options: "-a,--all -r,--remotes --current --more? --list --merge-base --topo-order", Operands: "plain..."},
	{Names: "cherry", Options: "-v,--verbose --abbrev?", Operands: "plain..."},
	{Names: "commit-graph", Options: "--reachable --changed-paths --split? --append --progress", Operands: "plain"},
	{Names: "count-objects", Options: "-v,--verbose -H,--human-readable"},
	{Names: "verify-commit", Options: "-v,--verbose --raw", Operands: "plain..."},
	{Names: "verify-tag", Options: "-v,--verbose --raw --format=data", Operands: "plain..."},
	{Names: "var", Options: "-l", Operands: "plain"},
	{Names: "help", Options: "-a,--all -g,--guides -c,--config -m,--man -w,--web -i,--info", Operands: "plain..."},
	{Names: "version", Options: "--build-options"},
}
