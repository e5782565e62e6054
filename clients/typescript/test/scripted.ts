// A scripted model, and the four ways in which the SDK runs one. Telemetry is off, and no provider is involved.

import {
  generateText,
  type ModelMessage,
  simulateReadableStream,
  stepCountIs,
  streamText,
  ToolLoopAgent,
  type ToolSet,
  tool,
} from "ai";
import { MockLanguageModelV3 } from "ai/test";
import type { Guarded } from "employee-md/ai";
import { z } from "zod";

type Reply = Awaited<ReturnType<MockLanguageModelV3["doGenerate"]>>;
type Stream = Awaited<ReturnType<MockLanguageModelV3["doStream"]>>["stream"];
export type StreamPart = Stream extends ReadableStream<infer Part> ? Part : never;
type ToolCall = Extract<StreamPart, { type: "tool-call" }>;

/** Under the tests' contract it costs 0.003. */
export const usage: Reply["usage"] = {
  inputTokens: { total: 1000, noCache: 1000, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};

export function call(toolName: string, input: unknown, toolCallId = "call-1"): ToolCall {
  return { type: "tool-call", toolCallId, toolName, input: JSON.stringify(input) };
}

/** Returns a model that makes each step's calls in turn, and then ends. */
export function scripted(steps: ToolCall[][] = [], modelId = "large-1", stepUsage = usage): MockLanguageModelV3 {
  const left = [...steps];
  function next() {
    const content = left.shift() ?? [];
    const finishReason = { unified: content.length > 0 ? "tool-calls" : "stop", raw: undefined } as const;
    return { content, finishReason, usage: stepUsage, warnings: [] };
  }
  return new MockLanguageModelV3({
    modelId,
    doGenerate: async () => next(),
    doStream: async () => {
      const { content, finishReason } = next();
      const chunks: StreamPart[] = [...content, { type: "finish", finishReason, usage: stepUsage }];
      return { stream: simulateReadableStream({ chunks, initialDelayInMs: null, chunkDelayInMs: null }) };
    },
  });
}

export function callsTo(model: MockLanguageModelV3) {
  return [...model.doGenerateCalls, ...model.doStreamCalls];
}

/** Returns the results of tools that a model was last given, as JSON. */
export function resultsSeenBy(model: MockLanguageModelV3): string {
  const last = callsTo(model).at(-1)?.prompt.at(-1);
  return JSON.stringify(last?.role === "tool" ? last.content : []);
}

export function refundTools(refunds: number[]) {
  const refund = tool({
    inputSchema: z.object({ amount: z.number(), currency: z.string().default("EUR") }),
    execute: ({ amount }) => {
      refunds.push(amount);
      return { refunded: amount };
    },
  });
  return { refund };
}

export const opening: ModelMessage[] = [{ role: "user", content: "Help me." }];

/** Runs to the end or to a pause, and returns the whole conversation as a database would give it back. */
export type Runner = <Tools extends ToolSet>(
  guarded: Guarded<Tools>,
  messages?: ModelMessage[],
) => Promise<ModelMessage[]>;

const settings = { stopWhen: stepCountIs(5), experimental_telemetry: { isEnabled: false } };

function stored(before: ModelMessage[], response: { messages: ModelMessage[] }): ModelMessage[] {
  return JSON.parse(JSON.stringify([...before, ...response.messages]));
}

async function drain<Tools extends ToolSet>(
  result: Pick<ReturnType<typeof streamText<Tools>>, "fullStream" | "response">,
) {
  const errors: unknown[] = [];
  for await (const part of result.fullStream) {
    if (part.type === "error") {
      errors.push(part.error);
    }
  }
  if (errors.length > 0) {
    throw errors[0];
  }
  return result.response;
}

export const runners = {
  generateText: async (guarded, messages = opening) => {
    const result = await generateText({ ...settings, ...guarded, system: "Be brief.", messages });
    return stored(messages, result.response);
  },
  streamText: async (guarded, messages = opening) => {
    const result = streamText({ ...settings, ...guarded, system: "Be brief.", messages, onError: () => {} });
    return stored(messages, await drain(result));
  },
  "agent.generate": async (guarded, messages = opening) => {
    const agent = new ToolLoopAgent({ ...settings, ...guarded, instructions: "Be brief." });
    return stored(messages, (await agent.generate({ messages })).response);
  },
  "agent.stream": async (guarded, messages = opening) => {
    // The agent passes its settings on to streamText, which would otherwise print each error.
    const quiet = { onError: () => {} };
    const agent = new ToolLoopAgent({ ...settings, ...quiet, ...guarded, instructions: "Be brief." });
    return stored(messages, await drain(await agent.stream({ messages })));
  },
} satisfies Record<string, Runner>;

/** Returns the conversation with an answer to each approval request in it. */
export function answered(messages: ModelMessage[], approved: boolean, reason?: string): ModelMessage[] {
  const content = messages
    .flatMap((message) => (message.role === "assistant" && Array.isArray(message.content) ? message.content : []))
    .filter((part) => part.type === "tool-approval-request")
    .map(({ approvalId }) => ({ type: "tool-approval-response" as const, approvalId, approved, reason }));
  return [...messages, { role: "tool", content }];
}
