/**
 * Fills the endgame table a layer at a time, from fewer stones to more. A layer falls into splits, by how its stones
 * are shared between a heavy row and a light one. Quiet moves stay within a split, so threads can take one each.
 */
import { Endgame } from "./endgame-index";
import { Best, sowRow, tryMoves } from "./endgame-moves";
import { CAPTURES_NOTHING, LAYER, LEFTOVER_SIGN, LINES, NEXT_SPLIT, SOWING_STORED } from "./layout";
import { Row } from "./rows";

/** Each row of a run is written to its own line, and this many lines stay in the processor's cache. */
const RUN: u32 = 256;
const QUIET_MOVE_BYTES = 12;

export function fillLayer(scratch: usize): void {
  const stones = load<i32>(LAYER);
  for (;;) {
    const light = (stones >> 1) - atomic.add<i32>(NEXT_SPLIT, 1);
    if (light < 0) return;
    if (light == 0) fillFinished(stones);
    else fillSplit(stones - light, light, scratch + 16);
  }
}

function fillFinished(stones: i32): void {
  const value = load<i32>(LEFTOVER_SIGN) * stones;
  for (let rank = Row.firstRank(stones); rank < Row.firstRank(stones + 1); rank++) {
    store<i8>(Endgame.line(0) + rank, value);
    store<i8>(Endgame.line(rank), -value);
  }
}

/**
 * The light rows' scoring moves come first, as they need only earlier layers. A quiet move lowers its row's rank, so
 * heavy rows can then be finished in order: first with the move, and then waiting for the light row's quiet moves.
 */
function fillSplit(heavy: i32, light: i32, best: usize): void {
  const firstHeavy = Row.firstRank(heavy);
  const endHeavy = Row.firstRank(heavy + 1);
  const firstLight = Row.firstRank(light);
  const lights = Row.firstRank(light + 1) - firstLight;
  for (let first = firstHeavy; first < endHeavy; first += RUN) {
    for (let mover = firstLight; mover < firstLight + lights; mover++) {
      fillRun(mover, first, min(RUN, endHeavy - first), false, best);
    }
  }
  const quietMoves = (best + lights + 31) & ~15;
  const end = listQuietMoves(firstLight, lights, quietMoves, best);
  for (let rank = firstHeavy; rank < endHeavy; rank++) {
    fillRun(rank, firstLight, lights, true, best);
    const line = Endgame.line(rank) + firstLight;
    const occupied = Row.occupied(v128.load(Endgame.row(rank)));
    for (let move = quietMoves; move < end; move += QUIET_MOVE_BYTES) {
      if (load<i32>(move, 8) & occupied) continue;
      Best.improve(line + load<u32>(move), -(<i32>load<i8>(best + load<u32>(move, 4))));
    }
  }
}

function fillRun(mover: u32, first: u32, count: u32, quietToo: bool, best: usize): void {
  tryMoves(mover, first, count, quietToo, best);
  const lines = load<u32>(LINES) + (first << 2);
  for (let i: u32 = 0; i < count; i++) store<u8>(load<u32>(lines + (i << 2)) + mover, load<u8>(best + i));
}

/** For each: the row before and after, counted from `first`, and the facing lane whose stones would make it a capture. */
function listQuietMoves(first: u32, count: u32, list: usize, spare: usize): usize {
  for (let lane = 0; lane < Row.bowls(); lane++) {
    for (let i: u32 = 0; i < count; i++) {
      const row = Endgame.row(first + i);
      const sowing = Row.sowing(row, lane);
      if (!load<u8>(row + lane) || load<i32>(sowing, SOWING_STORED)) continue;
      const alone = sowRow(row, sowing, spare);
      if (alone >= 0 && load<i32>(CAPTURES_NOTHING)) continue;
      store<u32>(list, i);
      store<u32>(list, Row.rank(spare) - first, 4);
      store<i32>(list, alone < 0 ? 0 : 1 << (Row.bowls() - 1 - alone), 8);
      list += QUIET_MOVE_BYTES;
    }
  }
  return list;
}
