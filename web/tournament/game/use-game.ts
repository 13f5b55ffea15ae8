import { useMemo, useRef } from "preact/hooks";
import type { PublicGame, PublicMoves, PublicSettings, TournamentGame } from "../../../src/arena/publish/internal.js";
import { DEFAULT_GAME } from "../../../src/games/internal.js";
import { applyMove, type GameState, type Move, parseMove, startPosition } from "../../../src/mancala/internal.js";
import { useTask } from "../../common/hooks.js";
import type { TournamentData } from "../tournament.js";

/** What a replay needs of a tournament, a league or a match. */
export interface GameSource extends Omit<TournamentData, "tournament"> {
  tournament: { settings: Pick<PublicSettings, "rules" | "seconds">; results: ReadonlyMap<string, object> };
}

export type GameHeader = Pick<TournamentGame, "id" | "first" | "second" | "opening">;

export interface WatchedGame {
  moves: Move[];
  /** Before each move, and after the last. */
  states: GameState[];
  times: number[];
  worker: string | undefined;
  /** Undefined until the game has ended. */
  record: PublicGame | undefined;
  problem: string | undefined;
}

/** A game's moves so far. They stay while the record is on its way, and while the server is away. */
export function useGame({ tournament, status, live, loadGame }: GameSource, id: string): WatchedGame {
  const { rules } = tournament.settings;
  const result = tournament.results.get(id);
  const { value, problem } = useTask((signal) => result && loadGame(id, signal), [result, status === "away"]);
  const known = useRef<{ record?: PublicGame; soFar?: PublicMoves }>({}).current;
  known.record = result && (value ?? known.record);
  known.soFar = known.record ?? live.find((game) => game.id === id) ?? known.soFar;
  const { moves = [], times = [], worker } = known.soFar ?? {};
  const start = known.record?.start;
  const played = useMemo(() => {
    const parsed = moves.map((move) => parseMove(rules, move));
    const states: GameState[] = [(start && DEFAULT_GAME.startFrom?.(rules, start)) ?? startPosition(rules)];
    for (const [i, move] of parsed.entries()) states.push(applyMove(rules, states[i], move));
    return { moves: parsed, states };
  }, [moves.join(), start]);
  return { ...played, times, worker, record: known.record, problem: known.record ? undefined : problem };
}
