import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { type TestContext, test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  convertToModelMessages,
  generateText,
  isToolUIPart,
  type ModelMessage,
  readUIMessageStream,
  streamText,
  type ToolSet,
  type UIMessage,
} from "ai";
import { guard, questionOf } from "employee-md/ai";
import {
  answered,
  call,
  callsTo,
  opening,
  type Runner,
  refundTools,
  resultsSeenBy,
  runners,
  scripted,
} from "./scripted.js";
import { Project, supportAgent } from "./support.js";

const bigRefund = call("refund", { amount: 500 });

/** Each run has a client and a guard of its own, so that only the store and the messages join it to the last. */
function setUp(t: TestContext, runner: Runner = runners.generateText) {
  const project = new Project(t);
  const refunds: number[] = [];
  const guarded = (model = scripted(), tools: ToolSet = refundTools(refunds)) =>
    guard(project.open(), { model, tools, taskId: "t", by: "Ada", facts: () => ({ cost: 1 }) });
  const pause = () => runner(guarded(scripted([[bigRefund]])));
  async function resume(messages: ModelMessage[]): Promise<string> {
    const model = scripted();
    await runner(guarded(model), messages);
    assert.doesNotMatch(JSON.stringify(callsTo(model)), /"employee"/);
    return resultsSeenBy(model);
  }
  return { project, refunds, guarded, pause, resume };
}

function edited(messages: ModelMessage[], from: string | RegExp, to: string): ModelMessage[] {
  const text = JSON.stringify(messages);
  assert.notEqual(text.replace(from, to), text);
  return JSON.parse(text.replace(from, to));
}

for (const [name, runner] of Object.entries(runners)) {
  test(`${name}: an ask pauses, and a yes runs the call once`, async (t) => {
    const { project, refunds, pause, resume } = setUp(t, runner);
    const messages = answered(await pause(), true);
    const [id = ""] = project.openApprovals();
    assert.deepEqual([refunds, project.spent()], [[], "0.003"]);
    assert.match(await resume(messages), /"refunded":500/);
    assert.match(project.run("approvals", id, "--json"), /"by":"Ada"/);
    assert.match(await resume(messages), /has been used/);
    assert.deepEqual([refunds, project.spent(), project.openApprovals()], [[500], "1.009", []]);
  });

  test(`${name}: a no is recorded, and a later yes does not undo it`, async (t) => {
    const { project, refunds, pause, resume } = setUp(t, runner);
    const messages = await pause();
    assert.match(await resume(answered(messages, false, "too much")), /execution-denied.*too much/);
    assert.deepEqual(project.openApprovals(), []);
    assert.match(await resume(answered(messages, true)), /Ada rejected it: too much/);
    assert.deepEqual(refunds, []);
  });
}

test("another process resumes", async (t) => {
  const { project, pause } = setUp(t);
  const input = JSON.stringify(answered(await pause(), true));
  const args = [fileURLToPath(new URL("resume.js", import.meta.url)), project.contract, project.state];
  assert.equal(execFileSync(process.execPath, args, { input, encoding: "utf8" }), "[500]\n");
  assert.equal(project.spent(), "1.006");
});

test("of racing resumes, one runs the call", async (t) => {
  const { project, refunds, pause, resume } = setUp(t);
  const messages = answered(await pause(), true);
  await Promise.all(Array.from({ length: 6 }, () => resume(messages)));
  assert.deepEqual([refunds, project.spent(), project.openApprovals()], [[500], "1.021", []]);
});

test("a call that was changed after the pause does not run", async (t) => {
  const { project, refunds, pause, resume } = setUp(t);
  const messages = answered(await pause(), true);
  const open = project.openApprovals();
  for (const amount of [900, 5]) {
    assert.match(await resume(edited(messages, /"amount":500/g, `"amount":${amount}`)), /not the one/);
  }
  assert.deepEqual([refunds, project.openApprovals()], [[], open]);
});

test("a yes to a question that was never asked runs nothing", async (t) => {
  const { project, refunds, resume } = setUp(t);
  const elsewhere = answered(await setUp(t).pause(), true);
  assert.match(await resume(elsewhere), /not the one/);
  assert.match(await resume(edited(elsewhere, '"employee"', '"other"')), /execution-denied/);
  assert.deepEqual([refunds, project.openApprovals()], [[], []]);
});

