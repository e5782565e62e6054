import type { Socket } from "node:net";
import { type Command, describeExit, type Running, start } from "./command.js";
import { type Decision, parseDecision } from "./decision.js";

/** Stands for an answer that never came. The request may or may not have taken effect. */
export class Lost {
  readonly cause: string;

  constructor(cause: string) {
    this.cause = cause;
  }
}

const maxLineLength = 64 * 1024 * 1024;
const maxQuoteLength = 200;

/** How long the pipes of a process that has exited are still read. A gate's script may be holding them open. */
const drainMs = 250;

/**
 * One `employee admit --stream`. Answers carry no id and are matched to requests by their order, so any fault
 * ends the process for good: a late answer can then never be taken for that of a later request.
 */
export class Stream {
  readonly #running: Running;
  readonly #waiting: ((answer: Decision | Lost) => void)[] = [];
  readonly #exited: Promise<void>;
  /** Times the oldest request alone, so a long queue is no fault. Only this timer keeps the program alive. */
  readonly #timer: NodeJS.Timeout;
  #answered = 0;
  #partialLine = "";
  #isOpen = true;

  constructor(command: Command, args: string[]) {
    this.#running = start(command, args);
    const { child } = this.#running;
    this.#timer = setTimeout(() => this.#timeOut(command.timeoutMs), command.timeoutMs).unref();
    this.#exited = new Promise((resolve) => {
      child.once("exit", () => resolve());
      child.once("error", () => resolve());
    });
    child.on("error", (error) => this.#fail(`employee cannot be started: ${error.message}`));
    child.on("exit", (code, signal) => {
      this.#isOpen = false;
      setTimeout(() => this.#fail(describeExit(code, signal)), drainMs).unref();
    });
    child.on("close", (code, signal) => this.#fail(describeExit(code, signal)));
    child.stdout.on("data", (chunk: string) => this.#read(chunk));
    child.unref();
    for (const pipe of [child.stdin, child.stdout, child.stderr]) {
      (pipe as Socket).unref();
    }
  }

  /** Whether it takes more requests. */
  get isOpen(): boolean {
    return this.#isOpen;
  }

  send(line: string): Promise<Decision | Lost> {
    return new Promise((resolve) => {
      if (this.#waiting.length === 0) {
        this.#timer.refresh().ref();
      }
      this.#waiting.push(resolve);
      this.#running.child.stdin.write(line);
    });
  }

  /** Lets the process answer what it has been sent, and waits for its end. */
  async close(): Promise<void> {
    this.#isOpen = false;
    this.#running.child.ref();
    this.#running.child.stdin.end();
    this.#timer.refresh();
    await this.#exited;
  }

  #read(chunk: string): void {
    const lines = chunk.split("\n");
    lines[0] = this.#partialLine + lines[0];
    this.#partialLine = lines.pop() ?? "";
    // One line too many means that the others may be out of step as well.
    if (lines.length > this.#waiting.length) {
      this.#fail(`employee printed more than was asked for: ${quote(lines.join("\n"))}`);
      return;
    }
    for (const line of lines) {
      const decision = parseDecision(line);
      if (decision === undefined) {
        this.#fail(`employee printed ${quote(line)}, which is not a decision`);
        return;
      }
      this.#answer(decision);
    }
    if (this.#partialLine.length > maxLineLength) {
      this.#fail("employee printed a line without end");
    }
  }

  #answer(decision: Decision): void {
    this.#answered++;
    this.#waiting.shift()?.(decision);
    if (this.#waiting.length === 0) {
      this.#timer.unref();
    } else {
      this.#timer.refresh();
    }
  }

  #timeOut(timeoutMs: number): void {
    const isIdle = this.#isOpen && this.#waiting.length === 0;
    if (isIdle) {
      return;
    }
    // If this program was too busy to read, the answer is in the pipe. Pipes are read before an immediate runs.
    const answered = this.#answered;
    setImmediate(() => {
      if (this.#answered === answered) {
        this.#fail(`employee gave no answer in ${timeoutMs} ms`);
      } else {
        this.#timer.refresh();
      }
    });
  }

  #fail(cause: string): void {
    const { child, withStderr } = this.#running;
    this.#isOpen = false;
    clearTimeout(this.#timer);
    child.kill("SIGKILL");
    for (const pipe of [child.stdin, child.stdout, child.stderr]) {
      pipe.destroy();
    }
    const lost = new Lost(withStderr(cause));
    for (const resolve of this.#waiting.splice(0)) {
      resolve(lost);
    }
  }
}

function quote(text: string): string {
  return JSON.stringify(text.slice(0, maxQuoteLength));
}
