import type { Usage } from "../request.js";
import type { ModelUsage } from "./sdk.js";

/** Returns four counts that do not overlap. The SDK's totals include the cache and the reasoning. */
export function usageOf(model: string, { inputTokens, outputTokens }: ModelUsage): Usage {
  const cacheRead = inputTokens.cacheRead ?? 0;
  const cacheWrite = inputTokens.cacheWrite ?? 0;
  const input = inputTokens.noCache ?? Math.max(0, (inputTokens.total ?? 0) - cacheRead - cacheWrite);
  const output = outputTokens.total ?? (outputTokens.text ?? 0) + (outputTokens.reasoning ?? 0);
  return { model, input, output, cache_read: cacheRead, cache_write: cacheWrite };
}

export function hasCounts({ inputTokens, outputTokens }: ModelUsage): boolean {
  return [...Object.values(inputTokens), ...Object.values(outputTokens)].some((count) => count !== undefined);
}
