/** A check's time for a move is short, so that it is quick, and so that a slower search meets the last chance. */
export const CHECK_SECONDS = 0.2;
