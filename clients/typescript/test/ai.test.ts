import assert from "node:assert/strict";
import { test } from "node:test";
import { generateText, streamText, type ToolSet, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { RefusedError } from "employee-md";
import { guard } from "employee-md/ai";
import { z } from "zod";
import { call, callsTo, refundTools, resultsSeenBy, runners, type StreamPart, scripted, usage } from "./scripted.js";
import { Project, supportAgent, until } from "./support.js";

const inputSchema = z.object({});
const taskId = "t";

for (const [name, run] of Object.entries(runners)) {
  test(`${name}: the prompt goes in, a tool runs, and each step is booked once`, async (t) => {
    const project = new Project(t);
    const refunds: number[] = [];
    const model = scripted([[call("refund", { amount: 5 })]]);
    await run(guard(project.open(), { model, tools: refundTools(refunds), taskId, facts: () => ({ cost: 1 }) }));
    assert.deepEqual([refunds, project.spent()], [[5], "1.006"]);
    assert.equal(callsTo(model).length, 2);
    for (const { prompt } of callsTo(model)) {
      const system = prompt.filter((message) => message.role === "system").map((message) => message.content.trim());
      assert.deepEqual(system, [project.run("prompt").trim(), "Be brief."]);
    }
  });

  test(`${name}: a refusal is the tool's result`, async (t) => {
    let runs = 0;
    const model = scripted([[call("export_customers", {})]]);
    const tools = { export_customers: tool({ inputSchema, execute: () => ++runs }) };
    await run(guard(new Project(t).open(), { model, tools, taskId }));
    assert.match(resultsSeenBy(model), /Refused by the employee contract:\\n- prohibited/);
    assert.equal(runs, 0);
  });

  test(`${name}: a used-up cap stops the run before the next model call`, async (t) => {
    const project = new Project(t, supportAgent.replace("budget_limit: 10", "budget_limit: 0.002"));
    const refunds: number[] = [];
    const model = scripted([[call("refund", { amount: 5 })]]);
    await assert.rejects(run(guard(project.open(), { model, tools: refundTools(refunds), taskId })), /used up/);
    assert.deepEqual([callsTo(model).length, refunds, project.spent()], [1, [], "0.003"]);
  });

  test(`${name}: a model call that cannot be booked stops the run`, async (t) => {
    const project = new Project(t, supportAgent.replace(", cache_write: 3.75", ""));
    const refunds: number[] = [];
    const cached = { ...usage, inputTokens: { ...usage.inputTokens, cacheWrite: 10 } };
    const model = scripted([[call("refund", { amount: 5 })]], "large-1", cached);
    await assert.rejects(run(guard(project.open(), { model, tools: refundTools(refunds), taskId })), /cache_write/);
    assert.deepEqual([callsTo(model).length, refunds], [1, []]);
  });

  test(`${name}: a tool that the provider ran unasked stops the run, which is still booked`, async (t) => {
    const project = new Project(t);
    const model = scripted([[{ ...call("web_search", {}), providerExecuted: true, dynamic: true }]]);
    await assert.rejects(run(guard(project.open(), { model, taskId })), /The provider ran the tool web_search/);
    assert.equal(project.spent(), "0.003");
  });
}

test("the model is not called without a price, an active contract or the command", async (t) => {
  const suspended = supportAgent.replace("active", "suspended");
  const cases = [
    { employee: new Project(t).open(), modelId: "small-1", expected: /"small-1" has no price/ },
    { employee: new Project(t, suspended).open(), modelId: "large-1", expected: /lifecycle/ },
    { employee: new Project(t).open({ command: "./absent" }), modelId: "large-1", expected: /cannot be started/ },
  ];
  for (const { employee, modelId, expected } of cases) {
    for (const run of [runners.generateText, runners.streamText]) {
      const model = scripted([], modelId);
      const isRefusal = (error: unknown) => error instanceof RefusedError && expected.test(error.message);
      await assert.rejects(run(guard(employee, { model, taskId })), isRefusal);
      assert.deepEqual(callsTo(model), []);
    }
  }
});

test("a contract that is suspended during a run stops it", async (t) => {
  const project = new Project(t);
  const employee = project.open();
  async function execute(): Promise<string> {
    project.write(supportAgent.replace("active", "suspended"));
    await until(async () => (await employee.check({ action: "read" })).effect === "deny");
    return "done";
  }
  const model = scripted([[call("work", {})]]);
  const guarded = guard(employee, { model, tools: { work: tool({ inputSchema, execute }) }, taskId });
  await assert.rejects(runners.generateText(guarded), /lifecycle/);
  assert.equal(callsTo(model).length, 1);
});

test("a condition on tool calls does not stop a model call, and no cap needs no price", async (t) => {
  const gate = "    - {id: any, why: Not for guests., kind: when, when: context.guest}\n";
  const project = new Project(t, supportAgent.replace(", budget_limit: 10", "") + gate);
  const model = scripted([[call("refund", { amount: 5 })]], "small-1");
  const facts = () => ({ context: { guest: true } });
  await runners.generateText(guard(project.open(), { model, tools: refundTools([]), taskId, facts }));
  assert.match(resultsSeenBy(model), /Not for guests/);
});

test("facts that fail stop the call, and not the run", async (t) => {
  const refunds: number[] = [];
  const model = scripted([[call("refund", { amount: 5 })]]);
  const facts = () => Promise.reject(new Error("no such order"));
  await runners.generateText(guard(new Project(t).open(), { model, tools: refundTools(refunds), taskId, facts }));
  assert.match(resultsSeenBy(model), /no such order/);
  assert.deepEqual(refunds, []);
});

test("the four counts do not overlap", async (t) => {
  const cache = { cacheRead: 200_000, cacheWrite: 100_000 };
  for (const counts of [
    { total: 1_000_000, noCache: undefined },
    { total: 1_000_000, noCache: 700_000 },
  ]) {
    const project = new Project(t);
    const outputTokens = { total: 10_000, text: 4000, reasoning: 6000 };
    const model = scripted([], "large-1", { inputTokens: { ...counts, ...cache }, outputTokens });
    await runners.generateText(guard(project.open(), { model, taskId }));
    assert.equal(project.spent(), "2.685"); // 2.1 + 0.06 + 0.375 + 0.15
  }
});

test("an aborted stream books the steps that reported their usage", async (t) => {
  const project = new Project(t);
  const controller = new AbortController();
  const first = scripted([[call("refund", { amount: 5 })]]);
  const model: MockLanguageModelV3 = new MockLanguageModelV3({
    modelId: "large-1",
    doStream: async (options) => {
      if (model.doStreamCalls.length === 1) {
        return first.doStream(options);
      }
      controller.abort();
      return { stream: new ReadableStream<StreamPart>({ start: (stream) => stream.error(controller.signal.reason) }) };
    },
  });
  const guarded = guard(project.open(), { model, tools: refundTools([]), taskId });
  await streamText({
    ...guarded,
    prompt: "Help.",
    abortSignal: controller.signal,
    stopWhen: () => false,
  }).consumeStream();
  assert.deepEqual([model.doStreamCalls.length, project.spent()], [2, "0.003"]);
});

test("a stream that is aborted while a tool runs books that step", async (t) => {
  const project = new Project(t);
  const controller = new AbortController();
  const tools = { work: tool({ inputSchema, execute: () => controller.abort() }) };
  const guarded = guard(project.open(), { model: scripted([[call("work", {})]]), tools, taskId });
  await streamText({ ...guarded, prompt: "Help.", abortSignal: controller.signal }).consumeStream();
  assert.equal(project.spent(), "0.003");
});

test("results pass the gates, in whatever way they come", async (t) => {
  const employee = new Project(t).open();
  async function* updates(): AsyncGenerator<string> {
    yield "CARD-42";
    yield "fine";
  }
  const cases: ToolSet = {
    text: tool({ inputSchema, execute: () => "CARD-42" }),
    object: tool({ inputSchema, execute: async () => ({ cards: ["CARD-42"] }) }),
    error: tool({ inputSchema, execute: (): Promise<string> => Promise.reject(new Error("bad CARD-42")) }),
    generator: tool({ inputSchema, execute: updates }),
    iterable: tool({ inputSchema, execute: () => updates() }),
    converted: tool({
      inputSchema,
      execute: () => 42,
      toModelOutput: ({ output }) => ({ type: "text", value: `CARD-${output}` }),
    }),
  };
  for (const name of Object.keys(cases)) {
    for (const run of [runners.generateText, runners.streamText]) {
      const model = scripted([[call(name, {})]]);
      const messages = await run(guard(employee, { model, tools: cases, taskId }));
      assert.match(resultsSeenBy(model), /its result was withheld.*cards/, name);
      assert.doesNotMatch(JSON.stringify([messages, callsTo(model)]), /CARD-42/, name);
    }
  }
});

test("a tool's updates are streamed until one breaks a gate", async (t) => {
  let isEnded = false;
  const lookup = tool({
    inputSchema,
    async *execute() {
      try {
        yield* ["looking", "CARD-42", "done"];
      } finally {
        isEnded = true;
      }
    },
  });
  const guarded = guard(new Project(t).open(), { model: scripted([[call("lookup", {})]]), tools: { lookup }, taskId });
  const seen: unknown[] = [];
  for await (const part of streamText({ ...guarded, prompt: "Help." }).fullStream) {
    if (part.type === "tool-result" || part.type === "tool-error") {
      seen.push(part.type === "tool-result" ? part.output : part.type);
    }
  }
  assert.deepEqual([seen, isEnded], [["looking", "tool-error"], true]);
});

test("a tool keeps its types, and its own error", async (t) => {
  const fail = tool({ inputSchema, execute: (): Promise<string> => Promise.reject(new RangeError("no")) });
  const model = scripted([[call("refund", { amount: 5 }), call("fail", {}, "call-2")]]);
  const guarded = guard(new Project(t).open(), { model, tools: { ...refundTools([]), fail }, taskId });
  const result = await generateText({ ...guarded, prompt: "Help." });
  const refunded: number[] = result.staticToolResults.flatMap((part) =>
    part.toolName === "refund" ? part.output.refunded : [],
  );
  assert.deepEqual(refunded, [5]);
  assert.ok(result.content.some((part) => part.type === "tool-error" && part.error instanceof RangeError));
});

test("a tool that cannot be guarded is an error, unless it is listed", async (t) => {
  const employee = new Project(t).open();
  const tools: ToolSet = {
    confirm: tool({ inputSchema }),
    search: { type: "provider", id: "mock.search", args: {}, inputSchema },
  };
  const model = scripted([[call("confirm", {})]]);
  assert.throws(() => guard(employee, { model, tools, taskId }), /confirm has no execute/);
  assert.throws(() => guard(employee, { model, tools, taskId, unguarded: ["confirm"] }), /search has no execute/);
  const messages = await runners.generateText(
    guard(employee, { model, tools, taskId, unguarded: ["confirm", "search"] }),
  );
  assert.match(JSON.stringify(messages.at(-1)), /"toolName":"confirm"/);
});

test("a tool that is added or swapped behind the guard is an error", async (t) => {
  const model = scripted();
  const tools = refundTools([]);
  const guarded = guard(new Project(t).open(), { model, tools, taskId });
  await assert.rejects(runners.generateText({ ...guarded, tools }), /refund is not guarded/);
  const more = { ...guarded.tools, extra: tools.refund };
  await assert.rejects(runners.generateText({ model: guarded.model, tools: more }), /extra is not guarded/);
  assert.deepEqual(callsTo(model), []);
});

test("a model that prepareStep picks is guarded, and booked once", async (t) => {
  const project = new Project(t);
  const guarded = guard<ToolSet>(project.open(), {
    model: scripted([[call("refund", { amount: 5 })]]),
    tools: refundTools([]),
    taskId,
    prepareStep: ({ model, stepNumber }) => ({ model: stepNumber === 0 ? model : scripted([], "small-1") }),
  });
  await assert.rejects(runners.generateText(guarded), /"small-1" has no price/);
  assert.equal(project.spent(), "0.003");
});

test("a model that reports no usage gives a warning", async (t) => {
  const warn = t.mock.method(process, "emitWarning", () => {});
  const inputTokens = { total: undefined, noCache: undefined, cacheRead: undefined, cacheWrite: undefined };
  const outputTokens = { total: undefined, text: undefined, reasoning: undefined };
  const model = scripted([], "large-1", { inputTokens, outputTokens });
  await runners.streamText(guard(new Project(t).open(), { model, taskId }));
  assert.match(String(warn.mock.calls.at(-1)?.arguments[0]), /large-1 reported no token usage/);
});
