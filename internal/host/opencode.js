// Written by `employee hook install`, which replaces any change that you make here.
// This plugin gives each event to `employee hook opencode`, and stops a call or withholds a result unless that agrees.
import { execFile } from "node:child_process";
import { appendFileSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const hook = {};

const project = fileURLToPath(new URL("../..", import.meta.url));

// opencode keeps its usage in a database, so we note it where the hook can read it.
const transcripts = join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "opencode", "employee");

/** Resolves to the hook's answer. Any failure, silence too, is a refusal. */
function runHook(payload) {
  return new Promise((resolve) => {
    const options = { timeout: hook.timeout * 1000, killSignal: "SIGKILL", windowsHide: true };
    const child = execFile(hook.command, hook.args, options, (error, stdout, stderr) => {
      try {
        if (error) throw error;
        resolve(JSON.parse(stdout));
      } catch (cause) {
        const refusal = stderr?.trim() || `Stopped, because the employee hook failed: ${cause.message}`;
        resolve({ refusal, failed: true });
      }
    });
    child.stdin?.on("error", () => {}); // The callback hears why the hook ended.
    child.stdin?.end(JSON.stringify(payload));
  });
}

/** The hook books a line at the next event, so nothing reads a transcript that has been idle for long. */
function removeOldTranscripts() {
  const oldest = Date.now() - 30 * 24 * 60 * 60 * 1000;
  try {
    for (const name of readdirSync(transcripts)) {
      if (statSync(join(transcripts, name)).mtimeMs < oldest) rmSync(join(transcripts, name));
    }
  } catch {
    // There are none yet, or another opencode has just removed one.
  }
}

export const Employee = async ({ directory }) => {
  removeOldTranscripts();
  let config = {};
  /** By session: the session that started it, and the contract's prompt. */
  const parents = new Map();
  const prompts = new Map();
  /** By call: what the model gets in the place of its error, or undefined if it may have that. */
  const judgedErrors = new Map();
  /** The replies that we saw begin. A fork copies finished ones, which were paid for. */
  const begun = new Set();
  /** The lines that could not be written yet. */
  const unwritten = [];
  let turnEnds = Promise.resolve();

  const rootOf = (session) => (parents.has(session) ? rootOf(parents.get(session)) : session);
  const transcriptOf = (session) => join(transcripts, `${rootOf(session)}.jsonl`);

  const send = (event, session, fields) =>
    runHook({
      hook_event_name: event,
      session_id: rootOf(session),
      transcript_path: transcriptOf(session),
      project,
      cwd: directory,
      ...fields,
    });

  const sendCall = (event, { tool, sessionID, callID, args }, fields) =>
    send(event, sessionID, {
      tool_name: tool,
      tool_input: args,
      tool_use_id: callID,
      mcp_servers: Object.keys(config.mcp ?? {}),
      ...fields,
    });

  const callKey = ({ sessionID, callID }) => `${sessionID} ${callID}`;

  /** opencode gives the model a thrown error as the call's result. */
  function obey(call, { refusal }) {
    if (!refusal) return;
    judgedErrors.set(callKey(call), refusal);
    throw new Error(refusal);
  }

  function writeUsage() {
    while (unwritten.length > 0) {
      mkdirSync(transcripts, { recursive: true, mode: 0o700 });
      appendFileSync(unwritten[0].path, unwritten[0].line);
      unwritten.shift();
    }
  }

  function noteUsage({ id, role, sessionID, modelID, tokens, time }) {
    if (role !== "assistant") return;
    if (!time.completed) {
      begun.add(id);
      return;
    }
    if (!begun.delete(id)) return;
    const line = JSON.stringify({ id, model: modelID, timestamp: new Date(), tokens });
    unwritten.push({ path: transcriptOf(sessionID), line: `${line}\n` });
    try {
      writeUsage();
    } catch {
      // The next call tries again, and is stopped if that fails too.
    }
  }

  /** No hook follows a call that fails, so its error is judged on its way to the model. */
  async function judgeError(part) {
    const { input, error, metadata } = part.state;
    let refusal = judgedErrors.get(callKey(part));
    if (!judgedErrors.has(callKey(part))) {
      const shown = metadata?.interrupted ? (metadata.output ?? error) : error;
      const answer = await sendCall("tool.error", { ...part, args: input }, { error: shown });
      refusal = answer.refusal;
      if (!answer.failed) judgedErrors.set(callKey(part), refusal);
    }
    if (refusal) part.state = { ...part.state, error: refusal, metadata: {} };
  }

  return {
    config: async (loaded) => {
      config = loaded;
    },

    "tool.execute.before": async (call, { args }) => {
      writeUsage();
      obey(call, await sendCall("tool.before", { ...call, args }));
    },

    "tool.execute.after": async (call, result) => {
      const fields = { tool_response: result?.output ?? result ?? "", file_text: result?.metadata?.display?.text };
      obey(call, await sendCall("tool.after", call, fields));
    },

    "experimental.chat.messages.transform": async (_input, { messages }) => {
      for (const part of messages.flatMap((message) => message.parts)) {
        if (part.type === "tool" && part.state.status === "error") await judgeError(part);
      }
    },

    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      if (!sessionID) return;
      if (!prompts.get(sessionID)) prompts.set(sessionID, (await send("session.start", sessionID)).context);
      if (prompts.get(sessionID)) system.push(prompts.get(sessionID));
    },

    "chat.message": async ({ sessionID }, { message, parts }) => {
      const words = parts.filter((part) => part.type === "text" && !part.synthetic);
      if (words.length === 0 || parents.has(sessionID)) return;
      const prompt = words.map((part) => part.text).join("\n");
      const { context } = await send("session.prompt", sessionID, { prompt });
      if (!context) return;
      const id = `${parts.at(-1).id}e`; // Parts are kept in the order of their ids.
      parts.push({ id, sessionID, messageID: message.id, type: "text", synthetic: true, text: context });
    },

    event: async ({ event: { type, properties } }) => {
      switch (type) {
        case "session.created":
        case "session.updated":
          if (properties.info.parentID) parents.set(properties.info.id, properties.info.parentID);
          break;
        case "message.updated":
          noteUsage(properties.info);
          break;
        case "session.idle":
          turnEnds = turnEnds.then(() => send("session.idle", properties.sessionID));
          break;
      }
    },

    // opencode does not wait for an event's handler before it exits.
    dispose: () => turnEnds,
  };
};
