// The SDK keeps these types in a package of its own, which is not ours to import.

import type { wrapLanguageModel } from "ai";

export type Model = ReturnType<typeof wrapLanguageModel>;
export type CallOptions = Parameters<Model["doGenerate"]>[0];
export type Prompt = CallOptions["prompt"];
export type GenerateResult = Awaited<ReturnType<Model["doGenerate"]>>;
export type StreamResult = Awaited<ReturnType<Model["doStream"]>>;
export type StreamPart = StreamResult["stream"] extends ReadableStream<infer Part> ? Part : never;
export type ModelToolCall = Extract<StreamPart, { type: "tool-call" }>;
export type ModelUsage = GenerateResult["usage"];
export type Metadata = NonNullable<CallOptions["providerOptions"]>;
