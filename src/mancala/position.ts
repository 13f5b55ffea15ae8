/** The data of a game, and the check that a caller's data is a position. */
import { InputError } from "../common/errors.js";
import type { Rules } from "./rules.js";

export type Player = 0 | 1;

/** The two stores, then the two rows as seen from above: player 1's bowl `a` is the last of the second row. */
export type Board = [store0: number, store1: number, rows: [number[], number[]]];

/** `l` is counterclockwise, from bowl `h` towards `a`; `r` is clockwise. */
export type Direction = "l" | "r";

export type Move = [bowl: string, direction: Direction];

export interface Position {
  board: Board;
  /** Who moves. */
  player: Player;
  /** The moves played since a stone last entered a store. */
  quietMoves: number;
}

export interface Ending {
  board: Board;
  player: null;
  end: "finished" | "stalled";
}

export type GameState = Position | Ending;

export const BOWL_LETTERS = "abcdefghijkl";

export function opponent(player: Player): Player {
  return player === 0 ? 1 : 0;
}

export function sum(counts: readonly number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}

/** A player's bowls from `a` onwards. */
export function bowlsOf(board: Board, player: Player): number[] {
  return player === 0 ? [...board[2][0]] : board[2][1].toReversed();
}

export function stonesInBowls(board: Board): number {
  return sum(board[2][0]) + sum(board[2][1]);
}

/** The player's store minus the other's. */
export function leadOf(board: Board, player: Player): number {
  return board[player] - board[opponent(player)];
}

/** Whether a store holds more than half of the stones, so that the winner is certain. */
export function hasMajority(board: Board): boolean {
  return Math.abs(leadOf(board, 0)) > stonesInBowls(board);
}

/** Who has the larger store; null when they are level. */
export function winnerOf(board: Board): Player | null {
  if (board[0] === board[1]) return null;
  return board[0] > board[1] ? 0 : 1;
}

export function startPosition(rules: Rules): Position {
  const row = (): number[] => Array<number>(rules.bowls).fill(rules.stones);
  return { board: [0, 0, [row(), row()]], player: 0, quietMoves: 0 };
}

export function checkBoard(board: unknown): asserts board is Board {
  const isList = (value: unknown, length?: number): value is unknown[] =>
    Array.isArray(value) && (length === undefined || value.length === length);
  if (!isList(board, 3) || !isList(board[2], 2) || !isList(board[2][0]) || !isList(board[2][1])) {
    throw new InputError("a board is two stores and a list of two rows, as in (0 0 ((4 4 4) (4 4 4)))");
  }
  const top = board[2][0];
  const bottom = board[2][1];
  if (top.length !== bottom.length) {
    throw new InputError(`the board's first row has ${top.length} bowls and its second has ${bottom.length}`);
  }
  const counts = [board[0], board[1], ...top, ...bottom];
  if (!counts.every((count) => Number.isInteger(count) && (count as number) >= 0)) {
    throw new InputError("each store and bowl of a board holds a whole number of stones, 0 or more");
  }
  if (!Number.isSafeInteger(sum(counts as number[]))) throw new InputError("a board holds at most 2^53 − 1 stones");
}

export function checkPosition(rules: Rules, { board, player, quietMoves }: Position): void {
  checkBoard(board);
  const bowls = board[2][0].length;
  if (bowls !== rules.bowls) {
    throw new InputError(`the board has ${bowls} bowls a row, but the rules have ${rules.bowls}`);
  }
  if (player !== 0 && player !== 1) throw new InputError("the player to move must be 0 or 1");
  if (!Number.isSafeInteger(quietMoves) || quietMoves < 0) {
    throw new InputError("quietMoves must be a whole number, 0 or more");
  }
}
