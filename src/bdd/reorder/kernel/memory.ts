/** Memory for one sifting. Nothing ever moves, and freed blocks are kept in a list for each power of two. */
import { outOfMemory } from "./host";

const MIN_SIZE_BITS: u32 = 4;
const FREE_LISTS: usize = memory.data(32 * 4);
const MAX_ADDRESS: u64 = 0xffff0000;

let end: usize = (__heap_base + 63) & ~63;

/** A block that is never freed. It is zero, and aligned to 16 bytes. */
export function reserve(bytes: u64): usize {
  const start = end;
  const newEnd = u64(start) + ((bytes + 15) & ~15);
  const missingPages = i32(newEnd >> 16) + 1 - memory.size();
  // Growing is slow, so it takes a quarter more than it needs where it can.
  if (missingPages > 0 && memory.grow(missingPages + (memory.size() >> 2)) < 0 && memory.grow(missingPages) < 0) {
    outOfMemory();
  }
  if (newEnd > MAX_ADDRESS) outOfMemory();
  end = usize(newEnd);
  return start;
}

/** The exponent of the smallest block that holds this many words. */
export function sizeBitsFor(words: u32): u32 {
  return max(MIN_SIZE_BITS, 34 - clz(words));
}

export function allocate(sizeBits: u32): usize {
  const list = FREE_LISTS + (sizeBits << 2);
  const block = load<usize>(list);
  if (block == 0) return reserve(u64(1) << sizeBits);
  store<usize>(list, load<usize>(block));
  return block;
}

export function release(block: usize, sizeBits: u32): void {
  const list = FREE_LISTS + (sizeBits << 2);
  store<usize>(block, load<usize>(list));
  store<usize>(list, block);
}

/** An array of words, without a length. */
@unmanaged
export class Words {
  /** It starts as zeros. */
  static make(length: u32): Words {
    return changetype<Words>(reserve(u64(length) << 2));
  }

  @inline @operator("[]") get(index: u32): u32 {
    return load<u32>(changetype<usize>(this) + (index << 2));
  }

  @inline @operator("[]=") set(index: u32, value: u32): void {
    store<u32>(changetype<usize>(this) + (index << 2), value);
  }

  clear(length: u32): void {
    memory.fill(changetype<usize>(this), 0, length << 2);
  }
}
