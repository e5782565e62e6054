import { randomUUID } from "node:crypto";
import { type Decision, denial, isObject, messageOf, RefusedError, type Stopped } from "../decision.js";
import type { Employee } from "../employee.js";
import type { Request } from "../request.js";
import type { Question } from "./question.js";

/** A tool call, with the input that its schema gave. */
export interface Call {
  toolCallId: string;
  toolName: string;
  input: unknown;
}

/** What the caller adds to a tool call's request. */
export type Facts = Pick<Request, "context" | "cost" | "cwd" | "other_dirs" | "remote" | "confidence">;

export interface CallSettings {
  /** The task that costs and history count towards. A run that resumes must have the same one. */
  taskId: string;
  /** Adds to a call's request. It is called more than once for a call, and must give the same each time. */
  facts?: ((call: Call) => Facts | undefined | PromiseLike<Facts | undefined>) | undefined;
  /** Who answers the approval requests of this run, for the record. */
  by?: string | undefined;
}

/** The name on the rejection of a question that no pause carries. */
const adapterName = "AI SDK adapter";

/** Decides the tool calls of a run, and passes on a person's answers. */
export class Calls {
  readonly #employee: Employee;
  readonly #settings: CallSettings;
  /** The calls that have a question, from the model's reply until the SDK asks whether to pause. */
  readonly #toPause = new Set<string>();
  /** The calls that were allowed, and so paid for, just as their question was to be stored. */
  readonly #admitted = new Set<string>();

  constructor(employee: Employee, settings: CallSettings) {
    this.#employee = employee;
    this.#settings = settings;
  }

  /** Stores a question if the contract asks about a call. Any other call is decided when it is about to run. */
  async openQuestion(call: Call): Promise<Question | undefined> {
    const callId = randomUUID();
    // If the caller's facts fail, they do so again when the call is to run, and that becomes the call's result.
    const request = await this.#requestOf(call, callId).catch(() => undefined);
    if (request === undefined) {
      return undefined;
    }
    const checked = await this.#employee.check(request);
    if (checked.effect !== "ask") {
      return undefined;
    }
    const decision = await this.#employee.admit(request);
    if (decision.effect === "allow") {
      this.#admitted.add(keyOf(call));
      return undefined;
    }
    if (decision.effect !== "ask" || decision.approval === undefined) {
      return undefined;
    }
    this.#toPause.add(keyOf(call));
    const reasons = decision.reasons.map(({ rule, message }) => ({ rule, message }));
    return { approval: decision.approval, callId, reasons };
  }

  takePause(call: Call): boolean {
    return this.#toPause.size > 0 && this.#toPause.delete(keyOf(call));
  }

  /** Spends a call's cost, or throws what the model is to be told. `approved` is the question that got a yes. */
  async admit(call: Call, approved: Question | undefined): Promise<void> {
    const decision = approved ? await this.#admitApproved(call, approved) : await this.#admitNew(call);
    if (decision.effect !== "allow") {
      throw new RefusedError(decision);
    }
  }

  /** Records a no. The call does not run either way, and the question may be closed already, so a failure is no fault. */
  async reject(question: Question, why: string | undefined): Promise<void> {
    await this.#employee.reject(question.approval, { by: this.#settings.by, why }).catch(() => {});
  }

  /** Throws what the model is to be told in place of a result that a gate stops. */
  async review(call: Call, result: unknown): Promise<void> {
    const decision = await this.#reviewResult(call, result);
    if (decision.effect !== "allow") {
      throw new RefusedError(decision, "The call ran, but its result was withheld by the employee contract");
    }
  }

  async #reviewResult(call: Call, result: unknown): Promise<Decision> {
    let text: string;
    try {
      text = typeof result === "string" ? result : toJson(result);
    } catch (error) {
      return denial("request", `the result cannot be encoded: ${messageOf(error)}`);
    }
    if (text === "") {
      return { effect: "allow", reasons: [] };
    }
    return this.#employee.review({ text, tool: call.toolName, input: inputOf(call), task_id: this.#settings.taskId });
  }

  async #admitNew(call: Call): Promise<Decision> {
    if (this.#admitted.size > 0 && this.#admitted.delete(keyOf(call))) {
      return { effect: "allow", reasons: [] };
    }
    const decision = await this.#employee.admit(await this.#requestOf(call, randomUUID()));
    if (decision.effect !== "ask") {
      return decision;
    }
    // A call that ran just before this one may have made it a question. It is too late to pause for it.
    return this.#withdraw(decision, "this call was not paused for a person; make it again, and they will be asked");
  }

  async #admitApproved(call: Call, question: Question): Promise<Decision> {
    const mismatch =
      "this call is not the one that a person was asked about, or their answer has been used or has lapsed";
    const request = await this.#requestOf(call, question.callId);
    // A check stores no new question, and names the stored one only if this very request has it and it is unused.
    const checked = await this.#employee.check(request);
    const isAskedAbout = checked.approval === question.approval;
    if (checked.effect !== "deny" && !isAskedAbout) {
      return denial("approval", mismatch);
    }
    let failure: string | undefined;
    if (checked.effect === "ask") {
      // Somebody else may answer first. Then their answer stands, and the next decision shows it.
      failure = await this.#employee
        .approve(question.approval, { by: this.#settings.by })
        .then(() => undefined, messageOf);
    }
    const decision = await this.#employee.admit(request);
    if (decision.effect === "ask" && decision.approval === question.approval) {
      return denial("client", `the approval could not be recorded: ${failure ?? "it is still open"}`);
    }
    return decision.effect === "ask" ? this.#withdraw(decision, mismatch) : decision;
  }

  /** Closes a question that nothing could use the answer to, and keeps its id from whoever reads the messages. */
  async #withdraw(decision: Stopped, why: string): Promise<Stopped> {
    if (decision.approval !== undefined) {
      await this.#employee.reject(decision.approval, { by: adapterName, why }).catch(() => {});
    }
    return { effect: "deny", reasons: [...decision.reasons, ...denial("approval", why).reasons] };
  }

  async #requestOf(call: Call, callId: string): Promise<Request> {
    const facts = await this.#settings.facts?.(call);
    const context = { ...facts?.context, call_id: callId };
    return { ...facts, context, tool: call.toolName, input: inputOf(call), task_id: this.#settings.taskId };
  }
}

// A request's input is an object, but a tool's schema may be that of a string or a list.
function inputOf(call: Call): object {
  return isObject(call.input) ? call.input : { input: call.input };
}

function keyOf(call: Call): string {
  return toJson([call.toolCallId, call.toolName, call.input]);
}

function toJson(value: unknown): string {
  return JSON.stringify(value, toReadable) ?? "";
}

// Gates read a result without its escapes only if it is strict JSON, which has no half of a surrogate pair.
function toReadable(_key: string, value: unknown): unknown {
  const isText = typeof value === "string" || typeof value === "bigint";
  return isText ? String(value).toWellFormed() : value;
}
