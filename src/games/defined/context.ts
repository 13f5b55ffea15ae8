import type { Settings } from "../definition.js";
import type { Position } from "./position.js";

/** The last argument of `getmove` and `getfinalmove`, in every game but Mancala. */
export interface GameContext {
  legalMoves: string[];
  /** By player. */
  scores: [number, number];
  /** The moves since the start. */
  moves: string[];
  /** The position to move in. Search by calling its `play`. */
  state: Position;
  rules: Settings;
  /** The CPU time allowed for this call. */
  seconds: number;
  /** What is left of that time, by the clock that the entrant is charged by. It is never negative. */
  secondsLeft: () => number;
  /** The CPU time left for this move and all later ones. It is absent unless the game has such a budget. */
  gameSecondsLeft?: number;
  seed: number;
}
