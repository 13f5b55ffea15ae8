import { checkInteger } from "../../common/arguments.js";
import { type Bdd, type Limits, Manager } from "../index.js";
import { range, variablesOf } from "./helpers.js";
import { hasLine, SQUARES } from "./grid.js";

export interface Endings {
  /** Different final positions. */
  boards: bigint;
  /** Different move orders. */
  games: bigint;
}

export interface Wins extends Endings {
  moves: number;
  winner: "x" | "o";
}

/** The games that are won by exactly this move, x moving first. */
export function wins(moves: number, limits: Limits = {}): Wins {
  checkInteger("the number of moves", moves, 5, SQUARES);
  return { moves, winner: moves % 2 === 1 ? "x" : "o", ...endings(moves, true, limits) };
}

/** The wins at this move. Move 9 fills the board, so its ties are counted too. */
export function tictactoe(moves = 7, limits: Limits = {}): Wins & { ties?: Endings } {
  const won = wins(moves, limits);
  return moves === SQUARES ? { ...won, ties: ties(limits) } : won;
}

/** The games that fill the board with no line. */
export function ties(limits: Limits = {}): Endings {
  return endings(SQUARES, false, limits);
}

function endings(moves: number, won: boolean, limits: Limits): Endings {
  return { boards: finalBoards(moves, won, limits).count(), games: moveOrders(moves, won, limits).games.count() };
}

/** Two variables a square: marked by the side that moved last, and marked by the other. */
export function finalBoards(moves: number, won: boolean, limits: Limits): Bdd {
  const sides = moves % 2 === 1 ? ["x", "o"] : ["o", "x"];
  const variables = range(SQUARES).flatMap((square) => sides.map((side) => `${side}${square + 1}`));
  const manager = new Manager({ ...limits, variables });
  const mover = range(SQUARES).map((square) => manager.variable(2 * square));
  const other = range(SQUARES).map((square) => manager.variable(2 * square + 1));
  // Two lines of five marks or fewer share a square, so some last move always explains every line at once.
  const line = hasLine(manager, mover);
  return manager.and([
    ...mover.map((mark, square) => mark.and(other[square]).not()),
    manager.exactly(Math.ceil(moves / 2), mover),
    manager.exactly(Math.floor(moves / 2), other),
    won ? line : line.not(),
    hasLine(manager, other).not(),
  ]);
}

/** Nine variables a move, one for each square that it might mark. `marks` says, for x and for o, which squares end up theirs. */
export function moveOrders(moves: number, won: boolean, limits: Limits): { games: Bdd; marks: Bdd[][] } {
  const manager = new Manager({ ...limits, variables: moves * SQUARES });
  const variables = variablesOf(manager);
  const marks: Bdd[][] = range(2).map(() => range(SQUARES).map(() => manager.false));
  let game = manager.true;
  for (let move = 0; move < moves; move++) {
    const chosen = variables.slice(move * SQUARES, (move + 1) * SQUARES);
    const side = move % 2;
    game = game.and(manager.exactly(1, chosen));
    for (const square of range(SQUARES)) {
      game = game.and(chosen[square].and(marks[0][square].or(marks[1][square])).not());
      marks[side][square] = marks[side][square].or(chosen[square]);
    }
    const line = hasLine(manager, marks[side]);
    game = game.and(won && move === moves - 1 ? line : line.not());
  }
  return { games: game, marks };
}
