/** Recent results, direct-mapped. A key is two edges and a word that holds the third edge or names the operation. */
import { Edge } from "./nodes";

export const ENTRY_BYTES: u32 = 16;
/** No edge has its top three bits set. */
export const UNKNOWN: Edge = 0xffffffff;

export class Cache {
  static base: usize = 0;
  /** A power of two. */
  static entries: u32 = 0;

  /** Neighbouring g get neighbouring entries. In `and` and `xor`, g is the older operand, walked nearly in sequence. */
  @inline static entry(f: Edge, g: Edge, key: u32): usize {
    const mixed = ((u64((f << 1) | (g & 1)) << 32) | key) * 0x9e3779b97f4a7c15;
    const start = u32(((mixed ^ (mixed >> 32)) * 0xd6e8feb86659fd93) >> 32);
    return Cache.base + ((start + (g >> 1)) & (Cache.entries - 1)) * ENTRY_BYTES;
  }

  @inline static find(f: Edge, g: Edge, key: u32): Edge {
    const entry = Cache.entry(f, g, key);
    const difference = (load<u32>(entry) ^ f) | (load<u32>(entry, 4) ^ g) | (load<u32>(entry, 8) ^ key);
    return difference == 0 ? load<u32>(entry, 12) : UNKNOWN;
  }

  @inline static save(f: Edge, g: Edge, key: u32, result: Edge): void {
    const entry = Cache.entry(f, g, key);
    store<u32>(entry, f);
    store<u32>(entry, g, 4);
    store<u32>(entry, key, 8);
    store<u32>(entry, result, 12);
  }

  static clear(): void {
    memory.fill(Cache.base, 0, Cache.entries * ENTRY_BYTES);
  }
}
