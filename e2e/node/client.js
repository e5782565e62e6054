// A client on the TypeScript SDK, with server.js behind the proxy. It prints what it was told.
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const server = fileURLToPath(new URL("server.js", import.meta.url));
const client = new Client({ name: "test", version: "1" });
const seen = { clientErrors: [] };
client.onerror = (error) => seen.clientErrors.push(error.message);
await client.connect(new StdioClientTransport({ command: "employee", args: ["mcp", "--", "node", server], env: process.env }));

async function errorOfTask(action) {
  const call = { name: "job", arguments: { action } };
  for await (const message of client.experimental.tasks.callToolStream(call, undefined, { task: {} })) {
    if (message.type === "error") return message.error.message;
  }
}

async function textOf(name) {
  const result = await client.callTool({ name });
  return result.content[0].text;
}

seen.refusedTask = await errorOfTask("drop table");
seen.slowTask = await errorOfTask("wait");
seen.resource = await client.readResource({ uri: "file:///srv/.env" }).catch((error) => error.message);
seen.slowCall = await textOf("wait");
seen.serverSawCancellation = await textOf("cancelled");
await client.close();
console.log(JSON.stringify(seen));
