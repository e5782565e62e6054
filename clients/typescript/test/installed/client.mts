import assert from "node:assert/strict";
import { type Decision, Employee } from "employee-md";

const employee = new Employee("employee.md", { command: process.env.EMPLOYEE_TEST_BINARY });
const allowed: Decision = await employee.admit({ tool: "lookup", input: { id: 7 }, cost: "0.02" });
const denied: Decision = await employee.admit({ tool: "export_customers", input: {} });
assert.deepEqual([allowed.effect, denied.reasons[0]?.rule], ["allow", "prohibited"]);
