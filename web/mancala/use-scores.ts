/** Every move's score: first the engine's estimates, and then the solver's values, one by one as they are proved. */
import { useState } from "preact/hooks";
import {
  applyMove,
  formatMove,
  type GameState,
  leadOf,
  type Move,
  type Position,
  type Rules,
  type ScoredMove,
  stonesInBowls,
} from "../../src/mancala/internal.js";
import type { Solution } from "../../src/mancala/solver/internal.js";
import { useTask } from "../common/hooks.js";
import { WorkerClient } from "../common/worker-client.js";
import { scoreMoves } from "./engine.js";
import type { SolverApi } from "./solver.worker.js";

const ESTIMATE_SECONDS = 0.6;
/** With more stones in the bowls a proof would seldom end in time, and would only drain a phone's battery. */
const MAX_STONES_TO_PROVE = 55;
/** The solver gets these times for one value, in turn. They grow because some of its stages start again when cut short. */
const TRY_SECONDS = [2, 2, 4, 4, 8, 16, 32];
/** Cancelling a try loses the solver's tables, so one that is no longer than this is left to end. */
const MAX_WAIT_SECONDS = 4;

const background = new WorkerClient<SolverApi>("solver");

export interface Scoring {
  /** Best first. Undefined until there are estimates. */
  scores?: ScoredMove[];
  proof: "running" | "done" | "too-hard" | "impossible";
  problem?: string;
}

/** `position` is one of `states`, or undefined if no scores are wanted. */
export function useScores(rules: Rules, states: readonly GameState[], position: Position | undefined): Scoring {
  const [latest, setLatest] = useState<{ position: Position; scoring: Scoring }>();
  const { problem } = useTask(
    async (signal) => {
      if (!position) return;
      for await (const scoring of refineScores(rules, states.slice(0, states.indexOf(position) + 1), signal)) {
        signal.throwIfAborted();
        setLatest({ position, scoring });
      }
    },
    [rules, position],
  );
  return { proof: "running", ...(position && latest?.position === position && latest.scoring), problem };
}

async function* refineScores(
  rules: Rules,
  states: readonly GameState[],
  signal: AbortSignal,
): AsyncGenerator<Scoring, void, void> {
  const position = states.at(-1) as Position;
  let scores = await scoreMoves(rules, states, ESTIMATE_SECONDS, signal);
  if (scores.every(({ exact }) => exact)) return yield { scores, proof: "done" };
  if (!isSolvable(rules)) return yield { scores, proof: "impossible" };
  const first = states.find(({ board }) => stonesInBowls(board) <= MAX_STONES_TO_PROVE) as Position | undefined;
  if (!first) return yield { scores, proof: "too-hard" };

  // The best move comes first, since the advice hangs on it.
  yield { scores, proof: "running" };
  const best = await prove(rules, first, position, signal);
  if (!best) return yield { scores, proof: "too-hard" };
  scores = withBest(scores, best.move as Move, best.value);

  for (const { move } of scores.filter(({ exact }) => !exact)) {
    yield { scores, proof: "running" };
    const next = applyMove(rules, position, move);
    let value = leadOf(next.board, position.player);
    if (next.player !== null) {
      const reply = await prove(rules, first, next, signal);
      if (!reply) return yield { scores, proof: "too-hard" };
      value = next.player === position.player ? reply.value : 0 - reply.value;
    }
    scores = withValue(scores, move, value);
  }
  yield { scores, proof: "done" };
}

/** The solver needs rules in which no position can repeat, and it takes no account of a stall. */
function isSolvable({ bowls, directions, sownStores, quietLimit }: Rules): boolean {
  // A move that scores nothing stays in its row. The bowl that is d steps from the store then has under d stones,
  // and they can be moved at most 1 + (d − 1)(d − 2) / 2 times. This is the sum of that over both rows.
  const mostQuietMoves = 2 * (bowls - 1) + (bowls * (bowls - 1) * (bowls - 2)) / 3;
  return directions === "counterclockwise" && sownStores !== "none" && quietLimit > mostQuietMoves;
}

/** Undefined if it takes too long, or if the browser refuses the memory. The estimates then stand. */
async function prove(
  rules: Rules,
  first: Position,
  position: Position,
  signal: AbortSignal,
): Promise<Solution | undefined> {
  try {
    for (const seconds of TRY_SECONDS) {
      signal.throwIfAborted();
      const solution = await background.run(
        async (solver) => (signal.aborted ? undefined : solver.solve(rules, first, position, seconds)),
        seconds > MAX_WAIT_SECONDS ? signal : new AbortController().signal,
      );
      if (solution) return solution;
    }
  } catch {
    signal.throwIfAborted();
  }
  return undefined;
}

/** The engine's line is dropped, since it may not be the play that gives the value. */
function withValue(scores: readonly ScoredMove[], move: Move, score: number): ScoredMove[] {
  return scores
    .map((old) => (formatMove(old.move) === formatMove(move) ? { ...old, score, exact: true, line: [move] } : old))
    .sort((a, b) => b.score - a.score || Number(b.exact) - Number(a.exact));
}

/** No other move can be worth more than the best, whatever the engine thought of it. */
function withBest(scores: readonly ScoredMove[], move: Move, value: number): ScoredMove[] {
  const capped = scores.map((old) => ({ ...old, score: Math.min(old.score, value) }));
  return withValue(capped, move, value);
}
