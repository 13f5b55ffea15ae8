/**
 * Finds or makes the one node with a given level and children.
 *
 * A depth-first operation makes most nodes straight after one of their children. Such a node is found by looking
 * next to that child, so it is never hashed and costs no cache miss. The rest go in a table with linear probing,
 * whose slots carry hash bits above the index: a new node costs one miss there, and a false match is rare.
 */
import { Edge, Nodes } from "./nodes";

export class Unique {
  static base: usize = 0;
  static slots: u32 = 0;
  static used: u32 = 0;
  /** The use at which the next collection is due. */
  static limit: u32 = 0;
  static indexMask: u32 = 0;

  @inline static hasRoom(): bool {
    return Nodes.count < Nodes.limit && Unique.used < Unique.limit;
  }

  /** Needs `hasRoom`. It never collects, so the caller's edges stay valid. */
  @inline static node(level: u32, low: Edge, high: Edge): Edge {
    if (low == high) return low;
    const complement = low & 1;
    return (Unique.indexOf(level, low ^ complement, high ^ complement) << 1) | complement;
  }

  /** The node with just these fields, whatever the rule of reduction. Needs `hasRoom`. */
  @inline static indexOf(level: u32, low: Edge, high: Edge): u32 {
    let index = Nodes.afterChildren(low, high);
    if (index == Nodes.count) Nodes.write(Nodes.count++, level, low, high);
    else if (!Nodes.holds(index, level, low, high)) index = Unique.findOrAdd(level, low, high);
    return index;
  }

  @inline static findOrAdd(level: u32, low: Edge, high: Edge): u32 {
    const hash = Unique.hash(level, low, high);
    const tag = Unique.tag(hash);
    let slot = Unique.home(hash);
    for (let entry = Unique.read(slot); entry != 0; entry = Unique.read(slot)) {
      const index = entry ^ tag;
      if (index <= Unique.indexMask && Nodes.holds(index, level, low, high)) return index;
      slot = Unique.next(slot);
    }
    Unique.fill(slot, tag | Nodes.count);
    Nodes.write(Nodes.count, level, low, high);
    return Nodes.count++;
  }

  static rebuild(): void {
    memory.fill(Unique.base, 0, Unique.slots << 2);
    Unique.used = 0;
    for (let index: u32 = 1; index < Nodes.count; index++) {
      const low = Nodes.low(index << 1);
      const high = Nodes.high(index << 1);
      if (Nodes.afterChildren(low, high) == index) continue;
      const hash = Unique.hash(Nodes.level(index << 1), low, high);
      let slot = Unique.home(hash);
      while (Unique.read(slot) != 0) slot = Unique.next(slot);
      Unique.fill(slot, Unique.tag(hash) | index);
    }
  }

  @inline static hash(level: u32, low: Edge, high: Edge): u64 {
    const mixed = ((u64(low) << 32) | high) * 0x9e3779b97f4a7c15 + level;
    return (mixed ^ (mixed >> 32)) * 0xd6e8feb86659fd93;
  }

  @inline static home(hash: u64): u32 {
    return u32(((hash >> 32) * Unique.slots) >> 32);
  }

  @inline static tag(hash: u64): u32 {
    return u32(hash) & ~Unique.indexMask;
  }

  @inline static next(slot: u32): u32 {
    return slot + 1 == Unique.slots ? 0 : slot + 1;
  }

  @inline static read(slot: u32): u32 {
    return load<u32>(Unique.base + (slot << 2));
  }

  @inline static fill(slot: u32, entry: u32): void {
    store<u32>(Unique.base + (slot << 2), entry);
    Unique.used++;
  }
}
