/** The memory map, in bytes. The kernel allocates nothing. */
import { MAX_INPUTS, MAX_LINE, MAX_THREADS, NEURONS, PLY_SPAN, ROWS_PER_INPUT } from "./constants";

/** For each lap, 32 bytes: its length, then the slots that it visits. */
export const LAPS: i32 = 1024;
/** For each row, count and move of a packed board, the vector that sowing adds, and four bytes on where it ends. */
export const SOW_VECTORS: i32 = LAPS + 48 * 32;
export const SOW_FACTS: i32 = SOW_VECTORS + 2 * 256 * 16 * 16;
/** The vectors from which all moves' tactical scores are worked out at once. */
export const TACTICS_VECTORS: i32 = SOW_FACTS + 2 * 256 * 16 * 4;

/** The network: for each input, its rows of weights. */
export const NETWORK: i32 = TACTICS_VECTORS + 320;
/** For each thread, the network's recent results, eight bytes each. So few stay in the processor's nearest cache. */
export const EVALUATION_CACHE: i32 = NETWORK + MAX_INPUTS * ROWS_PER_INPUT * NEURONS;
export const EVALUATION_CACHE_BITS: i32 = 11;

export const POSITION_BYTES: i32 = WIDE ? 128 : 16;
const PLIES: i32 = MAX_THREADS * PLY_SPAN;
export const POSITIONS: i32 = EVALUATION_CACHE + MAX_THREADS * (8 << EVALUATION_CACHE_BITS);
/** For each ply, the mover's store minus the other's. */
export const LEADS: i32 = POSITIONS + PLIES * POSITION_BYTES;
/** For each ply, a byte for each move. */
export const TACTICAL_SCORES: i32 = LEADS + PLIES * 4;
/** For each ply, the row that each of the network's inputs picks. */
export const NETWORK_INPUTS: i32 = TACTICAL_SCORES + PLIES * 32;
/** For each ply, 32 ranked moves. */
export const MOVE_LISTS: i32 = NETWORK_INPUTS + PLIES * 32;
/** For each ply, its best line, ended by NO_MOVE. */
export const LINES: i32 = MOVE_LISTS + PLIES * 32 * 4;
/** For each thread, side, count and move, the score of the history heuristic. */
export const HISTORY_SCORES: i32 = LINES + PLIES * MAX_LINE;
export const HISTORY_SCORES_BYTES: i32 = MAX_THREADS * 2 * 32 * 32 * 4;

export const TABLE: i32 = (HISTORY_SCORES + HISTORY_SCORES_BYTES + 0xffff) & ~0xffff;
