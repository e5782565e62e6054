/** An amount of money. A decimal string and a bigint keep every digit, and a number counts by its shortest form. */
export type Cost = string | bigint | number;

/** What an agent wants to do. Each rule reads the fields that it is about. */
export interface Request {
  /** Work, in prose. */
  task?: string;
  /** One step, in words. */
  action?: string;
  /** The name of the tool that is called. */
  tool?: string;
  /** The tool's input. */
  input?: object;
  /** What the call's paths are relative to. The default is the program's directory. */
  cwd?: string;
  /** More directories that the tool may take its paths from. */
  other_dirs?: readonly string[];
  /** Whether the call runs on another machine. */
  remote?: boolean;
  /** Facts that only the caller knows, for conditions. */
  context?: object;
  cost?: Cost;
  /** The task that the cost and the history count towards. */
  task_id?: string;
  /** From 0 to 1. */
  confidence?: number;
}

/** The tokens of a model call. The counts do not overlap, so `input` leaves out both cache counts. */
export interface Usage {
  model: string;
  input?: number;
  output?: number;
  cache_read?: number;
  cache_write?: number;
}

/** What was spent: money, or tokens that the contract's prices turn into money. */
export type Charge = { cost: Cost; usage?: never } | { usage: Usage; cost?: never };

/** Money to hold until the real cost is known. */
export type Reservation = { id: string; task_id?: string } & Charge;

/** A text for the gates: a draft meant for `path`, what `tool` returned for `input`, or with neither, a reply. */
export type Review = { text: string; task_id?: string } & (
  | { path?: string; tool?: never; input?: never }
  | { path?: never; tool: string; input?: object }
);
