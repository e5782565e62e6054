import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { explain } from "employee-md";
import { binary, env, Project, rulesOf, supportAgent, until } from "./support.js";

const read = { action: "read" };

/** Stands between the client and the real command, and dies in place of passing on the first answer ever. */
function losesFirstAnswer(project: Project): string {
  return project.script(`
    const { existsSync, writeFileSync } = require("node:fs");
    const real = require("node:child_process").spawn(${JSON.stringify(binary)}, process.argv.slice(2));
    process.stdin.pipe(real.stdin);
    real.stdout.on("data", (answer) => {
      if (existsSync(__filename + ".died")) return process.stdout.write(answer);
      writeFileSync(__filename + ".died", "");
      console.error("out of memory");
      process.exit(7);
    });`);
}

function isRunning(pid: number): boolean {
  const state = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim();
  return state !== "" && !state.startsWith("Z");
}

test("a command that cannot start denies", async (t) => {
  const project = new Project(t);
  const employee = project.open({ command: join(project.dir, "absent") });
  assert.match(explain(await employee.admit(read)), /^Refused.*client: employee cannot be started: .*ENOENT/s);
  await assert.rejects(employee.approve("x"), /cannot be started/);
  assert.match(explain(await project.open({ command: "" }).check(read)), /cannot be started/);
});

test("an invalid contract denies with the command's words, until it is mended", async (t) => {
  const project = new Project(t, supportAgent.replace("status: active", "status: asleep"));
  const employee = project.open();
  assert.match(explain(await employee.admit(read)), /^Refused.*lifecycle\.status/s);
  project.write(supportAgent);
  await until(async () => (await employee.admit(read)).effect === "allow");
});

test("an admit whose answer is lost is denied and not resent", async (t) => {
  const project = new Project(t);
  const employee = project.open({ command: losesFirstAnswer(project) });
  assert.match(explain(await employee.admit({ ...read, cost: 1 })), /^Refused.*exited with code 7: out of memory/s);
  assert.equal((await employee.admit({ ...read, cost: 2 })).effect, "allow");
  assert.equal(project.spent(), "3");
});

test("a record whose answer is lost is resent, and booked once", async (t) => {
  const project = new Project(t);
  const employee = project.open({ command: losesFirstAnswer(project) });
  assert.equal((await employee.record({ cost: 1 })).effect, "allow");
  assert.equal(project.spent(), "1");
});

test("nonsense denies", async (t) => {
  const allow = '{"effect":"allow","reasons":[]}';
  const outputs = ["hello", "", "null", '{"effect":"allow"}', '{"effect":"yes","reasons":[]}', `${allow}\n${allow}`];
  for (const output of outputs) {
    const project = new Project(t);
    const command = project.script(`process.stdin.on("data", () => console.log(${JSON.stringify(output)}));`);
    assert.match(explain(await project.open({ command }).admit(read)), /^Refused.*client: employee printed/s);
  }
});

test("an allow that lacks what its op promises denies", async (t) => {
  const project = new Project(t);
  const command = project.script(`process.stdin.on("data", () => console.log('{"effect":"allow","reasons":[]}'));`);
  assert.match(explain(await project.open({ command }).prompt()), /^Refused.*no prompt/s);
});

test("an answer that is late is never taken for another request's", async (t) => {
  const project = new Project(t);
  // It answers a request to wait only when the next line comes, which would put that one out of step.
  const command = project.script(`
    let isWaiting = false;
    require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
      if (isWaiting) console.log('{"effect":"allow","reasons":[]}');
      isWaiting = line.includes("wait");
      if (!isWaiting) console.log('{"effect":"deny","reasons":[{"rule":"own","message":"no"}]}');
    });`);
  const employee = project.open({ command, timeoutMs: 500 });
  assert.match(explain(await employee.admit({ action: "wait" })), /^Refused.*no answer in 500 ms/s);
  await until(async () => {
    const decision = await employee.admit(read);
    assert.equal(decision.effect, "deny");
    return rulesOf(decision).includes("own");
  });
});

test("a hung process is killed, and all that waits for it is denied", async (t) => {
  const project = new Project(t);
  const employee = project.open({ command: project.script("setInterval(() => {}, 1000);"), timeoutMs: 100 });
  const decisions = await Promise.all([employee.admit(read), employee.check(read), employee.admit(read)]);
  assert.deepEqual(decisions.flatMap(rulesOf), ["client", "client", "client"]);
  await assert.rejects(employee.approve("x"), /did not finish in 100 ms/);
});

for (const ending of ["", "process.exit(0);", "throw new Error('crash');"]) {
  test(`an idle client lets the program end, and its process ends too: ${ending || "by itself"}`, async (t) => {
    const project = new Project(t);
    // It ignores the end of its input, as a hung one would.
    const command = project.script(`
      require("node:fs").writeFileSync(__filename + ".pid", String(process.pid));
      process.stdin.on("data", () => console.log('{"effect":"allow","reasons":[]}'));
      setTimeout(() => {}, 60000);`);
    const program = `
      import { Employee } from "employee-md";
      const employee = new Employee("employee.md", { command: ${JSON.stringify(command)} });
      console.log((await employee.admit({ action: "read" })).effect);
      ${ending}`;
    const options = { env, encoding: "utf8", timeout: 20_000 } as const;
    const result = spawnSync(process.execPath, ["--input-type=module", "-e", program], options);
    assert.deepEqual([result.stdout, result.signal], ["allow\n", null]);
    await until(() => !isRunning(Number(readFileSync(`${command}.pid`, "utf8"))));
  });
}

test("the real command ends with a program that is killed", async (t) => {
  const project = new Project(t);
  const command = join(project.dir, "with-pid");
  writeFileSync(command, `#!/bin/sh\necho $$ >"$0.pid"\nexec "${binary}" "$@"\n`, { mode: 0o755 });
  const program = `
    import { Employee } from "employee-md";
    const options = ${JSON.stringify({ command, state: project.state })};
    const decision = await new Employee(${JSON.stringify(project.contract)}, options).admit({ action: "read" });
    if (decision.effect === "allow") process.kill(process.pid, "SIGKILL");`;
  assert.equal(spawnSync(process.execPath, ["--input-type=module", "-e", program], { env }).signal, "SIGKILL");
  await until(() => !isRunning(Number(readFileSync(`${command}.pid`, "utf8"))));
});
