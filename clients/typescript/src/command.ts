import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from "node:child_process";

/** How to run `employee`. It is fixed once, so that a restart finds the same contract and the same budget. */
export interface Command {
  program: string;
  cwd: string;
  env: Record<string, string | undefined>;
  timeoutMs: number;
}

/** A running `employee`, with the end of what it has written to standard error. */
export interface Running {
  child: ChildProcessWithoutNullStreams;
  withStderr(cause: string): string;
}

const maxStderrLength = 4096;

const children = new Set<ChildProcess>();

function killChildren(): void {
  for (const child of children) {
    child.kill("SIGKILL");
  }
}

function track(child: ChildProcess): void {
  if (children.size === 0) {
    process.on("exit", killChildren);
  }
  children.add(child);
  child.once("exit", () => {
    children.delete(child);
    if (children.size === 0) {
      process.off("exit", killChildren);
    }
  });
}

/** Starts a process that does not outlive this one. The caller listens for its "error". */
export function start(command: Command, args: string[]): Running {
  const child = spawn(command.program, args, { cwd: command.cwd, env: command.env, windowsHide: true });
  // A process that ran out of file descriptors has no pipes, so the lines below throw before the caller can listen.
  child.on("error", () => {});
  if (child.pid !== undefined) {
    track(child);
  }
  // A write to a dead process fails, but its exit says more about the cause.
  child.stdin.on("error", () => {});
  child.stdout.setEncoding("utf8");
  child.stderr.setEncoding("utf8");
  let stderr = "";
  child.stderr.on("data", (chunk: string) => {
    stderr = (stderr + chunk).slice(-maxStderrLength);
  });
  return { child, withStderr: (cause) => (stderr.trim() === "" ? cause : `${cause}: ${stderr.trim()}`) };
}

export function describeExit(code: number | null, signal: string | null): string {
  return signal === null ? `employee exited with code ${code}` : `employee was ended by ${signal}`;
}

/** Runs a subcommand to its end, and fails with its standard error unless it exits 0. */
export function run(command: Command, args: string[]): Promise<void> {
  return new Promise((resolve, reject) => {
    const { child, withStderr } = start(command, args);
    const timer = setTimeout(() => fail(`employee did not finish in ${command.timeoutMs} ms`), command.timeoutMs);
    function fail(cause: string): void {
      clearTimeout(timer);
      child.kill("SIGKILL");
      reject(new Error(withStderr(cause)));
    }
    child.stdin.end();
    child.stdout.resume();
    child.on("error", (error) => fail(`employee cannot be started: ${error.message}`));
    child.on("close", (code, signal) => {
      if (code !== 0) {
        fail(describeExit(code, signal));
        return;
      }
      clearTimeout(timer);
      resolve();
    });
  });
}
