// A server on the TypeScript SDK, whose calls and tasks never end by themselves.
import { InMemoryTaskStore } from "@modelcontextprotocol/sdk/experimental/tasks/stores/in-memory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const capabilities = { tasks: { cancel: {}, requests: { tools: { call: {} } } } };
const server = new McpServer({ name: "sample", version: "1" }, { capabilities, taskStore: new InMemoryTaskStore() });
const cancelled = new Promise((resolve) => {
  server.registerTool("wait", {}, ({ signal }) => new Promise(() => signal.addEventListener("abort", () => resolve("true"))));
});
server.registerTool("cancelled", {}, async () => ({ content: [{ type: "text", text: await cancelled }] }));
server.experimental.tasks.registerToolTask("job", { inputSchema: {}, execution: { taskSupport: "required" } }, {
  createTask: async (_, { taskStore }) => ({ task: await taskStore.createTask({ pollInterval: 100 }) }),
  getTask: (_, { taskId, taskStore }) => taskStore.getTask(taskId),
  getTaskResult: (_, { taskId, taskStore }) => taskStore.getTaskResult(taskId),
});
await server.connect(new StdioServerTransport());
