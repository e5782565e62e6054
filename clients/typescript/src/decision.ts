export type Effect = "allow" | "ask" | "deny";

/** One rule's objection. */
export interface Reason {
  /** A rule, a gate's id, or "client" if the command gave no decision. */
  rule: string;
  message: string;
  effect?: Effect | "watch";
  /** The contract's path. */
  file?: string;
  field?: string;
  line?: number;
  /** The contract's entry that matched. */
  matched?: string;
}

export interface Allowed {
  effect: "allow";
  /** What a person approved, if anything. */
  reasons: Reason[];
  /** The findings of gates that only watch. */
  watched?: Reason[];
  /** Under which entry, and with what score, a model admitted the task. */
  admitted?: Reason[];
  /** The id of the stored question whose answer allows it. */
  approval?: string;
}

export interface Stopped {
  effect: "ask" | "deny";
  reasons: Reason[];
  /** The findings of gates that only watch. */
  watched?: Reason[];
  /** The id of the stored question, for a person to answer. */
  approval?: string;
}

/** The answer to a request. Go on only if its effect is "allow", in which case it also has the members of `Extra`. */
export type Decision<Extra = unknown> = (Allowed & Extra) | Stopped;

const headings: Record<Effect, string> = {
  allow: "Allowed by the employee contract",
  ask: "A person must approve this first, under the employee contract",
  deny: "Refused by the employee contract",
};

/** Returns a decision in words, for the model that made the request. */
export function explain(decision: Decision, heading: string = headings[decision.effect]): string {
  if (decision.reasons.length === 0) {
    return `${heading}.`;
  }
  const lines = decision.reasons.map((reason) => `- ${reason.rule}: ${reason.message}`);
  return [`${heading}:`, ...lines].join("\n");
}

/** An error that carries the decision which stopped something. */
export class RefusedError extends Error {
  override readonly name: string = "RefusedError";
  readonly decision: Stopped;

  constructor(decision: Stopped, heading?: string) {
    super(explain(decision, heading));
    this.decision = decision;
  }
}

/** Returns a denial that the client makes by itself. */
export function denial(rule: "client" | "request" | "approval", message: string): Stopped {
  return { effect: "deny", reasons: [{ rule, effect: "deny", message }] };
}

/** Returns undefined for a line that is not a decision. */
export function parseDecision(line: string): Decision | undefined {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    return undefined;
  }
  return isDecision(value) ? value : undefined;
}

function isDecision(value: unknown): value is Decision {
  if (!isObject(value)) {
    return false;
  }
  const hasEffect = value.effect === "allow" || value.effect === "ask" || value.effect === "deny";
  const hasReasons = Array.isArray(value.reasons) && value.reasons.every(isReason);
  return hasEffect && hasReasons;
}

function isReason(value: unknown): boolean {
  return isObject(value) && typeof value.rule === "string" && typeof value.message === "string";
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
