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
	// Bookkeep is for the host's own to-do lists, plans and questions to the user.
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
		for _, tool := range h.Tools {
			if tool.Does != Other && strings.EqualFold(tool.Name, name) {
				found = append(found, tool)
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

// IsTool reports whether some host has a tool of exactly this name.
func IsTool(name string) bool {
	return slices.ContainsFunc(All, func(h *Host) bool {
		return slices.ContainsFunc(h.Tools, func(tool Tool) bool { return tool.Name == name })
	})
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
	return ClassOf(name) == Bookkeeping && name != "TaskOutput" // That has what a background command printed.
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
