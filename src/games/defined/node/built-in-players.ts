/** The built-in players of every defined game, as entrant modules. */
import { cpuSeconds } from "../../../common/cpu-clock.js";
import { thinkingTime } from "../../../common/game-clock.js";
import { Random } from "../../../common/random.js";
import type { BuiltInSpec, EntrantModule, GameTerms } from "../../node/support.js";
import type { GameContext } from "../context.js";
import { bestMove } from "../search.js";

const MINIMAX_DEPTH = 4;
/** With a time and no depth, only the time ends the search. */
const MAX_DEPTH = 100;

type Chooser = (context: GameContext) => string;

export function makeBuiltIn({ player, time = Infinity, depth }: BuiltInSpec, { seed }: GameTerms): EntrantModule {
  const random = new Random(seed);
  const searchTo =
    (maxDepth: number): Chooser =>
    ({ state, legalMoves, seconds, gameSecondsLeft }) => {
      const deadline = cpuSeconds() + Math.min(thinkingTime(seconds, gameSecondsLeft), time);
      return bestMove(state, random.shuffled(legalMoves), maxDepth, () => cpuSeconds() > deadline);
    };

  switch (player) {
    case "random":
      return asEntrant(({ legalMoves }) => random.pick(legalMoves));
    case "greedy":
      return asEntrant(searchTo(1));
    case "minimax":
      return asEntrant(searchTo(depth ?? (time < Infinity ? MAX_DEPTH : MINIMAX_DEPTH)), searchTo(1));
    case "engine":
      throw new Error("the engine plays only Mancala");
  }
}

function asEntrant(choose: Chooser, chooseFinally = choose): EntrantModule {
  return {
    getmove: (_board, _player, context) => choose(context as GameContext),
    getfinalmove: (_board, _player, context) => chooseFinally(context as GameContext),
  };
}
