/** Scores count 64ths of a stone: what the mover will gain from here on, less what the other will. */
export const STONE: i32 = 64;
export const INFINITE: i32 = 1 << 29;

/**
 * Threads share one memory, and each owns a span of plies: first the game's earlier positions, which are checked
 * for a repetition, then its root and what follows.
 */
export const MAX_THREADS: i32 = 16;
export const PLY_SPAN: i32 = 256;
export const MAX_HISTORY: i32 = 64;
export const MAX_LINE: i32 = 128;

/** A move is `bowl + MOVE_STRIDE * direction`, so a set of moves is a bit mask. */
export const MOVE_STRIDE: i32 = WIDE ? 12 : 8;
export const NO_MOVE: i32 = 31;

/** A move's result is `gain << GAIN_SHIFT | flags`, the gain in stones. */
export const AGAIN: i32 = 1;
export const SCORED: i32 = 2;
export const OVER: i32 = 4;
export const GAIN_SHIFT: i32 = 3;

export const CAPTURE_NONE: i32 = 0;
export const CAPTURE_OPPOSITE: i32 = 1;

/** How a score in the transposition table relates to the true score. */
export const LOWER_BOUND: i32 = 1;
export const UPPER_BOUND: i32 = 2;
export const EXACT: i32 = 3;

/** The depth recorded for a score that rests on finished games alone. */
export const SOLVED_DEPTH: i32 = 255;

/** A move's tactical score is the stones it takes at once, up to 63, plus this if it moves again. */
export const EXTRA_TURN_SCORE: i32 = 64;

/** A player's threat is their largest capture, up to one less than this, plus this if they could move again. */
export const THREAT_AGAIN: i32 = 24;

/** The network's inputs are each player's threat and stones in all, then the bowls. Each picks a row of weights. */
export const SUMMARY_INPUTS: i32 = 4;
export const MAX_INPUTS: i32 = SUMMARY_INPUTS + 16;
export const ROWS_PER_INPUT: i32 = 48;
/** A bowl that can be captured picks from the rows that start here, and any other bowl from those before. */
export const FIRST_VICTIM_ROW: i32 = 32;
export const NEURONS: i32 = 96;
/** The network adds two weights within a byte. */
export const MAX_WEIGHT: i32 = 63;
