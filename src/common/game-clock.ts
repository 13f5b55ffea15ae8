/** How Abax's own players share out a budget of CPU time for a whole game. */

/** Each move takes this part of what is left, so the budget lasts however long the game is. */
export const MOVES_AHEAD = 20;
/** Even a move without a search costs a millisecond or two, and a game may have a hundred of those. */
export const RESERVE_SECONDS = 0.5;
export const SHORTEST_SEARCH_SECONDS = 0.001;

/** The time to spend on a move that is allowed `seconds`. */
export function secondsForMove(seconds: number, gameSecondsLeft = Infinity): number {
  const share = (gameSecondsLeft - RESERVE_SECONDS) / MOVES_AHEAD;
  return Math.min(seconds, Math.max(share, SHORTEST_SEARCH_SECONDS));
}

/** Node's garbage collector and compiler can add some 20 ms to a move after the search has ended. */
export function thinkingTime(seconds: number, gameSecondsLeft?: number): number {
  return secondsForMove(seconds - Math.min(0.02, seconds / 4), gameSecondsLeft);
}
