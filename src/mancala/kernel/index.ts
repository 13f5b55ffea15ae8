/** What the kernel offers to engine/kernel.ts. */
import { Cells } from "./cells";
import { MAX_LINE, MOVE_STRIDE } from "./constants";
import { LAPS, LEADS, LINES, HISTORY_SCORES, HISTORY_SCORES_BYTES, TABLE } from "./layout";
import { Packed } from "./packed";
import { buildPackedTables } from "./packed-tables";
import { Game } from "./play";
import { Position } from "./position";
import { Wide } from "./wide";

// Exported first so that it is compiled first: the compiler cannot inline Search.after while inside Search.after.
export { search } from "./search";
export { estimate } from "./horizon";
export { perft } from "./perft";
export { beginSearch, estimateCount, movesPlayed, wasStopped } from "./progress";
export { searchRootMove } from "./search";
export { useNetwork } from "./evaluation";
export { setWeight, weight } from "./network";
export { setRules } from "./settings";
export { setStalling } from "./stalling";
export { ageTable, setTableBuckets } from "./table";

export function moveStride(): i32 {
  return MOVE_STRIDE;
}

export function tableAddress(): i32 {
  return TABLE;
}

/** Makes `slot` the last step of a lap. */
export function setLapEnd(lap: i32, step: i32, slot: i32): void {
  Cells.setByte(LAPS, lap << 5, step + 1);
  Cells.setByte(LAPS, (lap << 5) + step + 1, slot);
}

/** To be called once the rules and laps are set. */
export function buildTables(): void {
  if (!WIDE) buildPackedTables();
}

export function clearTables(tableBytes: i32): void {
  memory.fill(HISTORY_SCORES, 0, HISTORY_SCORES_BYTES);
  memory.fill(TABLE, 0, tableBytes);
}

export function setCount(ply: i32, slot: i32, count: i32): void {
  if (WIDE) Wide.setCount(ply, slot, count);
  else store<u8>(Packed.address(ply) + slot, count);
}

export function count(ply: i32, slot: i32): i32 {
  return Position.count(ply, slot);
}

export function setLead(ply: i32, lead: i32): void {
  Cells.setInt(LEADS, ply, lead);
}

export function play(ply: i32, move: i32, quiet: i32): i32 {
  return Game.play(ply, move, quiet);
}

export function tacticalScore(ply: i32, move: i32): i32 {
  Position.scoreTactics(ply);
  return Position.tacticalScore(ply, move);
}

export function lineMove(ply: i32, index: i32): i32 {
  return Cells.byte(LINES, ply * MAX_LINE + index);
}
