/**
 * The transposition table. A bucket has two entries of 16 bytes: one keeps the deepest recent result, the other
 * the latest. An entry is its key xor its data, then its data, so a half-written one matches nothing.
 */
import { NO_MOVE } from "./constants";
import { TABLE } from "./layout";
import { Position } from "./position";

let bucketShift: u64 = 63;
let generation: i32 = 0;

/** The entry that `Table.find` last found. */
let found: u64 = 0;

export function setTableBuckets(log2Buckets: i32): void {
  bucketShift = 64 - log2Buckets;
}

export function ageTable(): void {
  generation = (generation + 1) & 0xff;
}

export class Table {
  /** `context` stands for whatever else the score depends on. */
  @inline static key(ply: i32, context: i32): u64 {
    const hash = Position.hash(ply) + <u64>context;
    return (hash ^ (hash >> 32)) * 0xd6e8feb86659fd93;
  }

  @inline static bucket(key: u64): i32 {
    return TABLE + ((<i32>(key >> bucketShift)) << 5);
  }

  /** Looks the position up. When it is absent, the entry has no bound and no move. */
  @inline static find(ply: i32, context: i32): void {
    const key = Table.key(ply, context);
    const bucket = Table.bucket(key);
    const deepest = load<u64>(bucket, 8);
    const latest = load<u64>(bucket, 24);
    if ((load<u64>(bucket) ^ deepest) == key) found = deepest;
    else found = (load<u64>(bucket, 16) ^ latest) == key ? latest : <u64>NO_MOVE;
  }

  @inline static move(): i32 {
    return (<i32>found) & 0xff;
  }

  @inline static depth(): i32 {
    return ((<i32>found) >> 8) & 0xff;
  }

  @inline static bound(): i32 {
    return ((<i32>found) >> 16) & 0xff;
  }

  @inline static score(): i32 {
    return <i32>(found >> 32);
  }

  @inline static save(ply: i32, context: i32, move: i32, depth: i32, bound: i32, score: i32): void {
    const key = Table.key(ply, context);
    const bucket = Table.bucket(key);
    const data = ((<u64>score) << 32) | (<u64>(<u32>(move | (depth << 8) | (bound << 16) | (generation << 24))));
    const deepest = load<u64>(bucket, 8);
    const outranked = depth >= (((<i32>deepest) >> 8) & 0xff) || (<i32>deepest) >>> 24 != generation;
    const entry = outranked || (load<u64>(bucket) ^ deepest) == key ? bucket : bucket + 16;
    store<u64>(entry, key ^ data);
    store<u64>(entry, data, 8);
  }
}
