import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Drawing, Position } from "../../../src/games/internal.js";
import { Problem } from "../../common/components.js";
import { DrawnBoard } from "../drawing/drawn-board.js";
import { describeFault } from "../load-game.js";
import type { BoardRequest, Presenter } from "./presenter.js";
import { hasRunningScores } from "./scores.js";
import { toMoveAfter, type WatchedGame } from "./use-game.js";

export const drawingPresenter: Presenter = {
  useBoard: (request) => ({ board: <PositionBoard {...request} />, shown: request.at }),
  describeMove: ({ moves }, index) => moves[index],
  showMove: ({ moves }, index) => <span class="move-text">{moves[index]}</span>,
  describeTotals: (left, right) => `score ${left} to ${right}`,
  stageStyle: () => ({ width: "min(100%, 2.4 * var(--board-height))" }),
  // There is no animation to give people time to see the move.
  restMilliseconds: 900,
};

interface Frame {
  drawing: Drawing;
  before: Drawing | undefined;
  scores: [number, number] | undefined;
}

function PositionBoard({ game, names, at, near }: BoardRequest): JSX.Element {
  const frame = useMemo(() => frameOf(game, at), [game.states, at]);
  if (typeof frame === "string") return <Problem message={frame} />;
  return <DrawnBoard {...frame} names={names} toMove={toMoveAfter(game, at)} near={near} />;
}

/** A string says why there is none. */
function frameOf(game: WatchedGame, at: number): Frame | string {
  const positions = game.states as Position[];
  if (at >= positions.length) return game.fault as string;
  try {
    const drawing = positions[at].drawing();
    const scores = hasRunningScores(game.kind) ? positions[at].scores : undefined;
    return { drawing, before: drawingIfAny(positions[at - 1]), scores };
  } catch (error) {
    return describeFault(error);
  }
}

/** A fault in drawing the position before is shown at that position, and need not hide this one. */
function drawingIfAny(position: Position | undefined): Drawing | undefined {
  try {
    return position?.drawing();
  } catch {
    return undefined;
  }
}
