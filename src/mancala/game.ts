/** The rules of play, written to be read. The referee uses them, and the kernels are tested against them. */
import { InputError } from "../common/errors.js";
import { checkMove } from "./notation.js";
import { BOWL_LETTERS, bowlsOf, checkPosition, hasMajority, opponent, sum } from "./position.js";
import type { Board, Direction, Ending, GameState, Move, Player, Position } from "./position.js";
import type { Rules } from "./rules.js";
import { facingPit, otherStorePit, ownBowlPit, ownStorePit, sowMove } from "./sowing.js";

export function directionsOf(rules: Rules): Direction[] {
  return rules.directions === "both" ? ["l", "r"] : ["l"];
}

export function legalMoves(rules: Rules, state: GameState): Move[] {
  if (state.player === null) return [];
  checkPosition(rules, state);
  if (endingOf(rules, state)) return [];
  return bowlsOf(state.board, state.player).flatMap((stones, bowl) =>
    stones === 0 ? [] : directionsOf(rules).map((direction): Move => [BOWL_LETTERS[bowl], direction]),
  );
}

/** Throws unless `state` is a position in which somebody can move. */
export function checkPlayable(rules: Rules, state: GameState): asserts state is Position {
  if (state.player === null) throw new InputError("the game is over");
  checkPosition(rules, state);
  const reason = reasonToEnd(rules, state);
  if (reason) throw new InputError(`the game is over: ${reason}`);
}

/** The state after one sowing. An illegal move throws; `state` is never changed. */
export function applyMove(rules: Rules, state: GameState, move: Readonly<Move>): GameState {
  checkPlayable(rules, state);
  const { board, player } = state;
  const [bowl, direction] = checkMove(rules, move);
  const ring = toRing(board, player);
  const origin = ownBowlPit(rules, bowl);
  if (ring[origin] === 0) throw new InputError(`player ${player}'s bowl ${move[0]} is empty`);

  const last = sowMove(rules, ring, origin, direction);
  if (captures(rules, ring, last)) {
    ring[ownStorePit(rules)] += ring[last] + ring[facingPit(rules, last)];
    ring[last] = 0;
    ring[facingPit(rules, last)] = 0;
  }

  const after = fromRing(rules, ring, player);
  const scored = after[0] + after[1] > board[0] + board[1];
  const next: Position = {
    board: after,
    player: rules.extraTurn && last === ownStorePit(rules) ? player : opponent(player),
    quietMoves: scored ? 0 : state.quietMoves + 1,
  };
  return endingOf(rules, next) ?? next;
}

/** How the game ends here, with the rows swept; null if play goes on. */
export function endingOf(rules: Rules, position: Position): Ending | null {
  const reason = reasonToEnd(rules, position);
  if (!reason) return null;
  const [store0, store1, rows] = position.board;
  const [row0, row1] = rows.map(sum);
  const emptyRow = (): number[] => rows[0].map(() => 0);
  const leftovers = reason === "a row is empty" ? rules.leftovers : "owner";
  const boards: Record<Rules["leftovers"], Board> = {
    owner: [store0 + row0, store1 + row1, [emptyRow(), emptyRow()]],
    emptied: [store0 + row1, store1 + row0, [emptyRow(), emptyRow()]],
    nobody: position.board,
  };
  return { board: boards[leftovers], player: null, end: reason === "it has stalled" ? "stalled" : "finished" };
}

function reasonToEnd(
  rules: Rules,
  { board, quietMoves }: Position,
): "a row is empty" | "a store holds more than half" | "it has stalled" | null {
  const [row0, row1] = board[2].map(sum);
  if (row0 === 0 || row1 === 0) return "a row is empty";
  if (rules.endAtMajority && hasMajority(board)) return "a store holds more than half";
  return quietMoves >= rules.quietLimit ? "it has stalled" : null;
}

export function captures(rules: Rules, ring: readonly number[], last: number): boolean {
  if (rules.capture === "none" || last >= ownStorePit(rules) || ring[last] !== 1) return false;
  return rules.capture === "even-if-empty" || ring[facingPit(rules, last)] > 0;
}

export function toRing([store0, store1, [row0, row1]]: Board, mover: Player): number[] {
  const side0 = [...row0.toReversed(), store0];
  const side1 = [...row1, store1];
  return mover === 0 ? [...side0, ...side1] : [...side1, ...side0];
}

export function fromRing(rules: Rules, ring: readonly number[], mover: Player): Board {
  const own = { row: ring.slice(0, rules.bowls), store: ring[ownStorePit(rules)] };
  const other = { row: ring.slice(rules.bowls + 1, -1), store: ring[otherStorePit(rules)] };
  const [side0, side1] = mover === 0 ? [own, other] : [other, own];
  return [side0.store, side1.store, [side0.row.reverse(), side1.row]];
}
