import type { LanguageModel, PrepareStepFunction, Tool, ToolSet } from "ai";
import type { Employee } from "../employee.js";
import { type CallSettings, Calls } from "./calls.js";
import { guardModel, type Run } from "./model.js";
import { guardTool } from "./tool.js";

export interface GuardOptions<Tools extends ToolSet> extends CallSettings {
  model: LanguageModel;
  tools?: Tools | undefined;
  /** The work in prose, which picks the gates that the prompt mentions. */
  task?: string | undefined;
  /** The tools that no rule sees, such as those that the provider or the browser runs. */
  unguarded?: readonly string[] | undefined;
  /** The SDK's setting. Give it here, so that a model which it picks is guarded too. */
  prepareStep?: PrepareStepFunction<NoInfer<Tools>> | undefined;
}

/** Settings to spread into those of `generateText`, `streamText` or `ToolLoopAgent`. */
export interface Guarded<Tools extends ToolSet> {
  model: LanguageModel;
  tools: Tools;
  prepareStep?: PrepareStepFunction<Tools>;
}

/** Puts a model and its tools under a contract, for one task. It throws if a tool cannot be guarded. */
export function guard<Tools extends ToolSet = Record<never, never>>(
  employee: Employee,
  options: GuardOptions<Tools>,
): Guarded<Tools> {
  const { taskId, task, unguarded = [], prepareStep } = options;
  if (typeof taskId !== "string" || taskId === "") {
    throw new TypeError("guard() needs a taskId, which costs and history count towards.");
  }
  const calls = new Calls(employee, options);
  const guardedTools: ToolSet = Object.fromEntries(
    Object.entries<Tool>(options.tools ?? {})
      .filter(([name]) => !unguarded.includes(name))
      .map(([name, tool]) => [name, guardTool(name, tool, calls)]),
  );
  const run: Run = { employee, calls, taskId, task, tools: guardedTools, unguarded };
  const guarded: Guarded<Tools> = {
    model: guardModel(options.model, run),
    tools: { ...options.tools, ...guardedTools } as Tools,
  };
  if (prepareStep !== undefined) {
    guarded.prepareStep = async (step) => {
      // It is given the original model, so one that it passes on or wraps is not guarded and booked twice.
      const settings = await prepareStep({ ...step, model: options.model });
      return settings?.model === undefined ? settings : { ...settings, model: guardModel(settings.model, run) };
    };
  }
  return guarded;
}
