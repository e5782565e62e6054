// Measures what the client adds to a decision. Each request is timed from its call to its answer, one at a time,
// through the client and through a bare stream in turn, so that both meet the same load on the machine.

import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Employee } from "employee-md";
import { binary, env, supportAgent } from "../test/support.js";

const warmUps = 2000;
const samples = 20_000;

const dir = mkdtempSync(join(tmpdir(), "employee-bench-"));
const contract = join(dir, "employee.md");
writeFileSync(contract, supportAgent);

const employee = new Employee(contract, { command: binary, state: dir, env });
const bare = spawn(binary, ["admit", "--stream", "-c", contract, "--state", dir], { env });
let onAnswer = (): void => {};
bare.stdout.on("data", () => onAnswer());

/** Sends a line that is ready, and does not parse the answer. */
function sendBare(line: Buffer): Promise<void> {
  return new Promise((resolve) => {
    onAnswer = resolve;
    bare.stdin.write(line);
  });
}

async function microsecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) * 1000;
}

function median(times: number[]): number {
  return times.slice(warmUps).sort((a, b) => a - b)[samples / 2] ?? Number.NaN;
}

const requests = {
  "a shell command": { tool: "Bash", input: { command: "git status && go test ./..." }, task_id: "t" },
  "20 records": {
    tool: "import",
    input: { rows: Array.from({ length: 20 }, (_, id) => ({ id, name: "Ada Lovelace", active: true })) },
    task_id: "t",
  },
};

for (const [name, request] of Object.entries(requests)) {
  const decision = await employee.admit(request);
  if (decision.effect !== "allow") {
    throw new Error(JSON.stringify(decision));
  }
  const line = Buffer.from(`${JSON.stringify(request)}\n`);
  const bareTimes: number[] = [];
  const clientTimes: number[] = [];
  for (let i = 0; i < warmUps + samples; i++) {
    bareTimes.push(await microsecondsOf(() => sendBare(line)));
    clientTimes.push(await microsecondsOf(() => employee.admit(request)));
  }
  const bareTime = median(bareTimes);
  const clientTime = median(clientTimes);
  const added = clientTime - bareTime;
  console.log(
    `${name}: bare ${bareTime.toFixed(0)} µs, client ${clientTime.toFixed(0)} µs, added ${added.toFixed(0)} µs`,
  );
}

bare.stdin.end();
await employee.close();
rmSync(dir, { recursive: true });
