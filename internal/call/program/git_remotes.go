package program

// gitRemoteCommands are about other repositories.
var gitRemoteCommands = []Program{
	{
		Names: "push", Operands: "plain...", Network: true, Refine: refineGitPush,
		Options: `-v,--verbose -q,--quiet --repo= --branches,--all --mirror -d,--delete --tags -n,--dry-run --porcelain -f,--force
			--force-with-lease? --force-if-includes --recurse-submodules= --thin --exec,--receive-pack=script -u,--set-upstream --progress
			--prune --no-verify --verify --follow-tags --signed? --atomic -o,--push-option=data -4,--ipv4 -6,--ipv6`,
	},
	{
		Names: "pull", Operands: "plain...", Network: true, Refine: refineGitFetch,
		Options: gitFetchOptions + gitMergeOptions + "-r,--rebase? -j,--jobs?",
	},
	{
		Names: "fetch", Operands: "plain...", Network: true, Refine: refineGitFetch,
		Options: gitFetchOptions + `-n,--no-tags -j,--jobs= --atomic -m,--multiple --prefetch -P,--prune-tags --write-fetch-head
			-u,--update-head-ok --refetch --negotiate-only --filter= --auto-gc,--auto-maintenance --write-commit-graph --stdin --porcelain`,
	},
	{
		Names: "clone", Operands: "plain writetree", Network: true, Refine: refineGitClone,
		Options: `-v,--verbose -q,--quiet --progress --reject-shallow -n,--no-checkout --bare --mirror -l,--local --no-hardlinks -s,--shared
			--recursive,--recurse-submodules? -j,--jobs= --template=name --reference=name --reference-if-able=name --dissociate -o,--origin=
			-b,--branch= --revision= -u,--upload-pack=script --depth= --shallow-since= --shallow-exclude= --single-branch --tags
			--shallow-submodules --separate-git-dir=writetree -c,--config= --server-option= -4,--ipv4 -6,--ipv6 --filter= --ref-format=
			--also-filter-submodules --remote-submodules --sparse --bundle-uri=`,
	},
	{
		Names: "ls-remote", Operands: "plain...", Network: true, Refine: refineGitFetch,
		Options: `-q,--quiet --upload-pack=script -t,--tags -h,-b,--heads,--branches --refs --get-url --sort= --exit-code --symref
			-o,--server-option=`,
	},
	{
		Names: "remote", Shared: "-v,--verbose",
		Subcommands: []Program{
			{
				Names: "add", Operands: "plain...", Refine: refineGitRemoteURL,
				Options: "-f,--fetch --tags -t,--track= -m,--master= --mirror?",
			},
			{Names: "set-url", Options: "--push --add --delete", Operands: "plain...", Refine: refineGitRemoteURL},
			{Names: "remove rm", Operands: "plain"},
			{Names: "rename", Options: "--progress", Operands: "plain..."},
			{Names: "get-url", Options: "--push --all", Operands: "plain"},
			{Names: "set-head", Options: "-a,--auto -d,--delete", Operands: "plain..."},
			{Names: "set-branches", Options: "--add", Operands: "plain..."},
			{Names: "show", Options: "-n", Operands: "plain...", Network: true, Refine: refineGitFetch},
			{Names: "prune", Options: "-n,--dry-run", Operands: "plain...", Network: true},
			{Names: "update", Options: "-p,--prune", Operands: "plain...", Network: true},
		},
	},
	{
		Names: "submodule", Shared: "-q,--quiet --cached --recursive",
		Subcommands: []Program{
			{
				Names: "add", Operands: "plain writetree", Network: true, Refine: refineGitClone,
				Options: "-b,--branch= -f,--force --name= --reference=name --depth= --progress --dissociate",
			},
			{
				Names: "update", Operands: "name...", Network: true,
				Options: `--init --remote -N,--no-fetch -f,--force --checkout --merge --rebase --reference=name --depth= -j,--jobs=
					--filter= --single-branch --recommend-shallow --progress`,
			},
			{Names: "foreach", Style: Posix, Operands: "command", Refine: refineGitForeach},
			{Names: "status", Operands: "name..."}, {Names: "init", Operands: "name..."}, {Names: "sync", Operands: "name..."},
			{Names: "deinit", Options: "-f,--force --all", Operands: "delete..."},
			{Names: "summary", Options: "--files -n,--summary-limit=", Operands: "plain..."},
			{Names: "set-url", Operands: "plain...", Refine: refineGitRemoteURL},
			{Names: "set-branch", Options: "-b,--branch= -d,--default", Operands: "name"},
			{Names: "absorbgitdirs", Operands: "name..."},
		},
	},
	{
		Names: "subtree",
		Shared: `-q,--quiet -d,--debug -P,--prefix=name --squash -m,--message=message --annotate=data -b,--branch= --ignore-joins --onto=
			--rejoin`,
		Subcommands: []Program{
			{Names: "add", Operands: "plain...", Network: true, Refine: refineGitSubtree},
			{Names: "pull", Operands: "plain...", Network: true, Refine: refineGitSubtree},
			{Names: "merge", Operands: "plain...", Refine: refineGitSubtree},
			{Names: "push", Operands: "plain...", Network: true, Refine: refineGitPush},
			{Names: "split", Operands: "plain..."},
		},
	},
	{
		Names: "archive", Operands: "plain readtree...", Refine: refineGitArchive,
		Options: `--format= --prefix= --add-file=read --add-virtual-file=data -o,--output=write --worktree-attributes -v,--verbose -l,--list
			--mtime= --remote= --exec=script`,
	},
	{
		Names: "format-patch", Style: Exact, Operands: "plain...",
		Options: gitDiffOptions + `-n,--numbered -N,--no-numbered --signoff --stdout --cover-letter --numbered-files --suffix=
			--start-number= -v,--reroll-count= --filename-max-length= --rfc? --cover-from-description= --subject-prefix=data
			-o,--output-directory=writetree -k,--keep-subject --zero-commit --ignore-if-in-upstream --add-header=data --to=data --cc=data
			--from?data --in-reply-to= --attach? --inline? --thread? --signature=data --base= --signature-file=read -q --progress
			--interdiff= --range-diff= --root`,
	},
	{
		Names: "bundle", Shared: "-q,--quiet --progress",
		Subcommands: []Program{
			{
				Names: "create", Operands: "write plain...",
				Options: "--all --branches? --tags? --remotes? --since= --version,--bundle-version=",
			},
			{Names: "verify", Operands: "read"}, {Names: "list-heads", Operands: "read plain..."},
			{Names: "unbundle", Operands: "read plain..."},
		},
	},
	{
		Names: "send-email", Operands: "read...", Network: true,
		Options: "--to=data --cc=data --from=data --subject=message --smtp-server=host --dry-run",
	},
	{
		Names: "lfs", Style: Exact, Operands: "plain...", Shared: "--all -I,--include= -X,--exclude= --dry-run",
		Subcommands: []Program{
			{Names: "push", Operands: "plain...", Network: true, Refine: refineGitFetch},
			{Names: "pull", Operands: "plain...", Network: true, Refine: refineGitFetch},
			{Names: "fetch", Operands: "plain...", Network: true, Refine: refineGitFetch},
		},
	},
}
