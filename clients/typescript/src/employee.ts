import { randomUUID } from "node:crypto";
import { type Command, run } from "./command.js";
import { type Decision, denial, messageOf } from "./decision.js";
import { encodeRequest } from "./encode.js";
import type { Charge, Request, Reservation, Review } from "./request.js";
import { Lost, Stream } from "./stream.js";

export interface Options {
  /** The path of the command. The default is `employee`, on the PATH. */
  command?: string | undefined;
  /** The directory for ledgers and budgets. The default is the command's own. */
  state?: string | undefined;
  /** A postgres:// URL for the budget and the approvals. */
  store?: string | undefined;
  /** The command's environment. The default is this program's. */
  env?: Record<string, string | undefined> | undefined;
  /** How long one answer may take. The default is 30 seconds. */
  timeoutMs?: number | undefined;
}

export interface Answerer {
  /** Who answered. The default is the user who runs this program. */
  by?: string | undefined;
}

type Op = "admit" | "check" | "reserve" | "settle" | "release" | "record" | "review" | "prompt" | "schema";

const defaultTimeoutMs = 30_000;

/** Node.js takes a longer delay for one millisecond. */
const maxTimeoutMs = 2 ** 31 - 1;

/**
 * Decides requests under one contract, through an `employee admit --stream` that it starts when it needs one.
 * No method that returns a decision throws: whatever goes wrong is a denial that names the cause.
 */
export class Employee {
  readonly #command: Command;
  readonly #args: string[] = ["admit", "--stream"];
  #stream: Stream | undefined;
  #isClosed = false;

  /** Without a contract's path, it takes the nearest employee.md upward. */
  constructor(contract?: string, options: Options = {}) {
    const timeoutMs = options.timeoutMs ?? defaultTimeoutMs;
    if (!(timeoutMs > 0 && timeoutMs <= maxTimeoutMs)) {
      throw new RangeError(`timeoutMs is ${timeoutMs}, and must be above 0 and at most ${maxTimeoutMs}`);
    }
    // A store's URL may hold a password, and other users can read a process's arguments.
    const env = { ...(options.env ?? process.env) };
    env.EMPLOYEE_STATE = options.state ?? env.EMPLOYEE_STATE;
    env.EMPLOYEE_STORE = options.store ?? env.EMPLOYEE_STORE;
    this.#command = { program: options.command ?? "employee", cwd: process.cwd(), env, timeoutMs };
    if (contract !== undefined) {
      this.#args.push("-c", contract);
    }
  }

  /** Decides a request, and spends its cost if it is allowed. If the answer is lost, it is denied and not resent. */
  admit(request: Request): Promise<Decision> {
    return this.#decide("admit", request);
  }

  /** Decides a request, and changes nothing. */
  check(request: Request): Promise<Decision> {
    return this.#decide("check", request);
  }

  /** Holds money under an id of your choice, until it is settled or released. */
  reserve(reservation: Reservation): Promise<Decision<{ cost: string }>> {
    return this.#decideWithText("cost", "reserve", reservation);
  }

  /** Turns a hold into what was really spent. */
  settle(settlement: { id: string } & Charge): Promise<Decision<{ cost: string }>> {
    return this.#decideWithText("cost", "settle", settlement);
  }

  /** Gives a hold back. */
  release(hold: { id: string }): Promise<Decision> {
    return this.#decide("release", hold);
  }

  /** Books what is already spent, even past a cap. The same id is booked once, and the default is a new one. */
  record(spend: { id?: string; task_id?: string } & Charge): Promise<Decision<{ cost: string }>> {
    return this.#decideWithText("cost", "record", spend);
  }

  /** Runs the gates over a draft, a tool's result or a reply. */
  review(review: Review): Promise<Decision> {
    return this.#decide("review", review);
  }

  /** Gives the system prompt, with the gates that bear on a task if you name one. */
  prompt(request: { task?: string } = {}): Promise<Decision<{ prompt: string }>> {
    return this.#decideWithText("prompt", "prompt", request);
  }

  /** Gives the JSON Schema to which gates narrow a tool's input, if any do. */
  schema(request: { tool: string }): Promise<Decision<{ schema?: Record<string, unknown> }>> {
    return this.#decide("schema", request);
  }

  /** Records a person's yes, and throws if it could not. Keep it out of the agent's reach. */
  approve(id: string, options: Answerer = {}): Promise<void> {
    return run(this.#command, ["approve", ...flag("by", options.by), "--", id]);
  }

  /** Records a person's no, and throws if it could not. */
  reject(id: string, options: Answerer & { why?: string | undefined } = {}): Promise<void> {
    return run(this.#command, ["reject", ...flag("by", options.by), ...flag("why", options.why), "--", id]);
  }

  /** Ends the process once it has answered the requests under way. Later ones are denied. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#stream?.close();
  }

  #defaultsFor(op: Op, request: Request | undefined): object {
    if (op === "record") {
      return { id: randomUUID() };
    }
    const isLocalCall = (op === "admit" || op === "check") && request?.tool !== undefined && request.remote !== true;
    // The process stays in the directory where the client was made, but a tool's paths follow process.chdir.
    if (isLocalCall && process.cwd() !== this.#command.cwd) {
      return { cwd: process.cwd() };
    }
    return {};
  }

  async #decide(op: Op, request: object): Promise<Decision> {
    let line: string;
    try {
      line = encodeRequest(op, request, this.#defaultsFor(op, request));
    } catch (error) {
      return denial("request", `the request cannot be encoded: ${messageOf(error)}`);
    }
    let answer = await this.#send(line);
    // An admit may have been spent before its answer was lost. Every other op changes nothing or has an id.
    const isSafeToRepeat = op !== "admit";
    if (answer instanceof Lost && isSafeToRepeat && !this.#isClosed) {
      answer = await this.#send(line);
    }
    return answer instanceof Lost ? denial("client", answer.cause) : answer;
  }

  async #decideWithText<Key extends string>(key: Key, op: Op, request: object): Promise<Decision<Record<Key, string>>> {
    const decision = await this.#decide(op, request);
    if (decision.effect === "allow" && typeof Reflect.get(decision, key) !== "string") {
      return denial("client", `employee answered ${op} with no ${key}`);
    }
    return decision as Decision<Record<Key, string>>;
  }

  #send(line: string): Promise<Decision | Lost> | Lost {
    if (this.#isClosed) {
      return new Lost("the client is closed");
    }
    if (!this.#stream?.isOpen) {
      try {
        this.#stream = new Stream(this.#command, this.#args);
      } catch (error) {
        return new Lost(`employee cannot be started: ${messageOf(error)}`);
      }
    }
    return this.#stream.send(line);
  }
}

function flag(name: string, value: string | undefined): string[] {
  return value === undefined ? [] : [`--${name}=${value}`];
}
