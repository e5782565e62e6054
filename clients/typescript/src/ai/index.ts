// The adapter for the Vercel AI SDK.

export type { Guarded, GuardOptions } from "./guard.js";
export { guard } from "./guard.js";
export type { Question } from "./question.js";
export { questionOf } from "./question.js";
