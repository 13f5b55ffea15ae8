/**
 * The transposition table: buckets of four 64-bit entries, each read and written whole, so threads need no lock.
 * The hash is a one-to-one function of the position. Its top bits choose the bucket and the entry holds all the rest,
 * so two positions are never confused. An empty entry reads as "at least -256", which is true of any position.
 * Saved progress holds entries as they are, so a change to them, to the hash or to the ranks needs a new version of it.
 */
import { BOUNDS, BUCKET_BITS, BUCKET_BYTES, MIN_BUCKET_BITS, WORK_SHIFT } from "./layout";

const VALUE_BIAS = 256;
const IS_UPPER = 1 << 9;
const MOVE_SHIFT = 10;
const KEY_SHIFT: u64 = MIN_BUCKET_BITS;

export class Bounds {
  /** Multiplying by an odd number and folding the top half down can both be undone. */
  @inline static hash(key: u64): u64 {
    const mixed = key * 0x9e3779b97f4a7c15;
    return (mixed ^ (mixed >> 32)) * 0xc2b2ae3d27d4eb4f;
  }

  @inline static bucket(hash: u64): usize {
    return load<u32>(BOUNDS) + <u32>(hash >> (64 - <u64>load<u32>(BUCKET_BITS))) * BUCKET_BYTES;
  }

  @inline static holds(entry: u64, hash: u64): bool {
    return (entry ^ (hash << KEY_SHIFT)) >> KEY_SHIFT == 0;
  }

  @inline static ifHolds(slot: usize, hash: u64, otherwise: i32): i32 {
    const entry = atomic.load<u64>(slot);
    return select<i32>(<i32>entry, otherwise, Bounds.holds(entry, hash));
  }

  @inline static find(bucket: usize, hash: u64): i32 {
    const late = Bounds.ifHolds(bucket + 16, hash, Bounds.ifHolds(bucket + 24, hash, 0));
    return Bounds.ifHolds(bucket, hash, Bounds.ifHolds(bucket + 8, hash, late));
  }

  @inline static value(entry: i32): i32 {
    return (entry & (IS_UPPER - 1)) - VALUE_BIAS;
  }

  /** Whether the entry tells if the position reaches `target`. */
  @inline static settles(entry: i32, target: i32): bool {
    return Bounds.value(entry) < target == ((entry & IS_UPPER) != 0);
  }

  /** The lane that last reached a target, or -1. */
  @inline static move(entry: i32): i32 {
    return ((entry >> MOVE_SHIFT) & 15) - 1;
  }

  /** Replaces the position's own entry, or else the one that took the fewest nodes to prove. */
  @inline static save(bucket: usize, hash: u64, value: i32, isUpper: bool, move: i32, nodes: u32): void {
    let work = 32 - <i32>clz(nodes >> 1);
    let least = 32;
    let chosen = bucket;
    for (let slot = bucket; slot < bucket + BUCKET_BYTES; slot += 8) {
      const entry = atomic.load<u64>(slot);
      const entryWork = ((<i32>entry) >> WORK_SHIFT) & 31;
      if (Bounds.holds(entry, hash)) {
        work = max(work, entryWork);
        chosen = slot;
        break;
      }
      chosen = select<usize>(slot, chosen, entryWork < least);
      least = min(least, entryWork);
    }
    const facts = (max(work, 1) << WORK_SHIFT) | ((move + 1) << MOVE_SHIFT) | (isUpper ? IS_UPPER : 0);
    atomic.store<u64>(chosen, (hash << KEY_SHIFT) | (<u64>(facts | (value + VALUE_BIAS))));
  }
}

/** Splits each bucket in two, in place. Working from the end overwrites only what has been moved. */
export function doubleBounds(): void {
  const start = load<u32>(BOUNDS);
  const bits = load<i32>(BUCKET_BITS);
  const nextBit = <u64>(63 - (bits - MIN_BUCKET_BITS));
  for (let bucket = (1 << bits) - 1; bucket >= 0; bucket--) {
    for (let slot = 0; slot < BUCKET_BYTES; slot += 8) {
      const entry = load<u64>(start + bucket * BUCKET_BYTES + slot);
      const half = (<i32>(entry >> nextBit)) & 1;
      store<u64>(start + (2 * bucket + half) * BUCKET_BYTES + slot, entry);
      store<u64>(start + (2 * bucket + 1 - half) * BUCKET_BYTES + slot, 0);
    }
  }
  store<i32>(BUCKET_BITS, bits + 1);
}
