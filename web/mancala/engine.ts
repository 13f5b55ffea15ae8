/** What the page asks of the engine. Each takes the game's states up to the position in question. */
import type {
  GameState,
  Move,
  Position,
  Rules,
  ScoredMove,
  SearchOptions,
  SearchResult,
} from "../../src/mancala/internal.js";
import { WorkerClient } from "../common/worker-client.js";
import type { EngineApi } from "./engine.worker.js";
import type { Level } from "./levels.js";

const background = new WorkerClient<EngineApi>("engine");

function search(
  rules: Rules,
  states: readonly GameState[],
  options: SearchOptions,
  signal: AbortSignal,
): Promise<SearchResult> {
  const position = states[states.length - 1] as Position;
  // Only the moves since a stone last entered a store can be repeated.
  const history = states.slice(-1 - position.quietMoves, -1) as Position[];
  return background.run((engine) => engine.search(rules, position, { ...options, history }), signal);
}

export async function chooseMove(
  rules: Rules,
  states: readonly GameState[],
  level: Level,
  signal: AbortSignal,
): Promise<Move> {
  const { move, score, moves } = await search(
    rules,
    states,
    { ...level.search, everyMove: level.tolerance > 0 },
    signal,
  );
  const nearBest = moves?.filter((scored) => scored.score >= score - level.tolerance) ?? [{ move }];
  return nearBest[Math.floor(Math.random() * nearBest.length)].move;
}

/** Every legal move, best first. */
export async function scoreMoves(
  rules: Rules,
  states: readonly GameState[],
  seconds: number,
  signal: AbortSignal,
): Promise<ScoredMove[]> {
  return (await search(rules, states, { seconds, everyMove: true }, signal)).moves as ScoredMove[];
}
