/** The linear algorithm on 32-bit integers, a block at a time, with no branch that depends on a sum. */

export const BLOCK_LENGTH: i32 = 4096;
export const BLOCK: usize = memory.data(BLOCK_LENGTH * 4, 16);

/** The bytes in a quarter of the block. Each quarter has a vector lane. */
const QUARTER: usize = BLOCK_LENGTH;
/** 1,024 values below 2^21 cannot overflow a lane. */
const SAFE_BITS = 21;
const LANES: usize = memory.data(64, 16);

let best: i64 = 0;
let sum: i64 = 0;
/** Set once a block was too large for the lanes. Later blocks then skip them. */
let wide = false;

export function reset(): void {
  best = 0;
  sum = 0;
  wide = false;
}

export function result(): f64 {
  return f64(best);
}

/** Takes in the first `length` values of the block. */
export function addBlock(length: i32): void {
  if (length == BLOCK_LENGTH && !wide) {
    if (addInLanes()) return;
    wide = true;
  }
  addOneByOne(length);
}

function addOneByOne(length: i32): void {
  // The running sum is kept as a total less its lowest point, so that no step waits for the one before to be clamped.
  let total = sum;
  let lowest: i64 = 0;
  let highest = best;
  const end = BLOCK + usize(length) * 4;
  for (let at = BLOCK; at < end; at += 4) {
    total += i64(load<i32>(at));
    lowest = min(lowest, total);
    highest = max(highest, total - lowest);
  }
  sum = total - lowest;
  best = highest;
}

/** Sums the four quarters side by side, then joins them. Changes nothing, and is false, if a lane could overflow. */
function addInLanes(): bool {
  let total = i32x4.splat(0);
  let lowest = total;
  let highest = total;
  let within = total;
  let sizes = total;
  for (let at = BLOCK; at < BLOCK + QUARTER; at += 16) {
    const a = v128.load(at);
    const b = v128.load(at, QUARTER);
    const c = v128.load(at, 2 * QUARTER);
    const d = v128.load(at, 3 * QUARTER);
    sizes = v128.or(sizes, v128.or(v128.or(i32x4.abs(a), i32x4.abs(b)), v128.or(i32x4.abs(c), i32x4.abs(d))));

    const abFront = v128.shuffle<i32>(a, b, 0, 4, 1, 5);
    const cdFront = v128.shuffle<i32>(c, d, 0, 4, 1, 5);
    const abBack = v128.shuffle<i32>(a, b, 2, 6, 3, 7);
    const cdBack = v128.shuffle<i32>(c, d, 2, 6, 3, 7);
    const first = i32x4.add(total, v128.shuffle<i64>(abFront, cdFront, 0, 2));
    const second = i32x4.add(first, v128.shuffle<i64>(abFront, cdFront, 1, 3));
    const third = i32x4.add(second, v128.shuffle<i64>(abBack, cdBack, 0, 2));
    total = i32x4.add(third, v128.shuffle<i64>(abBack, cdBack, 1, 3));

    highest = i32x4.max_s(highest, i32x4.max_s(i32x4.max_s(first, second), i32x4.max_s(third, total)));
    lowest = i32x4.min_s(lowest, first);
    within = i32x4.max_s(within, i32x4.sub(first, lowest));
    lowest = i32x4.min_s(lowest, second);
    within = i32x4.max_s(within, i32x4.sub(second, lowest));
    lowest = i32x4.min_s(lowest, third);
    within = i32x4.max_s(within, i32x4.sub(third, lowest));
    lowest = i32x4.min_s(lowest, total);
    within = i32x4.max_s(within, i32x4.sub(total, lowest));
  }
  if (v128.any_true(i32x4.shr_u(sizes, SAFE_BITS))) return false;

  v128.store(LANES, total);
  v128.store(LANES, lowest, 16);
  v128.store(LANES, highest, 32);
  v128.store(LANES, within, 48);
  for (let lane = LANES; lane < LANES + 16; lane += 4) {
    best = max(best, max(sum + i64(load<i32>(lane, 32)), i64(load<i32>(lane, 48))));
    sum = i64(load<i32>(lane)) + max(sum, -i64(load<i32>(lane, 16)));
  }
  return true;
}
