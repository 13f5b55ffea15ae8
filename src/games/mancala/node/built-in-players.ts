/** The built-in players, as entrant modules. */
import { readFileSync } from "node:fs";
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
  parseWeights,
  type Player,
  type Position,
  type Rules,
  startPosition,
} from "../../../mancala/internal.js";
import type { BuiltInSpec, EntrantModule, GameTerms } from "../../node/support.js";

const MINIMAX_DEPTH = 4;

type Chooser = (position: Position, seconds: number) => Move;

export function makeBuiltIn(spec: BuiltInSpec, terms: GameTerms<Rules>): EntrantModule {
  const { rules, seed, seconds: allowed, memoryMegabytes } = terms;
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
      const weights = spec.weights === undefined ? undefined : parseWeights(readFileSync(spec.weights, "utf8"));
      // A fixed depth must play alike under any time limit, so its table does not follow the time.
      const usualSeconds = depth === undefined ? Math.min(allowed, time) : 0.25;
      const engine = new EnginePlayer(rules, { seconds: usualSeconds, memoryMegabytes, weights });
      // The first touch of the table's pages belongs to loading, not to the first moves.
      engine.engine.reset();
      return asEntrant(
        (position, seconds) => engine.move(position, { seconds, depth }),
        (position, seconds) => engine.finalMove(position, seconds),
      );
    }
  }
}
