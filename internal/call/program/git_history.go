package program

// gitHistoryCommands are about branches and history.
var gitHistoryCommands = []Program{
	{
		// Git has no --force-copy: that name keeps this -C apart from the -C of git itself.
		Names: "branch", Operands: "plain...", Refine: refineGitBranch,
		Options: gitRefListOptions + `+DM -C,--force-copy -v,--verbose -q,--quiet -t,--track? -u,--set-upstream-to= --unset-upstream
			-r,--remotes --abbrev? -a,--all -d,--delete -m,--move -c,--copy -l,--list --show-current --create-reflog --edit-description
			-f,--force --recurse-submodules`,
	},
	{
		Names: "tag", Operands: "plain...", Refine: messageFromInput,
		Options: gitRefListOptions + `-l,--list -n? -d,--delete -v,--verify -a,--annotate -m,--message=message -F,--file=messagefile
			--trailer=message -e,--edit -s,--sign --cleanup= -u,--local-user= -f,--force --create-reflog`,
	},
	{
		Names: "merge", Operands: "plain...", Refine: messageFromInput,
		Options: gitMergeOptions + `-m,--message=message -F,--file=messagefile --into-name= --abort --quit --continue --overwrite-ignore
			--rerere-autoupdate -v,--verbose -q,--quiet --progress`,
	},
	{
		Names: "rebase", Operands: "plain...",
		Options: `--onto= --keep-base --no-verify --verify -q,--quiet -v,--verbose -n,--no-stat --stat --signoff
			--committer-date-is-author-date --ignore-date,--reset-author-date -C= --ignore-whitespace --whitespace=
			-f,--no-ff,--force-rebase --continue --skip --abort --quit --edit-todo --show-current-patch --apply -m,--merge -i,--interactive
			--rerere-autoupdate --empty= --keep-empty --autosquash --update-refs -S,--gpg-sign? --autostash -x,--exec=script
			-r,--rebase-merges? --fork-point -s,--strategy= -X,--strategy-option= --root --reschedule-failed-exec --reapply-cherry-picks
			--allow-empty-message`,
	},
	{
		Names: "cherry-pick", Operands: "plain...",
		Options: gitPickOptions + "-x --ff --allow-empty --allow-empty-message --keep-redundant-commits --empty=",
	},
	{Names: "revert", Options: gitPickOptions + "--reference", Operands: "plain..."},
	{
		Names: "bisect", Operands: "plain...", Options: "--no-checkout --first-parent --term-good= --term-bad= --term-old= --term-new=",
		Subcommands: []Program{{Names: "run", Style: Posix, Operands: "command"}, {Names: "replay", Operands: "read"}},
	},
	{
		Names: "notes", Default: "list", Shared: "--ref=",
		Subcommands: []Program{
			{Names: "add", Options: gitNoteOptions, Operands: "plain", Refine: messageFromInput},
			{Names: "append", Options: gitNoteOptions, Operands: "plain", Refine: messageFromInput},
			{Names: "list", Operands: "plain"}, {Names: "show", Operands: "plain"}, {Names: "edit", Operands: "plain"},
			{Names: "copy", Options: "-f,--force --stdin", Operands: "plain..."},
			{Names: "merge", Options: "-s,--strategy= --commit --abort -q,--quiet -v,--verbose", Operands: "plain"},
			{Names: "remove", Options: "--ignore-missing --stdin", Operands: "plain..."},
			{Names: "prune", Options: "-n,--dry-run -v,--verbose"}, {Names: "get-ref"},
		},
	},
	{
		Names: "reflog", Default: "show",
		Subcommands: []Program{
			{Names: "show", Style: Exact, Options: gitDiffOptions + gitLogOptions, Operands: "plain..."},
			{Names: "expire", Options: gitReflogOptions + "--expire= --expire-unreachable= --stale-fix", Operands: "plain..."},
			{Names: "delete", Options: gitReflogOptions, Operands: "plain..."},
			{Names: "drop", Options: gitReflogOptions, Operands: "plain..."},
			{Names: "list"}, {Names: "exists", Operands: "plain"},
		},
	},
	{
		Names: "filter-branch", Style: Exact, Operands: "plain...",
		Options: `--setup=script --env-filter=script --tree-filter=script --index-filter=script --parent-filter=script --msg-filter=script
			--commit-filter=script --tag-name-filter=script --subdirectory-filter= --prune-empty --original= -d=writetree -f,--force
			--state-branch= --all`,
	},
	{
		Names: "filter-repo", Operands: "plain...",
		Options: `--analyze --path-match,--path= --path-glob= --path-regex= --path-rename= --paths-from-file=read --invert-paths
			--use-base-name --subdirectory-filter= --to-subdirectory-filter= --replace-text=read --replace-message=read --mailmap=read
			--tag-rename= --strip-blobs-bigger-than= --filename-callback=code --message-callback=code --name-callback=code
			--email-callback=code --refname-callback=code --blob-callback=code --commit-callback=code --tag-callback=code --refs= --partial
			--source=name --target=name --sensitive-data-removal -f,--force --dry-run --quiet`,
	},
	{Names: "replace", Options: "-f,--force -d,--delete -e,--edit -g,--graft -l,--list --raw --format=", Operands: "plain..."},
	{Names: "update-ref", Options: "-z -d,--delete -m=data --no-deref --stdin --create-reflog", Operands: "plain..."},
	{
		Names: "symbolic-ref", Operands: "plain...", Refine: refineGitSymbolicRef,
		Options: "-q,--quiet -d,--delete --short --recurse -m=data",
	},
}