test("a model that repeats a call's id gets no use of an earlier yes", async (t) => {
  const { refunds, guarded, pause } = setUp(t);
  const messages = await runners.generateText(guarded(scripted([[bigRefund]])), answered(await pause(), true));
  assert.deepEqual(refunds, [500]);
  assert.match(JSON.stringify(messages.at(-1)), /tool-approval-request/);
});

test("an answer from the command line stands", async (t) => {
  for (const [answer, expected] of [
    ["approve", [500]],
    ["reject", []],
  ] as const) {
    const { project, refunds, pause, resume } = setUp(t);
    const messages = answered(await pause(), true);
    project.run(answer, ...project.openApprovals(), "--by", "Grace");
    await resume(messages);
    assert.deepEqual(refunds, expected);
  }
});

test("a yes does not outrank a rule that came during the pause", async (t) => {
  const { project, refunds, pause, resume } = setUp(t);
  const messages = answered(await pause(), true);
  project.write(supportAgent.replace("export_customers", "refund"));
  assert.match(await resume(messages), /prohibited/);
  assert.deepEqual(refunds, []);
});

test("two calls that are alike each have their own question", async (t) => {
  const { project, refunds, guarded, resume } = setUp(t);
  const messages = await runners.generateText(guarded(scripted([[bigRefund, { ...bigRefund, toolCallId: "call-2" }]])));
  assert.equal(project.openApprovals().length, 2);
  await resume(answered(messages, true));
  assert.deepEqual(refunds, [500, 500]);
});

test("a call that its neighbours make a question is refused, and pauses when it is made again", async (t) => {
  const { project, refunds, guarded } = setUp(t);
  const calls = [1, 2, 3].map((amount) => call("refund", { amount }, `call-${amount}`));
  const model = scripted([calls, calls.slice(2)]);
  const messages = await runners.generateText(guarded(model));
  assert.match(resultsSeenBy(model), /make it again/);
  assert.match(JSON.stringify(messages.at(-1)), /tool-approval-request/);
  assert.deepEqual([refunds, project.openApprovals().length], [[1, 2], 1]);
});

test("a tool's own needsApproval still pauses", async (t) => {
  const { project, refunds, guarded } = setUp(t);
  const tools = { refund: { ...refundTools(refunds).refund, needsApproval: true } };
  const messages = await runners.generateText(guarded(scripted([[call("refund", { amount: 5 })]]), tools));
  assert.deepEqual([refunds, project.spent()], [[], "0.003"]);
  await runners.generateText(guarded(scripted(), tools), answered(messages, true));
  assert.deepEqual([refunds, project.spent()], [[5], "1.006"]);
});

test("the approval request has the contract's reasons, and works with the SDK's signatures", async (t) => {
  const { project, refunds, guarded } = setUp(t);
  const signed = { experimental_toolApprovalSecret: "for this test" };
  const result = await generateText({ ...guarded(scripted([[bigRefund]])), ...signed, messages: opening });
  const request = result.content.find((part) => part.type === "tool-approval-request");
  const question = request && questionOf(request.toolCall);
  assert.deepEqual([question?.approval], project.openApprovals());
  assert.match(question?.reasons[0]?.message ?? "", /A person approves a large refund/);
  await generateText({ ...guarded(), ...signed, messages: answered([...opening, ...result.response.messages], true) });
  assert.deepEqual(refunds, [500]);
});

for (const approved of [true, false]) {
  test(`a browser's messages carry the question, and its ${approved ? "yes" : "no"}`, async (t) => {
    const { project, refunds, guarded, resume } = setUp(t);
    const stream = streamText({ ...guarded(scripted([[bigRefund]])), messages: opening }).toUIMessageStream();
    let message: UIMessage | undefined;
    for await (const update of readUIMessageStream({ stream })) {
      message = JSON.parse(JSON.stringify(update));
    }
    const part = message?.parts.find(isToolUIPart);
    assert.ok(message && part?.state === "approval-requested");
    assert.deepEqual([questionOf(part)?.approval], project.openApprovals());
    Object.assign(part, { state: "approval-responded", approval: { ...part.approval, approved } });
    await resume([...opening, ...(await convertToModelMessages([message]))]);
    assert.deepEqual([refunds, project.openApprovals()], [approved ? [500] : [], []]);
  });
}

test("nobody is asked about a tool that the step does not offer", async (t) => {
  const { project, guarded } = setUp(t);
  await generateText({ ...guarded(scripted([[bigRefund]])), activeTools: [], messages: opening });
  assert.deepEqual(project.openApprovals(), []);
});
