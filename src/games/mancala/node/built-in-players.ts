/** The built-in players, as entrant modules. */
import { cpuSeconds } from "../../../common/cpu-clock.js";
import { thinkingTime } from "../../../common/game-clock.js";
import { Random } from "../../../common/random.js";
import {
  Deadline,
  EnginePlayer,
  instantMove,
  SHORTEST_FINAL_SEARCH_SECONDS,
} from "../../../mancala/engine/internal.js";
import {
  applyMove,
  type Board,
  leadOf,
  legalMoves,
  minimaxMove,
  type Move,
  type MoveContext,
  type Player,
  type Position,
  type Rules,
  startPosition,
} from "../../../mancala/internal.js";
import type { BuiltInSpec, EntrantModule, GameTerms } from "../../node/support.js";

const MINIMAX_DEPTH = 4;

type Chooser = (position: Position, seconds: number) => Move;

export function makeBuiltIn(spec: BuiltInSpec, { rules, seed, seconds: allowed }: GameTerms<Rules>): EntrantModule {
  const { player, time = Infinity, depth } = spec;
  const random = new Random(seed);
  // The rules' first use compiles them, which belongs to loading and not to the first move.
  instantMove(rules, startPosition(rules));
  const asEntrant = (choose: Chooser, chooseFinally = choose): EntrantModule => {
    const adapt =
      (chooser: Chooser): EntrantModule["getmove"] =>
      (board, seat, context) => {
        const { seconds, gameSecondsLeft, quietMoves } = context as MoveContext;
        const position = { board: board as Board, player: seat as Player, quietMoves };
        return chooser(position, Math.min(thinkingTime(seconds, gameSecondsLeft), time));
      };
    return { getmove: adapt(choose), getfinalmove: adapt(chooseFinally) };
  };

  switch (player) {
    case "random":
      return asEntrant((position) => random.pick(legalMoves(rules, position)));
    case "greedy":
      return asEntrant((position) => {
        const moves = random.shuffled(legalMoves(rules, position));
        const worths = moves.map((move) => {
          const after = applyMove(rules, position, move);
          return leadOf(after.board, position.player) + (after.player === position.player ? 0.5 : 0);
        });
        return moves[worths.indexOf(Math.max(...worths))];
      });
    case "minimax": {
      const search: Chooser = (position, seconds) => {
        const deadline = new Deadline(cpuSeconds, seconds);
        return minimaxMove(rules, position, depth ?? (time < Infinity ? 100 : MINIMAX_DEPTH), () => deadline.isNear());
      };
      return asEntrant(search, (position, seconds) =>
        seconds < SHORTEST_FINAL_SEARCH_SECONDS ? instantMove(rules, position) : search(position, seconds),
      );
    }
    case "engine": {
      // A fixed depth must play alike under any time limit, so its table does not follow the time.
      const engine = new EnginePlayer(rules, depth === undefined ? Math.min(allowed, time) : 0.25);
      // The first touch of the table's pages belongs to loading, not to the first moves.
      engine.engine.reset();
      return asEntrant(
        (position, seconds) => engine.move(position, { seconds, depth }),
        (position, seconds) => engine.finalMove(position, seconds),
      );
    }
  }
}
