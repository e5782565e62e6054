package program

// gitUpkeepCommands are for settings, upkeep and plumbing.
var gitUpkeepCommands = []Program{
	{
		Names: "config", Operands: "plain...", Refine: refineGitConfig,
		Options: `--global --system --local --worktree -f,--file=read --blob= --get --get-all --get-regexp --get-urlmatch --replace-all
			--add --unset --unset-all --rename-section --remove-section -l,--list --fixed-value -e,--edit --get-color --get-colorbool
			-t,--type= --bool --int --bool-or-int --bool-or-str --path --expiry-date -z,--null --name-only --includes --show-origin
			--show-scope --default=data --all --regexp --value= --append --comment=data --show-names --url=data`,
	},
	{Names: "gc", Options: "-q,--quiet --prune? --cruft --aggressive --auto --detach --force --keep-largest-pack"},
	{Names: "prune", Options: "-n,--dry-run -v,--verbose --progress --expire=", Operands: "plain..."},
	{Names: "repack", Options: "+aAdfFlnqbk --window= --depth= --threads= --cruft --max-pack-size="},
	{Names: "pack-refs", Options: "--all --prune --auto"},
	{
		Names: "fsck", Operands: "plain...",
		Options: "--unreachable --dangling --lost-found --full --strict --reflogs --progress -v,--verbose",
	},
	{Names: "maintenance", Options: "--auto --quiet --task= --schedule=", Operands: "plain...", Subcommands: []Program{}},
	{Names: "rerere", Operands: "plain...", Subcommands: []Program{}},
	{Names: "credential", Operands: "plain", Subcommands: []Program{}},
	{Names: "hash-object", Options: "-w -t= --stdin --stdin-paths --no-filters --literally --path=name", Operands: "read..."},
	{
		Names: "update-index", Operands: "stage...", Refine: refineGitUpdateIndex,
		Options: `+qz --add --remove --force-remove --replace --refresh --really-refresh --assume-unchanged --no-assume-unchanged
			--skip-worktree --no-skip-worktree --chmod= --cacheinfo= --index-info --stdin --ignore-missing --ignore-submodules -g,--again
			--verbose`,
	},
	{Names: "read-tree", Options: "+miuv --reset --prefix= --empty --index-output=write -n,--dry-run", Operands: "plain..."},
	{Names: "write-tree", Options: "--missing-ok --prefix="},
	{Names: "commit-tree", Options: "-p= -m=message -F=messagefile -S,--gpg-sign?", Operands: "plain", Stdin: Message},
	{
		Names: "checkout-index", Operands: "write...",
		Options: "-z -a,--all -f,--force -u,--index -q,--quiet -n,--no-create --prefix=writetree --stdin",
	},
	{
		Names: "merge-file", Operands: "write read...", Refine: refineGitMergeFile,
		Options: "-p,--stdout -L=data -q,--quiet --ours --theirs --union --diff3",
	},
}
