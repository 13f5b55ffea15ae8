/** Turns the laps into the tables of a packed board, so that no rule setting costs anything during the search. */
import { AGAIN, CAPTURE_NONE, CAPTURE_OPPOSITE, FIRST_VICTIM_ROW, ROWS_PER_INPUT, SCORED } from "./constants";
import { Lap, OTHER_STORE, OWN_STORE } from "./laps";
import { TACTICS_VECTORS, SOW_FACTS, SOW_VECTORS } from "./layout";
import { bowls, capture, directions, extraTurn, relay } from "./settings";

/** A sowing's facts: its result before any capture (two bytes), a bit for the bowl it may capture from, and its last slot. */
export const FACT_LAST_BOWL: i32 = SOW_FACTS + 2;
export const FACT_LAST_SLOT: i32 = SOW_FACTS + 3;

export class Sowing {
  /** Where the tables have the sowing of `count` stones from the bowl in `slot`, in the direction of `move`. */
  @inline static entry(slot: i32, move: i32, count: i32): i32 {
    return ((slot & 8) << 9) + (count << 4) + (move & 8) + (slot & 7);
  }
}

/** Vectors for the tactical scores, a lane for each move. 0xff marks a true lane. */
export const IS_MOVE: i32 = TACTICS_VECTORS;
export const STEPS_TO_STORE: i32 = TACTICS_VECTORS + 16;
export const LAP_SIZE: i32 = TACTICS_VECTORS + 32;
export const MOVES_AGAIN: i32 = TACTICS_VECTORS + 48;
export const RING_SIZE: i32 = TACTICS_VECTORS + 64;
export const FACING: i32 = TACTICS_VECTORS + 80;
export const MAY_CAPTURE: i32 = TACTICS_VECTORS + 96;
export const MIN_VICTIM: i32 = TACTICS_VECTORS + 112;
export const ORIGINS: i32 = TACTICS_VECTORS + 128;
export const GOES_LEFT: i32 = TACTICS_VECTORS + 144;
/** Constants are kept here too: V8 loads a vector faster than it builds one. */
export const BOWLS: i32 = TACTICS_VECTORS + 160;
export const ONES: i32 = TACTICS_VECTORS + 176;
/** Vectors for the network's inputs, a lane for each bowl: its bit in its row, and that of the bowl that faces it. */
export const BOWL_BITS: i32 = TACTICS_VECTORS + 192;
export const FACING_BITS: i32 = TACTICS_VECTORS + 208;
/** The lanes that hold a bowl, in order. */
export const USED_LANES: i32 = TACTICS_VECTORS + 224;
export const LAST_SAFE_ROW: i32 = TACTICS_VECTORS + 240;
export const LAST_ROW: i32 = TACTICS_VECTORS + 256;
export const VICTIM_ROWS: i32 = TACTICS_VECTORS + 272;

export function buildPackedTables(): void {
  v128.store(BOWLS, i8x16.splat(<i8>bowls));
  v128.store(ONES, i8x16.splat(1));
  buildInputVectors();
  for (let direction = 0; direction < directions; direction++) {
    for (let bowl = 0; bowl < bowls; bowl++) {
      buildSowings(bowl, 8 * direction);
      if (relay) buildSowings(bowl + 8, 8 * direction);
      buildTacticsLane(bowl + 8 * direction);
    }
  }
}

function buildSowings(origin: i32, move: i32): void {
  const lap = Lap.from(origin, move);
  let sown = i8x16.splat(0);
  let gain = 0;
  let flags = 0;
  for (let count = 1; count < 256; count++) {
    const slot = Lap.slot(lap, (count - 1) % Lap.size(lap));
    if (slot >= OWN_STORE) flags = SCORED;
    if (slot == OWN_STORE) gain++;
    if (slot == OTHER_STORE) gain--;
    sown = i8x16.add(sown, oneLane(slot, 1));

    const entry = Sowing.entry(origin, move, count);
    v128.store(entry << 4, i8x16.sub(sown, oneLane(origin, count)), SOW_VECTORS);
    store<i16>(entry << 2, (gain << 3) | flags | (extraTurn && slot == OWN_STORE ? AGAIN : 0), SOW_FACTS);
    const mayCapture = capture != CAPTURE_NONE && slot < 8 && count <= Lap.size(lap);
    store<u8>(entry << 2, i32(mayCapture) << slot, FACT_LAST_BOWL);
    store<u8>(entry << 2, slot, FACT_LAST_SLOT);
  }
}

function buildTacticsLane(move: i32): void {
  const size = Lap.size(move);
  let stepsToStore = 255;
  for (let step = 0; step < size; step++) if (Lap.slot(move, step) == OWN_STORE) stepsToStore = step + 1;
  store<u8>(move, 0xff, IS_MOVE);
  store<u8>(move, move & 7, ORIGINS);
  store<u8>(move, move < 8 ? 0xff : 0, GOES_LEFT);
  store<u8>(move, stepsToStore, STEPS_TO_STORE);
  store<u8>(move, size, LAP_SIZE);
  store<u8>(move, extraTurn ? 0xff : 0, MOVES_AGAIN);
  store<u8>(move, Lap.slot(move, size - 1) == (move & 7) ? size : size + 1, RING_SIZE);
  store<u8>(move & 7, Lap.facing(move & 7), FACING);
  store<u8>(move, capture == CAPTURE_NONE ? 0 : 0xff, MAY_CAPTURE);
  store<u8>(move, capture == CAPTURE_OPPOSITE ? 1 : 0, MIN_VICTIM);
}

function buildInputVectors(): void {
  v128.store(LAST_SAFE_ROW, i8x16.splat(<i8>(FIRST_VICTIM_ROW - 1)));
  v128.store(LAST_ROW, i8x16.splat(<i8>(ROWS_PER_INPUT - 1)));
  v128.store(VICTIM_ROWS, i8x16.splat(<i8>FIRST_VICTIM_ROW));
  for (let bowl = 0; bowl < bowls; bowl++) {
    store<u8>(bowl, i32(1) << bowl, BOWL_BITS);
    store<u8>(bowl + 8, i32(1) << bowl, BOWL_BITS);
    store<u8>(bowl, i32(1) << (Lap.facing(bowl) - 8), FACING_BITS);
    store<u8>(bowl, bowl, USED_LANES);
    store<u8>(bowl + bowls, bowl + 8, USED_LANES);
  }
}

function oneLane(lane: i32, value: i32): v128 {
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  return v128.and(i8x16.eq(lanes, i8x16.splat(<i8>lane)), i8x16.splat(<i8>value));
}
