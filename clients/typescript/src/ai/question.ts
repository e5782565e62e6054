// The SDK pauses a run by ending it, and all that reaches the next run is the messages. So the id of the stored
// question travels there, in the tool call's provider metadata. The store binds that id to the whole request and
// lets it be used once, which is why no edit of the messages can make it fit another call.

import type { ModelMessage } from "ai";
import { isObject, type Reason } from "../decision.js";
import type { Metadata, Prompt } from "./sdk.js";

/** What the contract asks a person about a tool call. */
export interface Question {
  /** The id that `employee approvals` lists. */
  approval: string;
  /** The request's `context.call_id`, which tells it from other calls with the same input. */
  callId: string;
  reasons: Pick<Reason, "rule" | "message">[];
}

/**
 * Returns the question about a paused call, or undefined if the contract asked none. It takes the `toolCall` of an
 * approval request, the tool call of a message, or the tool part of a UI message.
 */
export function questionOf(call: {
  providerMetadata?: Metadata | undefined;
  providerOptions?: Metadata | undefined;
  callProviderMetadata?: Metadata | undefined;
}): Question | undefined {
  const value: unknown = (call.providerMetadata ?? call.providerOptions ?? call.callProviderMetadata)?.employee;
  return isQuestion(value) ? value : undefined;
}

function isQuestion(value: unknown): value is Question {
  if (!isObject(value)) {
    return false;
  }
  return typeof value.approval === "string" && typeof value.callId === "string" && Array.isArray(value.reasons);
}

/**
 * Returns the question about a call if these messages resume it with a yes. An earlier yes does not count, as a
 * model may use a call's id again.
 */
export function approvedQuestion(messages: ModelMessage[], toolCallId: string): Question | undefined {
  const last = messages.at(-1);
  if (last?.role !== "tool") {
    return undefined;
  }
  const parts = messages.flatMap((message) =>
    message.role === "assistant" && typeof message.content !== "string" ? message.content : [],
  );
  const approvalIds = parts
    .filter((part) => part.type === "tool-approval-request")
    .filter((request) => request.toolCallId === toolCallId)
    .map((request) => request.approvalId);
  const response = last.content
    .filter((part) => part.type === "tool-approval-response")
    .find((part) => approvalIds.includes(part.approvalId));
  const hasResult = last.content.some((part) => part.type === "tool-result" && part.toolCallId === toolCallId);
  if (response?.approved !== true || hasResult) {
    return undefined;
  }
  const call = parts.filter((part) => part.type === "tool-call").findLast((part) => part.toolCallId === toolCallId);
  return call && questionOf(call);
}

/** Returns the questions to which a person has just said no. The SDK tells no tool of that, only the model. */
export function rejectedQuestions(prompt: Prompt): { question: Question; why: string | undefined }[] {
  const last = prompt.at(-1);
  if (last?.role !== "tool") {
    return [];
  }
  const calls = prompt
    .flatMap((message) => (message.role === "assistant" ? message.content : []))
    .filter((part) => part.type === "tool-call");
  return last.content.flatMap((part) => {
    if (part.type !== "tool-result" || part.output.type !== "execution-denied") {
      return [];
    }
    const call = calls.findLast((candidate) => candidate.toolCallId === part.toolCallId);
    const question = call && questionOf(call);
    return question ? [{ question, why: part.output.reason }] : [];
  });
}

/** Returns a part without our metadata, which is not for the provider. */
export function withoutOurOptions<Part extends object>(part: Part & { providerOptions?: Metadata }): Part {
  if (part.providerOptions?.employee === undefined) {
    return part;
  }
  const { employee: _ours, ...others } = part.providerOptions;
  return { ...part, providerOptions: Object.keys(others).length === 0 ? undefined : others };
}
