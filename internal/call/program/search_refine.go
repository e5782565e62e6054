package program

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/call/unknown"
)

func refineGrep(c *Invocation) {
	if directories := c.Value("--directories"); strings.HasPrefix(directories, "rec") {
		c.addOption("--recursive")
	}
	if c.Has("--recursive") {
		if len(c.Operands) == 0 || c.Operands[len(c.Operands)-1].Role == Pattern {
			c.imply(ReadTree, ".")
		}
		c.recast(Read, ReadTree)
		filterGrep(c)
	}
	setSearchOutput(c)
}

// filterGrep follows GNU's rule: the last glob that matches a file decides, and
// a file that none matches is searched unless the first is an --include.
func filterGrep(c *Invocation) {
	first := ""
	for _, option := range c.Options {
		switch option.Option {
		case "--include":
			includeGlob(c, option.Value)
			c.Filter.Exclude = nil
		case "--exclude":
			excludeGlob(c, option.Value)
		case "--exclude-from":
		default:
			continue
		}
		if first == "" {
			first = option.Option
		}
	}
	if first != "--include" {
		c.Filter.Include = nil
	}
	excludeDirs(c, c.Values("--exclude-dir"))
}

func includeGlob(c *Invocation, glob string) {
	c.Filter.Include = append(c.Filter.Include, strings.ReplaceAll(glob, unknown.Mark, "*"))
}

// excludeDirs ends each glob in a slash, which keeps it to directories as in .gitignore: --exclude-dir=.env leaves a file of that name in.
func excludeDirs(c *Invocation, globs []string) {
	for _, glob := range globs {
		excludeGlob(c, pathBelow(glob, ""))
	}
}

func excludeGlob(c *Invocation, glob string) {
	if glob != "" && !unknown.In(glob) {
		c.Filter.Exclude = append(c.Filter.Exclude, glob)
	}
}

func setSearchOutput(c *Invocation) {
	changesLines := c.Has("--count", "--count-matches", "--only-matching", "--line-number", "--byte-offset", "--with-filename",
		"--replace", "--json", "--column", "--vimgrep", "--output", "-o")
	switch {
	case c.Has("--files-with-matches", "--files-without-match", "--files-without-matches"):
		c.Output = Names
	case !changesLines && !c.Has("--recursive"):
		passesLines(c)
	}
}

// searchesHereByDefault is for rg and its like, which may be told to list the files that they would search.
func searchesHereByDefault(c *Invocation, onlyLists bool) {
	setSearchOutput(c)
	role := ReadTree
	if onlyLists {
		role = List
		c.Output = Names
		c.recast(ReadTree, List)
	}
	if !slices.ContainsFunc(c.Operands, func(operand Argument) bool { return operand.Role == role }) {
		c.imply(role, ".")
	}
}

func refineRg(c *Invocation) {
	if c.Has("--type-list", "--pcre2-version", "--generate") {
		return
	}
	searchesHereByDefault(c, c.Has("--files"))
	unrestricted := len(c.Values("--unrestricted"))
	c.Filter.SkipsHidden = unrestricted < 2 && !c.Has("--hidden")
	c.Filter.SkipsIgnored = unrestricted == 0 && !liftsIgnoreFiles(c)
	c.Filter.Shallow = c.Value("--max-depth") == "1"
	filterRg(c)
	if preprocessor := c.Value("--pre"); preprocessor != "" {
		c.Runs = append(c.Runs, Run{Words: []string{preprocessor}, Appends: true})
	}
}

func liftsIgnoreFiles(c *Invocation) bool {
	return c.Has("--no-ignore", "--no-ignore-vcs", "--no-ignore-parent", "--no-ignore-exclude", "--no-ignore-global")
}

func filterRg(c *Invocation) {
	for _, option := range c.Options {
		if option.Option != "--glob" && option.Option != "--iglob" {
			continue
		}
		glob := option.Value
		if option.Option == "--iglob" || c.Has("--glob-case-insensitive") {
			glob = caselessGlob(glob)
		}
		if strings.HasPrefix(option.Value, "!") {
			excludeGlob(c, option.Value[1:])
			continue
		}
		// A file that a glob asks for is searched though it is hidden, ignored, or left out by an earlier glob.
		includeGlob(c, glob)
		c.Filter.Exclude, c.Filter.SkipsHidden, c.Filter.SkipsIgnored = nil, false, false
	}
	if c.Filter.Include != nil || !c.Has("--type") {
		return
	}
	c.Filter.SkipsHidden = false // A type finds hidden files too.
	for _, name := range c.Values("--type") {
		globs := RipgrepTypeGlobs(name)
		if globs == "" || c.Has("--type-add") {
			c.Filter.Include = nil
			return
		}
		c.Filter.Include = append(c.Filter.Include, strings.Fields(globs)...)
	}
}

