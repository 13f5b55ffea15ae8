import { Bdd } from "./bdd.js";
import { BitVector } from "../builders/bit-vector.js";
import { isPlainObject } from "../../common/arguments.js";
import { Zdd } from "../zdd/zdd.js";

/** The handles in what a scope returns. */
export function handlesIn(result: unknown): (Bdd | Zdd)[] {
  // Iterating over a Set also visits what is added meanwhile, so this needs no recursion and survives cycles.
  const found = new Set<unknown>([result]);
  for (const value of found) {
    for (const part of partsOf(value)) if (typeof part === "object") found.add(part);
  }
  return [...found].filter((value) => value instanceof Bdd || value instanceof Zdd);
}

function partsOf(value: unknown): Iterable<unknown> {
  if (value instanceof BitVector) return value.bits;
  if (Array.isArray(value) || value instanceof Set || value instanceof Map) return value;
  return isPlainObject(value) ? Object.values(value) : [];
}
