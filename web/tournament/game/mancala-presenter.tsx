import { useMemo } from "preact/hooks";
import { plural } from "../../../src/common/format.js";
import { type GameState, type Move, parseMove, type Rules } from "../../../src/mancala/internal.js";
import { type Look, MancalaBoard } from "../../mancala/board/board.js";
import { useSowing } from "../../mancala/board/use-sowing.js";
import { describeMove, Turn } from "../../mancala/words.js";
import type { BoardRequest, Presenter, ShownBoard } from "./presenter.js";
import { toMoveAfter, type WatchedGame } from "./use-game.js";

export const mancalaPresenter: Presenter = {
  useBoard,
  describeMove: (game, index) => describeMove(moveAt(game, index)),
  showMove(game, index) {
    const move = moveAt(game, index);
    return (
      <span role="img" aria-label={describeMove(move)}>
        {move[0]} <Turn direction={move[1]} />
      </span>
    );
  },
  describeTotals: (left, right) => `${left}–${plural(right, "stone")}`,
  stageStyle: ({ rules }) => ({ "--bowls": (rules as Rules).bowls }),
  restMilliseconds: 500,
};

function moveAt({ rules, moves }: WatchedGame, index: number): Move {
  return parseMove(rules as Rules, moves[index]);
}

function useBoard({ game, names, at, near }: BoardRequest): ShownBoard {
  const states = game.states as GameState[];
  const moves = useMemo(() => game.moves.map((_, index) => moveAt(game, index)), [states]);
  const { board, shown, dropping, lap } = useSowing(game.rules as Rules, states, moves, at);
  const origin = at > 0 ? `${states[at - 1].player}${moves[at - 1][0]}` : undefined;
  const lookOf = (pit: string): Look => {
    const sign = pit === lap?.origin && lap.sign;
    if (pit === dropping) return { marks: ["dropping"], sign };
    return { marks: pit === (lap?.origin ?? origin) ? ["origin"] : [], sign };
  };
  const toMove = toMoveAfter(game, shown);
  return { shown, board: <MancalaBoard board={board} names={names} toMove={toMove} near={near} lookOf={lookOf} /> };
}
