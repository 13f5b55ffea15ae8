/** Recent results, direct-mapped. A key is two edges and a word that holds the third edge or names the operation. */
import { Marks } from "./compact";
import { Edge, FALSE } from "./nodes";
import { Unique } from "./unique";

export const ENTRY_BYTES: u32 = 16;
/** No edge has its top three bits set. */
export const UNKNOWN: Edge = 0xffffffff;
/** A key with this bit holds no edge. One with the next bit holds a cube, and so differs from any of `ite`. */
export const PLAIN_KEY: u32 = 1 << 31;
export const CUBE_KEY: u32 = 1 << 30;

/** One key in this many is sampled. */
export const SAMPLING: u32 = 64;

export class Cache {
  static base: usize = 0;
  /** A power of two. */
  static entries: u32 = 0;
  /**
   * The fingerprints of a sample of the keys that were saved. It remembers far longer than the cache, and so can count
   * the results that were computed again only because the cache had lost them.
   */
  static sample: usize = 0;
  static sampleSlots: u32 = 0;
  static sampledRepeats: u32 = 0;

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
    if (((entry - Cache.base) & ((SAMPLING - 1) * ENTRY_BYTES)) == 0) Cache.countIfRepeat(f, g, key);
    Cache.write(entry, f, g, key, result);
  }

  static countIfRepeat(f: Edge, g: Edge, key: u32): void {
    const hash = Unique.hash(key, f, g);
    const slot = Cache.sample + (u32(((hash >> 32) * Cache.sampleSlots) >> 32) << 2);
    Cache.sampledRepeats += u32(load<u32>(slot) == u32(hash));
    store<u32>(slot, u32(hash));
  }

  @inline static write(entry: usize, f: Edge, g: Edge, key: u32, result: Edge): void {
    store<u32>(entry, f);
    store<u32>(entry, g, 4);
    store<u32>(entry, key, 8);
    store<u32>(entry, result, 12);
  }

  /** After a compaction: copies the entries whose nodes all live, with their new edges, to `start`. Returns their end. */
  static copySurvivors(start: usize, end: usize): usize {
    let copy = start;
    const cacheEnd = Cache.base + Cache.entries * ENTRY_BYTES;
    for (let entry = Cache.base; entry < cacheEnd && copy + ENTRY_BYTES <= end; entry += ENTRY_BYTES) {
      const f = load<u32>(entry);
      const g = load<u32>(entry, 4);
      const key = load<u32>(entry, 8);
      const result = load<u32>(entry, 12);
      const h = key & PLAIN_KEY ? FALSE : key & ~CUBE_KEY;
      // One branch on all four is quicker than four that cannot be predicted.
      const lives =
        u32(Marks.has(f >> 1)) & u32(Marks.has(g >> 1)) & u32(Marks.has(h >> 1)) & u32(Marks.has(result >> 1));
      if (!(lives & u32(f != FALSE))) continue;
      store<u32>(copy, Marks.forward(f));
      store<u32>(copy, Marks.forward(g), 4);
      store<u32>(copy, key - h + Marks.forward(h), 8);
      store<u32>(copy, Marks.forward(result), 12);
      copy += ENTRY_BYTES;
    }
    return copy;
  }

  /** Empties the cache, and then puts back the entries from `start` to `end`. */
  static refill(start: usize, end: usize): void {
    memory.fill(Cache.base, 0, Cache.entries * ENTRY_BYTES);
    memory.fill(Cache.sample, 0, Cache.sampleSlots << 2);
    for (let copy = start; copy < end; copy += ENTRY_BYTES) {
      const f = load<u32>(copy);
      const g = load<u32>(copy, 4);
      const key = load<u32>(copy, 8);
      Cache.write(Cache.entry(f, g, key), f, g, key, load<u32>(copy, 12));
    }
  }
}
