import assert from "node:assert/strict";
import { generateText } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { Employee } from "employee-md";
import { guard } from "employee-md/ai";

const model = new MockLanguageModelV3({
  doGenerate: {
    content: [{ type: "text", text: "Hello." }],
    finishReason: { unified: "stop", raw: undefined },
    usage: {
      inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
      outputTokens: { total: 1, text: 1, reasoning: 0 },
    },
    warnings: [],
  },
});
const employee = new Employee("employee.md", { command: process.env.EMPLOYEE_TEST_BINARY });
await generateText({ ...guard(employee, { model, taskId: "ticket-42" }), prompt: "Hello." });
assert.match(JSON.stringify(model.doGenerateCalls[0]?.prompt[0]), /Support Agent/);
