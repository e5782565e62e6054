import { execFileSync } from "node:child_process";
import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { type Decision, Employee, type Options } from "employee-md";

/** The command that `check` builds from the checkout. */
export const binary = process.env.EMPLOYEE_TEST_BINARY ?? "employee";

/** No test reaches the store of whoever runs it. */
export const env = { ...process.env, EMPLOYEE_STORE: undefined };

export const supportAgent = `
identity: {agent_id: desk}
role: {title: Support Agent, level: mid}
lifecycle: {status: active}
economy: {currency: EUR, budget_limit: 10}
guardrails:
  prohibited_actions: [export_customers]
enforcement:
  prices:
    "large-*": {input: 3, output: 15, cache_read: 0.3, cache_write: 3.75}
  gates:
    - {id: big, why: A person approves a large refund., kind: when, tools: [refund], when: input.amount > 100, effect: ask}
    - {id: third, why: A person approves a third refund., kind: when, tools: [refund], when: 'calls("refund") >= 2', effect: ask}
    - {id: cards, why: Card numbers stay out., kind: pattern, pattern: 'CARD-[0-9]+', reads: [requests, results]}
    - {id: shape, why: A label has a name., kind: schema, tools: [label], schema: {type: object, required: [name]}}
`;

/** A folder with a contract and its state, which lasts as long as a test. */
export class Project {
  readonly dir = mkdtempSync(join(tmpdir(), "employee-test-"));
  readonly contract = join(this.dir, "employee.md");
  readonly state = join(this.dir, "state");
  readonly #clients: Employee[] = [];

  constructor(t: TestContext, contract = supportAgent) {
    this.write(contract);
    t.after(async () => {
      await Promise.all(this.#clients.map((client) => client.close()));
      rmSync(this.dir, { recursive: true });
    });
  }

  write(contract: string): void {
    writeFileSync(`${this.contract}.new`, contract);
    renameSync(`${this.contract}.new`, this.contract);
  }

  open(options: Options = {}): Employee {
    const client = new Employee(this.contract, { command: binary, state: this.state, env, ...options });
    this.#clients.push(client);
    return client;
  }

  run(...args: string[]): string {
    return execFileSync(binary, [...args, "--state", this.state], { cwd: this.dir, env, encoding: "utf8" });
  }

  spent(): string {
    return JSON.parse(this.run("budget", "--json")).spent;
  }

  openApprovals(): string[] {
    const lines = this.run("approvals", "--json").split("\n");
    return lines.filter((line) => line !== "").map((line) => JSON.parse(line).id);
  }

  /** Writes a Node.js program that stands in for the command, and returns its path. */
  script(source: string): string {
    const path = join(this.dir, "stand-in.cjs");
    writeFileSync(path, `#!${process.execPath}\n${source}`, { mode: 0o755 });
    return path;
  }
}

export function rulesOf(decision: Decision): string[] {
  return decision.reasons.map((reason) => reason.rule);
}

export async function until(condition: () => boolean | Promise<boolean>): Promise<void> {
  for (let tries = 0; !(await condition()); tries++) {
    if (tries === 2000) {
      throw new Error(`never came true: ${condition}`);
    }
    await sleep(10);
  }
}
