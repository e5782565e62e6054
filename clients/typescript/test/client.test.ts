import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Employee, explain, type Request } from "employee-md";
import { Project, rulesOf, supportAgent } from "./support.js";

const bigRefund = { tool: "refund", input: { amount: 500 }, cost: "0.5", task_id: "t" };

test("admit spends, and check does not", async (t) => {
  const project = new Project(t);
  const employee = project.open();
  assert.deepEqual(await employee.check({ action: "read", cost: 1 }), { effect: "allow", reasons: [] });
  assert.equal((await employee.admit({ action: "read", cost: 2 })).effect, "allow");
  const refused = await employee.admit({ tool: "export_customers", input: {}, cost: 4 });
  assert.match(explain(refused), /^Refused by the employee contract:\n- prohibited: /);
  assert.equal(project.spent(), "2");
});

test("costs keep every digit", async (t) => {
  const project = new Project(t);
  const employee = project.open();
  for (const cost of ["0.100000000000000001", 0.2, 1e-7, 3n]) {
    assert.equal((await employee.admit({ action: "read", cost })).effect, "allow");
  }
  assert.equal(project.spent(), "3.300000100000000001");
  const booked = await employee.record({ cost: 9007199254740993n });
  assert.equal(booked.effect === "allow" && booked.cost, "9007199254740993");
});

test("holds are settled and released", async (t) => {
  const project = new Project(t);
  const employee = project.open();
  assert.equal((await employee.reserve({ id: "a", cost: 8 })).effect, "allow");
  assert.deepEqual(rulesOf(await employee.reserve({ id: "b", cost: 8 })), ["budget"]);
  assert.equal((await employee.release({ id: "a" })).effect, "allow");
  assert.equal((await employee.reserve({ id: "b", cost: 8 })).effect, "allow");
  assert.equal((await employee.settle({ id: "b", usage: { model: "large-1", input: 1_000_000 } })).effect, "allow");
  assert.equal(project.spent(), "3");
});

test("record books an id once, and each call without one", async (t) => {
  const project = new Project(t);
  const employee = project.open();
  for (const spend of [{ id: "x", cost: 1 }, { id: "x", cost: 1 }, { cost: 20 }, { cost: 20 }]) {
    assert.equal((await employee.record(spend)).effect, "allow");
  }
  assert.equal(project.spent(), "41");
});

test("review, prompt and schema", async (t) => {
  const employee = new Project(t).open();
  assert.deepEqual(rulesOf(await employee.review({ text: "CARD-1", tool: "lookup", input: {} })), ["cards"]);
  assert.equal((await employee.review({ text: "All is well." })).effect, "allow");
  assert.equal((await employee.review({ text: "Cut short 🙂".slice(0, -1) })).effect, "allow");
  const prompt = await employee.prompt();
  assert.match(prompt.effect === "allow" ? prompt.prompt : "", /Support Agent/);
  const schema = await employee.schema({ tool: "label" });
  assert.match(JSON.stringify(schema.effect === "allow" && schema.schema), /"required":\["name"\]/);
});

test("an approved request passes once", async (t) => {
  const project = new Project(t);
  const employee = project.open();
  const { approval } = await employee.admit(bigRefund);
  assert.ok(approval);
  await employee.approve(approval, { by: "Ada" });
  const retries = await Promise.all([employee.admit(bigRefund), employee.admit(bigRefund)]);
  assert.deepEqual(
    retries.map((decision) => decision.effect),
    ["allow", "ask"],
  );
  assert.equal(project.spent(), "0.5");
  await assert.rejects(employee.approve(approval), /exited with code \d+: .*Ada/);
});

test("a rejected request is denied with the reason", async (t) => {
  const employee = new Project(t).open();
  const { approval } = await employee.admit(bigRefund);
  assert.ok(approval);
  await employee.reject(approval, { by: "Ada", why: "--too much" });
  assert.match(explain(await employee.admit(bigRefund)), /^Refused.*Ada rejected it: --too much/s);
});

