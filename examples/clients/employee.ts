// A client for `employee admit --stream`. Copy it: it needs only Node.js.

import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";

export interface Request {
  task?: string;
  action?: string;
  tool?: string;
  input?: object;
  cwd?: string;
  cost?: number;
  task_id?: string;
  confidence?: number;
}

export interface Decision {
  effect: "allow" | "ask" | "deny";
  reasons: { rule: string; message: string; field?: string; line?: number }[];
}

const denial = (message: string): Decision => ({ effect: "deny", reasons: [{ rule: "request", message }] });

/** Decides requests. Once the process dies or falls silent, it denies them all. */
export class Employee {
  #process;
  #timeout: number;
  #waiting: ((decision: Decision) => void)[] = []; // Answers come in the order of the requests.
  #failure?: string;

  constructor(contract = "employee.md", timeoutMs = 30_000) {
    this.#timeout = timeoutMs;
    this.#process = spawn("employee", ["admit", "--stream", "-c", contract], { stdio: ["pipe", "pipe", "inherit"] });
    // Only a request under way keeps the program alive, by its timer.
    for (const handle of [this.#process, this.#process.stdin as Socket, this.#process.stdout as Socket]) handle.unref();
    this.#process.on("error", (error) => this.#fail(`employee cannot be started: ${error.message}`));
    this.#process.on("close", () => this.#fail("employee ended or gave no answer"));
    this.#process.stdin.on("error", () => this.#fail("employee ended or gave no answer"));
    createInterface({ input: this.#process.stdout }).on("line", (line) => {
      try {
        const decision: Decision = JSON.parse(line);
        if (["allow", "ask", "deny"].includes(decision.effect)) return this.#waiting.shift()?.(decision);
      } catch {}
      this.#fail("employee ended or gave no answer");
    });
  }

  admit(request: Request): Promise<Decision> {
    if (this.#failure) return Promise.resolve(denial(this.#failure));
    // JSON would write NaN as null, which is no cost at all.
    const line = JSON.stringify(request, (_, value) => (typeof value === "number" && !Number.isFinite(value) ? String(value) : value));
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.#fail("employee ended or gave no answer"), this.#timeout);
      this.#waiting.push((decision) => {
        clearTimeout(timer);
        resolve(decision);
      });
      this.#process.stdin.write(line + "\n");
    });
  }

  close() {
    this.#fail("the client is closed");
  }

  #fail(message: string) {
    this.#failure ??= message;
    this.#process.kill("SIGKILL");
    for (const resolve of this.#waiting.splice(0)) resolve(denial(this.#failure));
  }
}
