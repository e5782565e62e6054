package host

import (
	"slices"
	"strings"
)

// Tool is a tool that we know, and the keys of its input.
type Tool struct {
	Name string
	Does Action
	// Subject is the key of the command, the path, the URL or the patch. The
	// input must have it as a string, or the tool is taken for an unknown one.
	Subject string
	// Content is the key of the text that is written, or of a move's destination.
	Content string
	// Old and New are the keys of an edit, and Edits that of a list of them.
	Old, New, Edits string

	// Generic is set where someone's own tool could well have the same name. The
	// input may then have only the Keys, or the tool is taken for an unknown one.
	Generic bool
	// Keys are, for any other tool, those that change what it does, besides the ones above.
	Keys []string
	// Relays is set for bookkeeping whose result has text from elsewhere, such as
	// what a background command printed or another agent said.
	Relays bool

	// Delegates is set for an [Other] tool that gives work to other agents. Unlike
	// a [StartSubagent] it can do more than that, so it needs an entry of its own.
	Delegates bool
	// Uploads are the keys under which an [Other] tool names files that it sends away.
	Uploads []string

	// CorrectsPath is set if the tool drops NUL bytes and a leading @ from its path,
	// and decodes percent escapes in it.
	CorrectsPath bool
	// FindsByEnding is set if it takes a relative path that does not exist for a
	// file of the project whose path ends so.
	FindsByEnding bool
	// Reindents is set if old text that differs only in its indentation is replaced
	// by the new text, indented as the file is.
	Reindents bool
}

// Action is what a tool does.
type Action uint8

// The actions.
const (
	// Other is a tool of the host's whose input is read as an unknown tool's is.
	Other Action = iota
	RunShell
	RunPowerShell
	ReadFile
	// ReadFiles takes lists of paths or globs.
	ReadFiles
	// SearchFiles reads the content of a tree.
	SearchFiles
	// ListFiles looks only at names and sizes.
	ListFiles
	WriteFile
	EditFile
	EditCell
	DeleteFile
	MoveFile
	MakeDir
	ApplyPatch
	Fetch
	SearchWeb
	StartSubagent
	// Bookkeep is for the host's own to-do lists, plans, waits and questions to the user.
	Bookkeep
	// Report hands back a subagent's result, under the key Content.
	Report
)

// Class is a kind of tool, which a contract can name.
type Class uint8

// The classes.
const (
	Unclassed Class = iota
	Terminal
	Editor
	Browser
	Subagent
	Bookkeeping
)

// Class returns the kind of tool that does an action.
func (a Action) Class() Class {
	switch a {
	case Other:
		return Unclassed
	case RunShell, RunPowerShell:
		return Terminal
	case Fetch, SearchWeb:
		return Browser
	case StartSubagent:
		return Subagent
	case Bookkeep, Report:
		return Bookkeeping
	}
	return Editor
}

// ClassNamed returns the class that a lower-case entry of a contract names.
func ClassNamed(entry string) Class {
	switch entry {
	case "terminal", "shell":
		return Terminal
	case "ide", "editor":
		return Editor
	case "browser", "web-browser":
		return Browser
	}
	return Unclassed
}

// fileServer has the tools of the MCP filesystem server, which any host may use.
var fileServer = []Tool{
	{Name: "write_file", Does: WriteFile, Subject: "path", Content: "content"},
	{Name: "edit_file", Does: EditFile, Subject: "path", Edits: "edits", Old: "oldText", New: "newText"},
	{Name: "move_file", Does: MoveFile, Subject: "source", Content: "destination"},
	{Name: "read_file", Does: ReadFile, Subject: "path"},
	{Name: "read_text_file", Does: ReadFile, Subject: "path"},
	{Name: "read_media_file", Does: ReadFile, Subject: "path"},
	{Name: "read_multiple_files", Does: ReadFiles},
	{Name: "create_directory", Does: MakeDir, Subject: "path"},
	{Name: "get_file_info", Does: ListFiles, Subject: "path"},
	{Name: "list_directory", Does: ListFiles, Subject: "path"},
	{Name: "list_directory_with_sizes", Does: ListFiles, Subject: "path"},
	{Name: "directory_tree", Does: ListFiles, Subject: "path"},
	{Name: "search_files", Does: ListFiles, Subject: "path"},
	{Name: "list_allowed_directories", Does: ListFiles},
}

// ToolsNamed returns the tools that a name may stand for, which differ in their
// keys. A tool on an MCP server is never one of a host's own.
func ToolsNamed(name string) []Tool {
	if name == ResourceRead {
		return resourceReads
	}
	var found []Tool
	bare := BareName(name)
	for _, h := range All {
		for i := range h.Tools {
			if tool := &h.Tools[i]; tool.Does != Other && strings.EqualFold(tool.Name, name) {
				found = append(found, *tool)
			}
		}
	}
	for _, tool := range fileServer {
		if strings.EqualFold(tool.Name, bare) {
			found = append(found, tool)
		}
	}
	return found
}

// OwnTool returns the tool of exactly this name that some host has, or else the zero Tool.
func OwnTool(name string) Tool {
	for _, h := range All {
		for _, tool := range h.Tools {
			if tool.Name == name {
				return tool
			}
		}
	}
	return Tool{}
}

// IsTool reports a name that can only mean a host's tool. An entry with a generic
// one, such as SendMessage, must stay words, which any server's tool can have.
func IsTool(name string) bool {
	tool := OwnTool(name)
	return tool.Name != "" && !tool.Generic
}

// ClassOf returns the class that a tool has when its input is of the right shape.
func ClassOf(name string) Class {
	tools := ToolsNamed(name)
	if len(tools) == 0 {
		return Unclassed
	}
	return tools[0].Does.Class()
}

// ReturnsOwnText reports a host's tool that gives back only what the agent or its person wrote.
func ReturnsOwnText(name string) bool {
	// The name of a generic tool does not tell that it is the host's.
	mayRelay := func(tool Tool) bool { return tool.Relays || tool.Generic }
	return ClassOf(name) == Bookkeeping && !slices.ContainsFunc(ToolsNamed(name), mayRelay)
}

// unknownServer starts the name of an MCP tool whose server is not known.
const unknownServer = "MCP:"

// OnServer returns the full name of an MCP tool, whose server may be unknown.
func OnServer(server, tool string) string {
	switch {
	case tool == "":
		return ""
	case server == "":
		return unknownServer + tool
	}
	return "mcp__" + server + "__" + tool
}

// OnUnknownServer reports an MCP tool whose host did not say which server it is on.
func OnUnknownServer(name string) bool { return strings.HasPrefix(name, unknownServer) }

// BareName returns a tool's name without its MCP server.
func BareName(name string) string {
	if rest, found := strings.CutPrefix(name, unknownServer); found {
		return rest
	}
	const prefix = "mcp__"
	if len(name) > len(prefix) && strings.EqualFold(name[:len(prefix)], prefix) {
		if _, tool, found := strings.Cut(name[len(prefix):], "__"); found {
			return tool
		}
	}
	return name
}