test("an id is never taken for a flag", async (t) => {
  await assert.rejects(new Project(t).open().approve("--help"), /exited with code/);
});

test("concurrent requests each get their own answer", async (t) => {
  const employee = new Project(t).open();
  const isBad = Array.from({ length: 2000 }, (_, i) => i % 3 === 0);
  const decisions = await Promise.all(isBad.map((bad) => employee.check({ action: bad ? "CARD-1" : "é\n\u2028" })));
  assert.deepEqual(
    decisions.map((decision) => decision.effect === "deny"),
    isBad,
  );
});

test("what cannot be encoded is denied, and spends nothing", async (t) => {
  const project = new Project(t);
  const employee = project.open();
  const cycle: Record<string, unknown> = {};
  cycle.self = cycle;
  const cases: [object, RegExp][] = [
    [{ cost: Number.NaN }, /cost is NaN/],
    [{ cost: undefined }, /cost is undefined/],
    [{ cost: null }, /cost is null/],
    [{ cost: '0,"task_id":"other"' }, /not a decimal/],
    [{ cost: "1\n" }, /not a decimal/],
    [{ task_id: undefined }, /task_id is undefined/],
    [{ op: "check" }, /an op of its own/],
    [{ input: { amount: Number.POSITIVE_INFINITY } }, /input.amount is Infinity/],
    [{ input: cycle }, /input.self contains itself/],
    [{ input: { list: [1, undefined] } }, /input.list\[1\] is undefined/],
    [{ input: { list: new Array(1) } }, /input.list\[0\] is undefined/],
    [{ input: { to: new Map([["a", 1]]) } }, /input.to is a Map/],
    [{ input: { at: new Date(Number.NaN) } }, /input.at is a Date/],
    [{ input: { run: () => 1 } }, /input.run is a function/],
  ];
  for (const [fields, expected] of cases) {
    const decision = await employee.admit({ tool: "lookup", cost: 1, ...fields });
    assert.deepEqual(rulesOf(decision), ["request"]);
    assert.match(explain(decision), expected);
  }
  assert.equal((await employee.admit(undefined as unknown as Request)).effect, "deny");
  assert.match(explain(await employee.record({ usage: { model: "large-1", input: undefined } })), /usage.input/);
  assert.equal(project.spent(), "0");
});

test("an input may have dates, bigints, shared objects and members that were not given", async (t) => {
  const employee = new Project(t).open();
  const shared = { at: new Date(0) };
  const input = { amount: 101n, note: undefined, first: shared, second: shared };
  assert.deepEqual(rulesOf(await employee.check({ tool: "refund", input, task_id: "t" })), ["big"]);
});

test("a call's paths follow the program's directory", async (t) => {
  const project = new Project(t, supportAgent.replace("export_customers", "Never edit ./locked/"));
  const employee = project.open();
  const call = { tool: "Write", input: { file_path: "a.txt", content: "" } };
  const before = process.cwd();
  assert.equal((await employee.check(call)).effect, "allow");
  mkdirSync(join(project.dir, "locked"));
  process.chdir(join(project.dir, "locked"));
  const decision = await employee.check(call).finally(() => process.chdir(before));
  assert.deepEqual(rulesOf(decision), ["prohibited"]);
});

test("close answers what is under way, and denies the rest", async (t) => {
  const employee = new Project(t).open();
  const underWay = employee.admit({ action: "read" });
  await employee.close();
  assert.equal((await underWay).effect, "allow");
  assert.match(explain(await employee.check({ action: "read" })), /the client is closed/);
});

test("a time-out that no timer can keep is an error", () => {
  for (const timeoutMs of [0, Number.NaN, Number.POSITIVE_INFINITY]) {
    assert.throws(() => new Employee("employee.md", { timeoutMs }), RangeError);
  }
});
