package program

import "slices"

// gitTools are git, and the clients of its forges.
var gitTools = []Program{
	{
		Names: "git", Shared: "-h,--help", Subcommands: gitCommands, Refine: refineGit,
		Options: `-C=dir -c= --config-env= --exec-path? --git-dir=name --work-tree=name --namespace= --attr-source= --bare -p,--paginate
			-P,--no-pager --no-replace-objects --no-lazy-fetch --no-optional-locks --no-advice --literal-pathspecs --glob-pathspecs
			--noglob-pathspecs --icase-pathspecs --html-path --man-path --info-path --list-cmds? -v,--version`,
	},
	gh, glab,
}

var gitCommands = slices.Concat(gitWorkTreeCommands, gitHistoryCommands, gitRemoteCommands, gitLookingCommands, gitUpkeepCommands)
