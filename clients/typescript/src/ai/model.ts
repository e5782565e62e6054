import { randomUUID } from "node:crypto";
import { asSchema, gateway, type LanguageModel, type ToolSet, wrapLanguageModel } from "ai";
import { RefusedError, type Stopped } from "../decision.js";
import type { Employee } from "../employee.js";
import type { Calls } from "./calls.js";
import { rejectedQuestions, withoutOurOptions } from "./question.js";
import type { CallOptions, GenerateResult, Model, ModelToolCall, ModelUsage, Prompt, StreamPart } from "./sdk.js";
import { hasCounts, usageOf } from "./usage.js";

/** What the model calls of a run share. */
export interface Run {
  employee: Employee;
  calls: Calls;
  taskId: string;
  task: string | undefined;
  /** The tools that are guarded. */
  tools: ToolSet;
  unguarded: readonly string[];
}

/** Returns a model that is called only while the contract lets the agent work, with its prompt, and is paid for. */
export function guardModel(languageModel: LanguageModel, run: Run): Model {
  const model = resolveModel(languageModel);
  return wrapLanguageModel({
    model,
    middleware: {
      specificationVersion: "v3",
      transformParams: ({ params }) => prepareCall(params, model.modelId, run),
      wrapGenerate: async ({ doGenerate, params }) =>
        finishCall(await doGenerate(), model.modelId, inStep(run, params)),
      wrapStream: async ({ doStream, params }) => {
        const result = await doStream();
        return { ...result, stream: result.stream.pipeThrough(guardStream(model.modelId, inStep(run, params))) };
      },
    },
  });
}

/** Returns the run with only the tools that a step offers. The SDK refuses a call to another, so nobody is asked about it. */
function inStep(run: Run, params: CallOptions): Run {
  const offered = params.toolChoice?.type === "none" ? [] : (params.tools ?? []).map((tool) => tool.name);
  return { ...run, tools: Object.fromEntries(Object.entries(run.tools).filter(([name]) => offered.includes(name))) };
}

function resolveModel(model: LanguageModel): Model {
  const resolved =
    typeof model === "string" ? (globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway).languageModel(model) : model;
  if (resolved.specificationVersion !== "v3") {
    throw new TypeError(`The model ${resolved.modelId} is not made for version 6 of the AI SDK. Update its provider.`);
  }
  return resolved;
}

async function prepareCall(params: CallOptions, modelId: string, run: Run): Promise<CallOptions> {
  for (const tool of params.tools ?? []) {
    const hasMark = tool.type === "provider" || tool.providerOptions?.employee !== undefined;
    const isGuarded = hasMark && Object.hasOwn(run.tools, tool.name);
    if (!isGuarded && !run.unguarded.includes(tool.name)) {
      throw new TypeError(`The tool ${tool.name} is not guarded. Pass it to guard(), or list it in \`unguarded\`.`);
    }
  }
  for (const { question, why } of rejectedQuestions(params.prompt)) {
    await run.calls.reject(question, why);
  }
  await requireStanding(modelId, run);
  const answer = await run.employee.prompt(run.task === undefined ? {} : { task: run.task });
  if (answer.effect !== "allow") {
    throw stop(answer);
  }
  const prompt: Prompt = [{ role: "system", content: answer.prompt }, ...params.prompt.map(cleanMessage)];
  return { ...params, prompt, ...(params.tools && { tools: params.tools.map(withoutOurOptions) }) };
}

function cleanMessage<Message extends Prompt[number]>(message: Message): Message {
  if (typeof message.content === "string") {
    return message;
  }
  return { ...message, content: message.content.map(withoutOurOptions) };
}

