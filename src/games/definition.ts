/** What the author of a game writes. docs/your-own-game.md explains it. */
import { InputError } from "../common/errors.js";
import type { Drawing } from "./drawing.js";
import type { Player } from "./game.js";

/** A game's settings. Each is a number, true or false, one word, or a list of numbers or of such lists. */
export type Settings = Record<string, number | boolean | string | NumberList>;
type NumberList = (number | NumberList)[];

export interface GameResult {
  /** Null for a draw. */
  winner: Player | null;
  /** Tournaments break ties by their difference. Without them, the game's `scores` count, or else 1 for the winner and 0 for the others. */
  scores?: [number, number];
}

/** Every function gives the same answer for the same arguments, and changes none of them. */
export interface GameDefinition<State = unknown, Rules extends object = Settings> {
  /** Lower-case letters, digits and hyphens. An entrant's file is named NAME-ID. */
  id: string;
  title?: string;
  /** Checks the settings of a rules file, fills in the defaults, and throws if one is wrong. Without it there are none. */
  parseRules?(data: Record<string, unknown>): Rules;
  /** With this, each pair of games has a seed of its own, from which `start` lays out the board. */
  seededStart?: boolean;
  /** `seed` is a whole number below 2 ** 31. It is given only with `seededStart`. */
  start(rules: Rules, seed: number): State;
  /** Null once the game is over. A player may move twice running. */
  toMove(state: State): Player | null;
  /** Each move is one word. It is called only while the game goes on, so a player who cannot move needs a move such as `pass`. */
  legalMoves(rules: Rules, state: State): string[];
  /** It is called only with a legal move. */
  play(rules: Rules, state: State, move: string): State;
  /** Null while the game goes on. */
  result(state: State): GameResult | null;
  /** What an entrant is shown, as JSON. Rows of integers are the easiest to use in every language. */
  board(state: State): unknown;
  /** The scores while the game goes on. */
  scores?(state: State): [number, number];
  /** The largest difference of scores that counts in a tie-break. A forfeit loses by this much. The default is 1. */
  maxScore?(rules: Rules): number;
  /** How good an unfinished state is for player 0, with 0 for even. The default is the difference of the scores. */
  evaluate?(state: State): number;
  /** Without it, the board is shown as text. */
  draw?(state: State): Drawing;
}

/** Throws an InputError unless the setting is a whole number in the range. */
export function wholeSetting(name: string, value: unknown, min: number, max: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return value;
  throw new InputError(
    `the setting ${name} must be a whole number from ${min} to ${max}, not ${JSON.stringify(value)}`,
  );
}

/** The result of a game in which the higher score wins. */
export function resultByScores(first: number, second: number): GameResult {
  if (first === second) return { winner: null, scores: [first, second] };
  return { winner: first > second ? 0 : 1, scores: [first, second] };
}
