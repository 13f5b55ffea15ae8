import { isPlainObject, isRecord } from "./value-checks.js";

const MAX_CHARACTERS = 80;

/** A module's wrong answer, for a message. Unlike JSON, it shows what JSON cannot hold, such as NaN or a Set in a list. */
export function describeValue(value: unknown): string {
  const text = describeWithin(value, MAX_CHARACTERS);
  return text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)}...` : text;
}

/** It stops soon after `room` characters, since a value may be huge or hold itself. */
function describeWithin(value: unknown, room: number): string {
  if (Array.isArray(value)) return `[${describeMembers(value.entries(), room, () => "")}]`;
  if (isPlainObject(value))
    return `{${describeMembers(Object.entries(value), room, (key) => `${JSON.stringify(key)}:`)}}`;
  if (isRecord(value)) return `a ${value.constructor?.name}`;
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

function describeMembers<Key>(members: Iterable<[Key, unknown]>, room: number, labelOf: (key: Key) => string): string {
  let text = "";
  for (const [key, member] of members) {
    if (text.length >= room) break;
    if (text !== "") text += ",";
    text += labelOf(key) + describeWithin(member, room - text.length - 1);
  }
  return text;
}
