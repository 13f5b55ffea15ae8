/** The positions that `abax check` asks an entrant about. */
import {
  applyMove,
  type Board,
  endingOf,
  legalMoves,
  type Player,
  type Position,
  type Rules,
  startPosition,
  sum,
} from "../../../mancala/internal.js";

/**
 * The start, two middles and two ends. Each of the mover's bowls is empty in one of them, and each end has a
 * single bowl to play, so reading the wrong row or reading it backwards gives an illegal move.
 */
export function trialPositions(rules: Rules, player: Player): Position[] {
  const { bowls, stones } = rules;
  /** From bowl `a` onwards. */
  const row = (holds: (bowl: number) => boolean, count: number): number[] =>
    Array.from({ length: bowls }, (_, bowl) => (holds(bowl) ? count : 0));
  const [even, odd] = [0, 1].map((parity) => row((bowl) => bowl % 2 === parity, stones));
  const [nearest, farthest] = [0, bowls - 1].map((only) => row((bowl) => bowl === only, Math.min(2, stones)));

  const position = (own: number[], other: number[]): Position => {
    const captured = 2 * bowls * stones - sum(own) - sum(other);
    const [row0, row1] = player === 0 ? [own, other] : [other, own];
    const board: Board = [Math.floor(captured / 2), Math.ceil(captured / 2), [row0, row1.toReversed()]];
    return { board, player, quietMoves: 0 };
  };
  const later = [position(even, odd), position(odd, even), position(nearest, nearest), position(farthest, farthest)];
  return [openingFor(rules, player), ...later].filter((trial) => !endingOf(rules, trial));
}

/** The second player never sees the starting board, so it gets the board after a first move. */
function openingFor(rules: Rules, player: Player): Position {
  const start = startPosition(rules);
  const replies = legalMoves(rules, start).map((move) => applyMove(rules, start, move));
  return [start, ...replies].find((state): state is Position => state.player === player) ?? { ...start, player };
}
