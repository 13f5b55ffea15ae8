/**
 * A sowing does the same whatever the other row holds, so it is worked out once and tried against a run of other rows.
 * A quiet move stores nothing: it stays in the mover's row, and is the only kind that leaves as many stones in play.
 */
import { Endgame } from "./endgame-index";
import { Gather } from "./gather";
import { CAPTURES_NOTHING, LINES, OWN, SOWING_AGAIN, SOWING_CROSSED, SOWING_GAIN, SOWING_LAST } from "./layout";
import { SOWING_STORED } from "./layout";
import { Row } from "./rows";

const NO_MOVE = -128;

export class Best {
  /** Branch-free, since which move is best cannot be predicted. */
  @inline static improve(best: usize, value: i32): void {
    const excess = value - <i32>load<i8>(best);
    store<i8>(best, value - (excess & (excess >> 31)));
  }

  @inline static improveAll(best: usize, values: v128): void {
    v128.store(best, i8x16.max_s(v128.load(best), values));
  }
}

/** Leaves the mover's row at `after`, and returns the lane where its last stone lies alone, or -1. */
export function sowRow(row: usize, sowing: usize, after: usize): i32 {
  v128.store(after, i8x16.add(v128.load(row), v128.load(sowing, OWN)));
  const last = load<i32>(sowing, SOWING_LAST);
  return last >= 0 && load<u8>(after + last) == 1 ? last : -1;
}

/** Writes to `best` the value of `mover` against each of `count` rows from rank `first`. It uses 16 bytes before `best`. */
export function tryMoves(mover: u32, first: u32, count: u32, quietToo: bool, best: usize): void {
  const row = Endgame.row(mover);
  const after = best - 16;
  for (let i: u32 = 0; i < count; i += 16) v128.store(best + i, i8x16.splat(<i8>NO_MOVE));
  for (let lanes = Row.occupied(v128.load(row)); lanes; lanes &= lanes - 1) {
    const sowing = Row.sowing(row, ctz(lanes));
    const alone = sowRow(row, sowing, after);
    const quiet = load<i32>(sowing, SOWING_STORED) == 0;
    const sown = Row.rank(after);
    const gain = load<i32>(sowing, SOWING_GAIN);
    const others = Endgame.raised(load<i32>(sowing, SOWING_CROSSED)) + (first << 2);
    if (alone >= 0) tryCapture(sown, alone, gain, quietToo || !quiet, others, count, best);
    else if (load<i32>(sowing, SOWING_AGAIN)) tryExtraTurn(sown, gain, others, count, best);
    else if (!quiet) tryScoring(Endgame.line(sown), gain, others, count, best);
    else if (quietToo) tryQuiet(Endgame.line(sown) + first, count, best);
  }
}

function tryQuiet(replies: usize, count: u32, best: usize): void {
  for (let i: u32 = 0; i < count; i += 16) Best.improveAll(best + i, i8x16.neg(v128.load(replies + i)));
}

function tryScoring(replies: usize, gain: i32, others: usize, count: u32, best: usize): void {
  const gains = i8x16.splat(<i8>gain);
  for (let i: u32 = 0; i < count; i += 16) {
    Best.improveAll(best + i, i8x16.sub(gains, Gather.bytes(replies, others + (i << 2))));
  }
}

function tryExtraTurn(sown: u32, gain: i32, others: usize, count: u32, best: usize): void {
  const lines = load<u32>(LINES);
  const gains = i8x16.splat(<i8>gain);
  for (let i: u32 = 0; i < count; i += 16) {
    Best.improveAll(best + i, i8x16.add(gains, Gather.indirect(sown, lines, others + (i << 2))));
  }
}

function tryCapture(sown: u32, lane: i32, gain: i32, missToo: bool, others: usize, count: u32, best: usize): void {
  const afterMiss = Endgame.line(sown);
  const afterCapture = Endgame.line(load<u32>(Endgame.cleared(lane) + (sown << 2)) >> 8);
  const cleared = Endgame.cleared(Row.bowls() - 1 - lane);
  const always = load<i32>(CAPTURES_NOTHING);
  for (let i: u32 = 0; i < count; i++) {
    const other = load<u32>(cleared + (load<u32>(others + (i << 2)) << 2));
    const victims = (<i32>other) & 255;
    if (victims | always) Best.improve(best + i, gain + 1 + victims - <i32>load<i8>(afterCapture + (other >> 8)));
    else if (missToo) Best.improve(best + i, gain - <i32>load<i8>(afterMiss + (other >> 8)));
  }
}
