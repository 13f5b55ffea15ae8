/** The memory map, in bytes. The kernel allocates nothing. */
import { MAX_HISTORY, MAX_PLY } from "./constants";

/** For each move, 32 bytes: the length of its lap, then the slots that the lap visits. */
export const LAPS: i32 = 1024;
/** For each count and move of a packed board, the vector that sowing adds, and four bytes on where it ends. */
export const SOW_VECTORS: i32 = LAPS + 32 * 32;
export const SOW_FACTS: i32 = SOW_VECTORS + 256 * 16 * 16;
/** The vectors from which all moves' promises are worked out at once. */
export const PROMISE_VECTORS: i32 = SOW_FACTS + 256 * 16 * 4;

export const POSITION_BYTES: i32 = WIDE ? 128 : 16;
/** One position a ply. The game's earlier positions lie before the root, at negative plies. */
export const POSITIONS: i32 = PROMISE_VECTORS + 256 + MAX_HISTORY * POSITION_BYTES;
/** For each ply, the mover's store minus the other's. */
export const LEADS: i32 = POSITIONS + (MAX_PLY + 1) * POSITION_BYTES;
/** For each ply, a byte for each move. */
export const PROMISES: i32 = LEADS + (MAX_PLY + 16) * 4;
/** For each ply, 32 ranked moves. */
export const MOVE_LISTS: i32 = PROMISES + MAX_PLY * 32;
/** For each ply, its best line, ended by NO_MOVE. */
export const LINES: i32 = MOVE_LISTS + MAX_PLY * 32 * 4;
/** For each side, move and count, how well that move has done. */
export const MERITS: i32 = LINES + (MAX_PLY + 1) * MAX_PLY;
export const MERITS_BYTES: i32 = 2 * 32 * 32 * 4;

export const TABLE: i32 = (MERITS + MERITS_BYTES + 0xffff) & ~0xffff;
