/**
 * The memory that the kernel, its threads and the host share. The host imports this file too, so it holds only numbers.
 * A row is one vector, a lane for each bowl, in the order of sowing: lane 0 is furthest from the store.
 */

// The rules and the size of the job, a 32-bit word each.
export const BOWLS = 0;
export const CAPTURES_NOTHING = 4;
export const LEFTOVER_SIGN = 8;
export const ENDS_AT_MAJORITY = 12;
export const ROW_COUNT = 16;
export const THREADS = 20;
export const RELAY = 56;

// Where the parts of varying size start, and how big they now are.
export const BOUNDS = 24;
export const BUCKET_BITS = 28;
export const ENDGAME = 32;
export const ENDGAME_STONES = 36;
export const ROWS = 40;
export const LINES = 44;
export const CLEARED = 48;

/** How many blocks of each network are trained, or in training: none, the first, or all. */
export const TRAINED_BLOCKS = 52;

// The round of work that the threads are in.
export const TARGET = 64;
export const LAYER = 68;
export const NEXT_SPLIT = 72;
export const OPEN = 76;
export const ROUND = 80;
export const WORKING = 84;
export const HELPED_NODES = 88;

/** A position, and the move that led to it. The root is one, and the rest are on each thread's stack. */
export const ROOT = 128;
export const NODE_BYTES = 80;
export const OWN = 0;
export const OTHER = 16;
export const HASH = 32;
export const PLACE = 40;
export const PRIORITY = 44;
export const GAIN = 48;
export const SIGN = 50;
export const STONES = 52;
export const LEAD = 54;
export const MOVE = 56;
/** What the networks say of the move, as floats. */
export const ESTIMATE = 60;
export const COST = 64;
/** The nodes that have gone into the move without a result. */
export const SPENT = 68;
/** In the exact search: how far the mover is expected to exceed its target. */
export const SURPLUS = ESTIMATE;

/** By number of stones: the first rank of a row, and the address of the ranks of rows after gaining that many. */
export const FIRST_RANK = 1024;
export const RAISED = 2048;

/** By lane and the stones up to that lane: its term of a row's rank. */
export const RANK_TERMS = 4096;

/** By stones and pit, which is its byte in a node: what sowing them adds to each row (at OWN and OTHER), and the facts below. */
export const SOWINGS = 16384;
export const SOWING_BYTES = 64;
export const SOWING_GAIN = 32;
export const SOWING_STORED = 36;
export const SOWING_CROSSED = 40;
export const SOWING_AGAIN = 44;
/** The mover's lane where the last stone might capture, or -1. */
export const SOWING_LAST = 48;
/** The pit of the last stone, or -1 for a store. */
export const SOWING_END = 52;

/** Which positions some thread is searching. */
export const BUSY = 0x90000;
export const BUSY_BITS = 13;

/** The networks that order moves: a position's value, and the cost of a proof by its mover or by the other player. */
export const BLOCK_BYTES = 0x50000;
export const VALUE_NETWORK = 0xa0000;
export const MOVER_COST_NETWORK = VALUE_NETWORK + BLOCK_BYTES;
export const WAITER_COST_NETWORK = MOVER_COST_NETWORK + BLOCK_BYTES;
/** The first blocks of all three come first, then the second ones, and so on. */
export const BLOCK_STRIDE = 3 * BLOCK_BYTES;
export const ALL_BLOCKS = 5;
/** How far the latest training has got. These words lie in a block's unused end, so that they are saved with the networks. */
export const POSITIONS_LEARNED = MOVER_COST_NETWORK - 8;
export const POSITIONS_TO_LEARN = MOVER_COST_NETWORK - 4;

/** A game has at most stones × (1 + bowls + bowls²) moves, so the nodes of the longest line fit in a stack. */
export const STACKS = VALUE_NETWORK + ALL_BLOCKS * BLOCK_STRIDE;
export const STACK_BYTES = 0x800000;

export const BUCKET_BYTES = 32;
/** Where an entry has five bits for the logarithm of the nodes that its proof took. */
export const WORK_SHIFT = 14;
/** An entry leaves out this many bits of its key, which the bucket's place must imply. */
export const MIN_BUCKET_BITS = 19;

/** Beyond every margin. A search that was stopped returns it. */
export const UNKNOWN = 1000;
