// A second program, which resumes the conversation on its standard input and prints the refunds that it made.

import { readFileSync } from "node:fs";
import { Employee } from "employee-md";
import { guard } from "employee-md/ai";
import { refundTools, runners, scripted } from "./scripted.js";
import { binary, env } from "./support.js";

const [contract, state] = process.argv.slice(2);
const employee = new Employee(contract, { command: binary, state, env });
const refunds: number[] = [];
const guarded = guard(employee, {
  model: scripted(),
  tools: refundTools(refunds),
  taskId: "t",
  facts: () => ({ cost: 1 }),
});
await runners.generateText(guarded, JSON.parse(readFileSync(0, "utf8")));
console.log(JSON.stringify(refunds));
