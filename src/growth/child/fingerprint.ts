/** A hash of a value's contents, to see whether an input changed and whether two processes gave one answer. */
import { types } from "node:util";

export interface Fingerprint {
  hash: number;
  /** It holds closures or private fields, which the hash cannot see. */
  opaque: boolean;
}

const float = new Float64Array(1);
const words = new Int32Array(float.buffer);

function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return (product ^ (product >>> 15)) + 1;
}

function hashOfPrimitive(value: unknown): number {
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return hashOfPrimitive(Number(value));
  if (typeof value === "number" && !Number.isNaN(value)) {
    // Sums taken in another order differ in their last digits. Adding 0 turns −0 into 0.
    const rounded = Math.fround(value);
    float[0] = (Number.isSafeInteger(value) || !Number.isFinite(rounded) ? value : rounded) + 0;
    return mix(mix(1, words[0]), words[1]);
  }
  const text = `${typeof value} ${typeof value === "bigint" ? value.toString(16) : String(value)}`;
  let hash = 2;
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}

const isObject = (value: unknown): value is object => Object(value) === value;

function partsOf(value: object): { parts: ArrayLike<unknown>; ordered: boolean } {
  if (Array.isArray(value) || types.isTypedArray(value)) return { parts: value, ordered: true };
  if (types.isAnyArrayBuffer(value)) return { parts: new Uint8Array(value), ordered: true };
  if (value instanceof DataView) return { parts: [value.buffer], ordered: true };
  if (value instanceof Date) return { parts: [value.getTime()], ordered: true };
  if (value instanceof Set || value instanceof Map) return { parts: [...(value as Iterable<unknown>)], ordered: false };
  return { parts: Object.entries(value), ordered: false };
}

function hidesState(prototype: unknown): boolean {
  if (!isObject(prototype)) return false;
  const source = String(prototype.constructor);
  return (
    /\.#|^function (Function|Weak\w+)\(/.test(source) ||
    "next" in prototype ||
    hidesState(Object.getPrototypeOf(prototype))
  );
}

/** A typed array equals a plain one, and the order of keys or set members is ignored. Walks without recursion, for linked lists. */
export function fingerprint(root: unknown): Fingerprint {
  const hashes = new Map<object, number>();
  const prototypes = new Set<unknown>();
  const stack = [{ value: {}, parts: [root] as ArrayLike<unknown>, ordered: true, next: 0, hash: 3 }];
  for (;;) {
    const top = stack[stack.length - 1];
    if (top.next === top.parts.length) {
      stack.pop();
      if (stack.length === 0) return { hash: top.hash, opaque: [...prototypes].some(hidesState) };
      hashes.set(top.value, mix(top.hash, top.next));
      continue;
    }
    const part = top.parts[top.next];
    const hash = isObject(part) ? hashes.get(part) : hashOfPrimitive(part);
    if (hash === undefined) {
      const value = part as object;
      // A cycle back to this value sees the 0.
      hashes.set(value, 0);
      prototypes.add(Object.getPrototypeOf(value));
      stack.push({ value, ...partsOf(value), next: 0, hash: 3 });
    } else {
      top.hash = top.ordered ? mix(top.hash, hash) : (top.hash + hash) | 0;
      top.next++;
    }
  }
}