// RipgrepTypeGlobs returns the globs of a common file type between spaces, or "".
func RipgrepTypeGlobs(name string) string {
	switch name {
	case "go", "cs", "lua", "swift", "txt":
		return "*." + name
	case "c":
		return "*.[chH] *.[chH].in *.cats"
	case "cpp":
		return "*.[ChH] *.[ch]pp *.[ch]xx *.cc *.hh *.inl *.in"
	case "css":
		return "*.css *.scss"
	case "html":
		return "*.html *.htm *.ejs"
	case "java":
		return "*.java *.jsp *.jspx *.properties"
	case "js":
		return "*.js *.jsx *.cjs *.mjs *.vue"
	case "json":
		return "*.json *.sarif composer.lock"
	case "kotlin":
		return "*.kt *.kts"
	case "md", "markdown":
		return "*.md *.markdown *.mdown *.mdwn *.mdx *.mkd *.mkdn"
	case "php":
		return "*.php *.php[34578] *.pht *.phtml"
	case "proto", "protobuf":
		return "*.proto"
	case "py", "python":
		return "*.py *.pyi"
	case "ruby":
		return "*.rb *.rbw *.rake *.gemspec .irbrc Gemfile Rakefile config.ru"
	case "rust":
		return "*.rs"
	case "sql":
		return "*.sql *.psql"
	case "toml":
		return "*.toml Cargo.lock"
	case "ts", "typescript":
		return "*.ts *.tsx *.cts *.mts"
	case "yaml":
		return "*.yaml *.yml"
	}
	return ""
}

// caselessGlob spells a glob so that it matches in either case. One that we cannot respell matches all.
func caselessGlob(glob string) string {
	if strings.ContainsAny(glob, `[\`) {
		return "*"
	}
	var respelled strings.Builder
	for _, r := range glob {
		lower, upper := strings.ToLower(string(r)), strings.ToUpper(string(r))
		if lower == upper {
			respelled.WriteRune(r)
		} else {
			respelled.WriteString("[" + lower + upper + "]")
		}
	}
	return respelled.String()
}

// dropContextCounts mends "-C 3", whose number is optional for ag and ack and so was read as an operand.
func dropContextCounts(c *Invocation) {
	hasPattern := len(c.Operands) > 0 && c.Operands[0].Role == Pattern
	for i, operand := range c.Operands {
		follows := slices.Contains([]string{"-A", "-B", "-C"}, c.Words[operand.Index-1])
		switch {
		case follows && strings.Trim(operand.Value, "0123456789") == "":
			c.Operands[i].Role = Plain
		case hasPattern:
			c.Operands[i].Role, hasPattern = Pattern, false
		}
	}
}

func refineAg(c *Invocation) {
	dropContextCounts(c)
	searchesHereByDefault(c, c.Has("--filename-pattern"))
	c.Filter.SkipsHidden = !c.Has("--hidden", "--unrestricted")
	c.Filter.SkipsIgnored = !c.Has("--unrestricted", "--skip-vcs-ignores", "--all-types", "--all-text")
	c.Filter.Shallow = c.Has("--norecurse")
}

func refineAck(c *Invocation) {
	dropContextCounts(c)
	searchesHereByDefault(c, c.Has("-f", "-g"))
	c.Filter.Shallow = c.Has("--no-recurse")
	excludeDirs(c, c.Values("--ignore-dir"))
}

func refineFd(c *Invocation) {
	if len(c.Operands) < 2 && !c.Has("--search-path") {
		c.imply(List, ".")
	}
	c.Filter.SkipsHidden = !c.Has("--hidden", "--unrestricted")
	c.Filter.SkipsIgnored = !c.Has("--unrestricted") && !liftsIgnoreFiles(c)
	c.Filter.Shallow = c.Value("--max-depth") == "1"
	for _, extension := range c.Values("--extension") {
		includeGlob(c, caselessGlob("*."+strings.TrimPrefix(extension, ".")))
	}
	if glob := fdGlob(c); glob != "" && c.Filter.Include == nil {
		includeGlob(c, caselessGlob(glob))
	}
	if len(c.Runs) > 0 {
		c.Runs[0] = fdRun(c, c.Runs[0].Words)
	}
}

// fdGlob returns a glob for the names that fd's pattern matches, or "" if there is no simple one.
func fdGlob(c *Invocation) string {
	pattern := firstOperandValue(c)
	switch {
	case c.Has("--full-path") || unknown.In(pattern) || strings.Trim(pattern, ".") == "":
		return ""
	case c.Has("--glob") && !c.Has("--regex"):
		return pattern
	}
	pattern, starts := strings.CutPrefix(pattern, "^")
	pattern, ends := strings.CutSuffix(pattern, "$")
	if strings.ContainsAny(strings.ReplaceAll(pattern, `\.`, ""), `\^$*+?()[]{}|`) {
		return ""
	}
	glob := strings.NewReplacer(`\.`, ".", ".", "?").Replace(pattern)
	if !starts {
		glob = "*" + glob
	}
	if !ends {
		glob += "*"
	}
	return glob
}

func fdRun(c *Invocation, words []string) Run {
	if end := slices.Index(words, ";"); end > 0 {
		if end < len(words)-1 {
			c.Doubt = "fd has arguments after its command; put the command last"
		}
		words = words[:end]
	}
	// These placeholders stand for parts of a name, which we do not work out.
	parts := strings.NewReplacer("{/}", unknown.Mark, "{//}", unknown.Mark, "{.}", unknown.Mark, "{/.}", unknown.Mark)
	run := Run{Placeholder: "{}", Appends: true}
	for _, word := range words {
		replaced := parts.Replace(word)
		if replaced != word || strings.Contains(word, "{}") {
			run.Appends = false
		}
		run.Words = append(run.Words, replaced)
	}
	if run.Appends {
		run.Placeholder = ""
	}
	return run
}
