package program

// gitWorkTreeCommands are about the index and the work tree.
var gitWorkTreeCommands = []Program{
	{
		Names: "add stage", Operands: "stage...", Refine: refineGitAdd,
		Options: gitPathspecOptions + `-n,--dry-run -v,--verbose -i,--interactive -p,--patch -e,--edit -f,--force -u,--update --renormalize
			-N,--intent-to-add -A,--no-ignore-removal,--all --ignore-removal --refresh --ignore-errors --ignore-missing --sparse --chmod=`,
	},
	{
		Names: "commit", Operands: "stage...", Refine: refineGitCommit,
		Options: gitPathspecOptions + `-q,--quiet -v,--verbose -F,--file=messagefile --author=data --date= -m,--message=message
			-c,--reedit-message= -C,--reuse-message= --fixup= --squash= --reset-author --trailer=message -s,--signoff
			-t,--template=messagefile -e,--edit --cleanup= --status -S,--gpg-sign? -a,--all -i,--include --interactive -p,--patch -o,--only
			-n,--no-verify --verify --dry-run --short --branch --ahead-behind --porcelain --long -z,--null --amend --no-post-rewrite
			-u,--untracked-files? --allow-empty --allow-empty-message`,
	},
	{
		Names: "status", Operands: "name...",
		Options: `-v,--verbose -s,--short -b,--branch --show-stash --ahead-behind --porcelain? --long -z,--null -u,--untracked-files?
			--ignored? --ignore-submodules? --column? --renames -M,--find-renames?`,
	},
	{
		Names: "checkout", Operands: "plain...", Refine: refineGitCheckout,
		Options: gitPathspecOptions + gitSwitchOptions + `-b= -B= -l -f,--force --overlay -2,--ours -3,--theirs -p,--patch
			--ignore-skip-worktree-bits`,
	},
	{Names: "switch", Options: gitSwitchOptions + "-c,--create= -C,--force-create= -f,--discard-changes,--force", Operands: "plain..."},
	{
		Names: "restore", Operands: "revert...", Refine: refineGitRestore,
		Options: gitPathspecOptions + `-s,--source= -S,--staged -W,--worktree --ignore-unmerged --overlay -q,--quiet --recurse-submodules?
			--progress -m,--merge --conflict= -2,--ours -3,--theirs -p,--patch --ignore-skip-worktree-bits`,
	},
	{
		Names: "reset", Operands: "plain...",
		Options: gitPathspecOptions + `-q,--quiet --refresh --mixed --soft --hard --merge --keep --recurse-submodules? -p,--patch
			-N,--intent-to-add`,
	},
	{
		Names: "clean", Operands: "delete...", Refine: refineGitClean,
		Options: "+dxX -q,--quiet -n,--dry-run -f,--force -i,--interactive -e,--exclude=",
	},
	{
		Names: "rm", Operands: "delete...", Refine: refineGitRm,
		Options: gitPathspecOptions + "-r -n,--dry-run -q,--quiet --cached -f,--force --ignore-unmatch --sparse",
	},
	{Names: "mv", Options: "-k -v,--verbose -n,--dry-run -f,--force --sparse", Operands: "plain...", Refine: refineGitMv},
	{
		Names: "stash", Default: "push", Shared: "-q,--quiet", Refine: refineGitStash,
		Subcommands: []Program{
			{Names: "push", Options: gitPathspecOptions + gitStashOptions, Operands: "revert..."},
			{Names: "save", Options: gitStashOptions, Operands: "data..."},
			{Names: "list", Style: Exact, Options: gitDiffOptions + gitLogOptions, Operands: "plain..."},
			{Names: "show", Style: Exact, Options: gitDiffOptions + "--include-untracked --only-untracked", Operands: "plain..."},
			{Names: "pop", Options: "--index", Operands: "plain..."},
			{Names: "apply", Options: "--index", Operands: "plain..."},
			{Names: "drop", Operands: "plain..."},
			{Names: "clear"},
			{Names: "branch", Operands: "plain..."},
			{Names: "create", Operands: "data..."},
			{Names: "store", Options: "-m,--message=data", Operands: "plain..."},
		},
	},
	{
		Names: "apply", Operands: "patchfile...", Refine: refineGitApply,
		Options: gitPatchOptions + `-z --no-add --stat --numstat --summary --check --index -N,--intent-to-add --cached --unsafe-paths
			--apply --build-fake-ancestor=write -R,--reverse --unidiff-zero --allow-overlap -v,--verbose --inaccurate-eof --recount --ours
			--theirs --union`,
	},
	{
		Names: "am", Operands: "patchfile...", Refine: refineGitApply,
		Options: gitPatchOptions + `-i,--interactive -s,--signoff -u,--utf8 -k,--keep --keep-non-patch -m,--message-id --keep-cr
			-c,--scissors --quoted-cr= --patch-format= --resolvemsg=data -r,--resolved,--continue --skip --abort --quit --retry
			--show-current-patch? --committer-date-is-author-date --ignore-date --rerere-autoupdate -S,--gpg-sign? --empty= -n,--no-verify`,
	},
	{
		Names: "worktree",
		Subcommands: []Program{
			{
				Names: "add", Operands: "writetree plain",
				Options: `-f,--force -b= -B= --orphan -d,--detach --checkout --lock --reason=data -q,--quiet --track --guess-remote
					--relative-paths`,
			},
			{Names: "list", Options: "-z --porcelain -v,--verbose --expire="},
			{Names: "remove", Options: "-f,--force", Operands: "delete"},
			{Names: "move", Options: "-f,--force", Operands: "plain...", Refine: refineGitMv},
			{Names: "prune", Options: "-n,--dry-run -v,--verbose --expire="},
			{Names: "lock", Options: "--reason=data", Operands: "name"},
			{Names: "unlock", Operands: "name"},
			{Names: "repair", Operands: "name..."},
		},
	},
	{
		Names: "sparse-checkout", Options: "--cone --sparse-index --stdin --skip-checks", Operands: "plain...",
		Subcommands: []Program{},
	},
	{
		Names: "init", Operands: "name",
		Options: `--template=name --bare --shared? -q,--quiet --separate-git-dir=writetree -b,--initial-branch= --object-format=
			--ref-format=`,
	},
}
