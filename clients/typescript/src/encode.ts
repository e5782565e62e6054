// JSON.stringify writes NaN as null and a Map as {}, and leaves out what is undefined. Each of those would hide
// something from a rule, so requests are written here, and what JSON cannot hold is an error.

import { isObject } from "./decision.js";

const decimal = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;

/** Returns the line for a request. `defaults` has the fields to send where the request has none. */
export function encodeRequest(op: string, request: unknown, defaults: object = {}): string {
  if (!isPlainObject(request)) {
    throw new TypeError("it is not a plain object");
  }
  if (Object.hasOwn(request, "op")) {
    throw new TypeError("it has an op of its own");
  }
  const members = op === "admit" ? [] : [`"op":"${op}"`];
  for (const [key, value] of Object.entries({ ...defaults, ...request })) {
    members.push(`${JSON.stringify(key)}:${encodeField(key, value)}`);
  }
  return `{${members.join(",")}}\n`;
}

function encodeField(key: string, value: unknown): string {
  requireValue(key, value);
  if (key === "cost" && typeof value === "string") {
    if (!decimal.test(value)) {
      throw new TypeError(`cost is ${JSON.stringify(value)}, which is not a decimal number`);
    }
    return value;
  }
  if (key === "text" && typeof value === "string") {
    // The command refuses half of a surrogate pair, which is what cutting a result to a length can leave.
    return JSON.stringify(value.toWellFormed());
  }
  if (key === "usage" && isObject(value)) {
    for (const [name, count] of Object.entries(value)) {
      requireValue(`usage.${name}`, count);
    }
  }
  return encodeValue(key, value, []);
}

// A cost or a task's id that is undefined is most often a look-up that failed, and without it a cap would not hold.
function requireValue(path: string, value: unknown): void {
  if (value === undefined || value === null) {
    throw new TypeError(`${path} is ${value}; give it a value or leave it out`);
  }
}

function encodeValue(path: string, value: unknown, parents: object[]): string {
  switch (typeof value) {
    case "string":
      return JSON.stringify(value);
    case "boolean":
    case "bigint":
      return String(value);
    case "number":
      if (!Number.isFinite(value)) {
        throw new TypeError(`${path} is ${value}`);
      }
      return String(value);
    case "object":
      return value === null ? "null" : encodeObject(path, value, parents);
    case "undefined":
      throw new TypeError(`${path} is undefined`);
    default:
      throw new TypeError(`${path} is a ${typeof value}`);
  }
}

function encodeObject(path: string, value: object, ancestors: object[]): string {
  if (ancestors.includes(value)) {
    throw new TypeError(`${path} contains itself`);
  }
  const parents = [...ancestors, value];
  if (Array.isArray(value)) {
    const items = Array.from(value, (item, index) => encodeValue(`${path}[${index}]`, item, parents));
    return `[${items.join(",")}]`;
  }
  if (isPlainObject(value)) {
    // Within a tool's input, a member that is undefined is one that was not given, to the tool as to the rules.
    const members = Object.entries(value)
      .filter(([, member]) => member !== undefined)
      .map(([key, member]) => `${JSON.stringify(key)}:${encodeValue(`${path}.${key}`, member, parents)}`);
    return `{${members.join(",")}}`;
  }
  const json: unknown = "toJSON" in value && typeof value.toJSON === "function" ? value.toJSON() : null;
  if (json === null) {
    throw new TypeError(`${path} is a ${value.constructor?.name} that has no form in JSON`);
  }
  return encodeValue(path, json, parents);
}

// Test runners such as Jest have an Object.prototype of their own, so the prototype is known by its place.
function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (!isObject(value)) {
    return false;
  }
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}
