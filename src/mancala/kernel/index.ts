/** What the kernel offers to engine/kernel.ts. */
import { Cells } from "./cells";
import { MAX_PLY, MOVE_STRIDE } from "./constants";
import { LAPS, LEADS, LINES, MERITS, MERITS_BYTES, TABLE } from "./layout";
import { Packed } from "./packed";
import { buildPackedTables } from "./packed-tables";
import { Game } from "./play";
import { Position } from "./position";
import { Wide } from "./wide";

// Exported first so that it is compiled first: the compiler cannot inline Search.after while inside Search.after.
export { search } from "./search";
export { perft } from "./perft";
export { beginSearch, guessCount, movesPlayed, searchRootMove, wasStopped } from "./search";
export { setRules } from "./settings";
export { setStalling } from "./stalling";
export { ageTable, setTableBuckets } from "./table";

export function moveStride(): i32 {
  return MOVE_STRIDE;
}

export function tableAddress(): i32 {
  return TABLE;
}

export function extendLap(move: i32, slot: i32): void {
  const size = Cells.byte(LAPS, move << 5) + 1;
  Cells.setByte(LAPS, move << 5, size);
  Cells.setByte(LAPS, (move << 5) + size, slot);
}

/** To be called once the rules and laps are set. */
export function buildTables(): void {
  if (!WIDE) buildPackedTables();
}

export function forget(tableBytes: i32): void {
  memory.fill(MERITS, 0, MERITS_BYTES);
  memory.fill(TABLE, 0, tableBytes);
}

export function setCount(ply: i32, slot: i32, count: i32): void {
  if (WIDE) Wide.setCount(ply, slot, count);
  else store<u8>(Packed.address(ply) + slot, count);
}

export function count(ply: i32, slot: i32): i32 {
  return Position.count(ply, slot);
}

export function setLead(lead: i32): void {
  Cells.setInt(LEADS, 0, lead);
}

export function play(move: i32, quiet: i32): i32 {
  return Game.play(0, move, quiet);
}

export function promise(move: i32): i32 {
  Position.weighMoves(0);
  return Position.promise(0, move);
}

/** A move of the line that follows the root move last searched. */
export function lineMove(index: i32): i32 {
  return Cells.byte(LINES, MAX_PLY + index);
}