/** Throws unless the agent may make another model call. */
async function requireStanding(modelId: string, run: Run): Promise<void> {
  const standing = await run.employee.check({ cost: 0, task_id: run.taskId });
  // A gate is about what the agent does, and may object to this request only because it is no tool call.
  const reasons = standing.reasons.filter((reason) => !reason.field?.startsWith("enforcement.gates"));
  const isOnlyByGates = standing.reasons.length > 0 && reasons.length === 0;
  if (standing.effect !== "allow" && !isOnlyByGates) {
    throw stop({ ...standing, reasons });
  }
  // Booking no tokens costs nothing, and is denied if the model needs a price and has none. With one id for all
  // such bookings, the store keeps only one.
  const priced = await run.employee.record({ id: "ai-sdk-price-check", usage: { model: modelId } });
  if (priced.effect !== "allow") {
    throw stop(priced);
  }
}

function stop(decision: Stopped): RefusedError {
  return new RefusedError(decision, "The run was stopped by the employee contract");
}

async function finishCall(result: GenerateResult, modelId: string, run: Run): Promise<GenerateResult> {
  await book(randomUUID(), modelId, result.usage, run);
  const content: GenerateResult["content"] = [];
  for (const part of result.content) {
    content.push(part.type === "tool-call" ? await withQuestion(part, run) : part);
  }
  return { ...result, content };
}

function guardStream(modelId: string, run: Run): TransformStream<StreamPart, StreamPart> {
  const id = randomUUID();
  let hasFailed = false;
  let hasFinished = false;
  return new TransformStream({
    // After a failure the stream is still read to its end, where the usage is.
    async transform(part, controller): Promise<void> {
      let guarded = part;
      try {
        if (part.type === "finish") {
          hasFinished = true;
          await book(id, modelId, part.usage, run);
        } else if (part.type === "tool-call" && !hasFailed) {
          guarded = await withQuestion(part, run);
        }
      } catch (error) {
        hasFailed = true;
        controller.enqueue({ type: "error", error });
      }
      if (!hasFailed) {
        controller.enqueue(guarded);
      } else if (part.type === "finish") {
        // The SDK runs no tool after this reason, and so takes no further step.
        controller.enqueue({ ...part, finishReason: { unified: "error", raw: undefined } });
      }
    },
    flush(): void {
      if (!hasFinished) {
        warnOfNoUsage(modelId);
      }
    },
  });
}

function warnOfNoUsage(modelId: string): void {
  process.emitWarning(`The model ${modelId} reported no token usage, so its call counts towards no cap.`);
}

async function book(id: string, modelId: string, usage: ModelUsage, run: Run): Promise<void> {
  if (!hasCounts(usage)) {
    warnOfNoUsage(modelId);
    return;
  }
  const decision = await run.employee.record({ id, usage: usageOf(modelId, usage), task_id: run.taskId });
  if (decision.effect !== "allow") {
    throw new RefusedError(decision, "The run was stopped, as a model call could not be booked");
  }
}

/** Returns a tool call with the contract's question about it, if there is one. */
async function withQuestion(part: ModelToolCall, run: Run): Promise<ModelToolCall> {
  if (run.unguarded.includes(part.toolName)) {
    return part;
  }
  if (part.providerExecuted) {
    throw new TypeError(
      `The provider ran the tool ${part.toolName} itself, so it cannot be guarded. ` +
        "Turn it off, or list it in `unguarded`.",
    );
  }
  const parsed = await parseInput(part, run.tools);
  if (parsed === undefined) {
    return part;
  }
  const { toolCallId, toolName } = part;
  const question = await run.calls.openQuestion({ toolCallId, toolName, input: parsed.input });
  if (question === undefined) {
    return part;
  }
  return { ...part, providerMetadata: { ...part.providerMetadata, employee: { ...question } } };
}

/** Returns the input as the tool would get it, or undefined for a call that the SDK will refuse or repair. */
async function parseInput(part: ModelToolCall, tools: ToolSet): Promise<{ input: unknown } | undefined> {
  const tool = Object.hasOwn(tools, part.toolName) ? tools[part.toolName] : undefined;
  if (tool === undefined) {
    return undefined;
  }
  try {
    const value: unknown = part.input.trim() === "" ? {} : JSON.parse(part.input);
    const result = (await asSchema<unknown>(tool.inputSchema).validate?.(value)) ?? { success: true, value };
    return result.success ? { input: result.value } : undefined;
  } catch {
    return undefined;
  }
}
