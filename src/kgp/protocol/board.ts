/** The protocol's boards and pit numbers. Its rows run in sowing order, so pit 1 is the bowl farthest from the store. */
import { InputError, quote } from "../../common/errors.js";
import {
  type Board,
  BOWL_LETTERS,
  bowlsOf,
  makeRules,
  type Move,
  opponent,
  type Position,
  type Rules,
  sum,
} from "../../mancala/internal.js";

/** The rules of the protocol's own server, on its tournament's smallest board. */
export const KGP_RULES: Rules = makeRules({ preset: "kalah", stones: 6, endAtMajority: true });

const MAX_STONES_ON_BOARD = 1_000_000;

/** The mover is always south. */
export function formatState({ board, player }: Position): string {
  const sides = [player, opponent(player)];
  const rows = sides.flatMap((side) => bowlsOf(board, side).reverse());
  return `<${[board[2][0].length, ...sides.map((side) => board[side]), ...rows].join(",")}>`;
}

/** South becomes player 0. */
export function parseState(text: string): Position {
  if (!/^<\d+(,\d+)*>$/.test(text)) throw new InputError(`${quote(text)} is not a board`);
  const [bowls, ...counts] = text.slice(1, -1).split(",").map(Number);
  if (bowls === 0 || counts.length !== 2 * bowls + 2) {
    throw new InputError(`${quote(text)} does not have two stores and two rows of ${bowls || "1 or more"}`);
  }
  if (sum(counts) > MAX_STONES_ON_BOARD) throw new InputError(`${quote(text)} holds over a million stones`);
  const board: Board = [counts[0], counts[1], [counts.slice(2, 2 + bowls).reverse(), counts.slice(2 + bowls)]];
  return { board, player: 0, quietMoves: 0 };
}

export function legalPits({ board, player }: Position): number[] {
  return bowlsOf(board, player)
    .reverse()
    .flatMap((stones, index) => (stones > 0 ? [index + 1] : []));
}

export function pitOf({ bowls }: Rules, [letter]: Move): number {
  return bowls - BOWL_LETTERS.indexOf(letter);
}

export function moveOf({ bowls }: Rules, pit: number): Move {
  return [BOWL_LETTERS[bowls - pit], "l"];
}
