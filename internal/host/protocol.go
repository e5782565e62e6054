package host

// ResourceRead stands for a tool's name when an MCP client reaches data without a
// tool. No tool on a server can have this name, as theirs start with the server's.
const ResourceRead = "resources/read"

// AnyTool stands for a tool's name when a result cannot be matched to its call.
// Every gate that reads results reads it, whatever its tools.
const AnyTool = "unknown/tool"

// resourceReads has the shapes of [ResourceRead]: the fetch of a page, or else a read.
var resourceReads = []Tool{
	{Name: ResourceRead, Does: Fetch, Subject: "url"},
	{Name: ResourceRead, Does: ReadFiles},
}

// ReadsResource reports a host's own tool that reads the MCP resource under its key "uri".
func ReadsResource(tool string) bool {
	return tool == "ReadMcpResourceTool" || tool == "read_mcp_resource" || tool == "FetchMcpResource"
}
