import type { Tool, ToolExecutionOptions } from "ai";
import { isObject, RefusedError } from "../decision.js";
import type { Call, Calls } from "./calls.js";
import { approvedQuestion } from "./question.js";

/**
 * Returns a tool that runs only if it is admitted, and whose results pass the gates. A refusal is thrown, as the
 * SDK gives an error's message to the model as the call's result, and the tool's own output keeps its type.
 */
export function guardTool(toolName: string, tool: Tool, calls: Calls): Tool {
  const { execute, needsApproval, toModelOutput } = tool;
  if (execute === undefined) {
    throw new TypeError(
      `The tool ${toolName} has no execute function, so its calls cannot be guarded. ` +
        "Give it one, or list it in `unguarded`.",
    );
  }

  const run = async function* (input: unknown, options: ToolExecutionOptions): AsyncGenerator<unknown> {
    const call = { toolCallId: options.toolCallId, toolName, input };
    options.abortSignal?.throwIfAborted();
    await calls.admit(call, approvedQuestion(options.messages, call.toolCallId));
    for await (const result of resultsOf(() => execute.call(tool, input, options), call, calls)) {
      await calls.review(call, result);
      yield result;
    }
  };

  const guarded: Tool = {
    ...tool,
    // The guarded model looks for this mark, and so notices a tool that was swapped for its original.
    providerOptions: { ...tool.providerOptions, employee: { guarded: true } },
    // The SDK must see at once whether results are streamed, which is before the tool may be called to find out.
    execute: isAsyncGeneratorFunction(execute) ? run : (input, options) => lastOf(run(input, options)),
    needsApproval: (input, options) => {
      // The SDK asks again on resuming, and takes a yes for a forgery unless the answer is still true.
      const isResumed = approvedQuestion(options.messages, options.toolCallId) !== undefined;
      if (isResumed || calls.takePause({ toolCallId: options.toolCallId, toolName, input })) {
        return true;
      }
      return typeof needsApproval === "function" ? needsApproval.call(tool, input, options) : (needsApproval ?? false);
    },
  };

  if (toModelOutput !== undefined) {
    // It may turn bytes or a reference into text that the gates have not seen.
    guarded.toModelOutput = async (options) => {
      const output = await toModelOutput.call(tool, options);
      try {
        const call = { toolCallId: options.toolCallId, toolName, input: options.input };
        await calls.review(call, "value" in output ? output.value : output);
        return output;
      } catch (error) {
        if (!(error instanceof RefusedError)) {
          throw error;
        }
        return { type: "error-text", value: error.message };
      }
    };
  }
  return guarded;
}

/** Yields what a tool returns or streams. The model reads its error too, so that passes the gates first. */
async function* resultsOf(execute: () => unknown, call: Call, calls: Calls): AsyncGenerator<unknown> {
  try {
    const result = await execute();
    if (isAsyncIterable(result)) {
      yield* result;
    } else {
      yield result;
    }
  } catch (error) {
    await calls.review(call, error instanceof Error ? error.message : error);
    throw error;
  }
}

async function lastOf(results: AsyncIterable<unknown>): Promise<unknown> {
  let last: unknown;
  for await (const result of results) {
    last = result;
  }
  return last;
}

function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return isObject(value) && Symbol.asyncIterator in value;
}

function isAsyncGeneratorFunction(value: unknown): boolean {
  return Object.prototype.toString.call(value) === "[object AsyncGeneratorFunction]";
}
