import { useMemo, useRef } from "preact/hooks";
import type { PublicConditions, PublicGame, PublicMoves, TournamentGame } from "../../../src/arena/publish/internal.js";
import {
  findGame,
  type Game,
  type GameChoice,
  type GameRules,
  type Player,
  type StartPosition,
  withStartSeed,
} from "../../../src/games/internal.js";
import { useTask } from "../../common/hooks.js";
import { describeFault } from "../load-game.js";
import type { TournamentData } from "../tournament.js";

/** What a replay needs of a tournament, a league or a match. */
export interface GameSource extends Omit<TournamentData, "tournament"> {
  tournament: { settings: PublicConditions; results: ReadonlyMap<string, object> };
}

export type GameHeader = Pick<TournamentGame, "id" | "first" | "second" | "opening" | "startSeed">;

interface Replayed {
  /** Before each move, and after the last. They stop short at a fault. */
  states: unknown[];
  /** Who is to move in each of the states. */
  players: (Player | null)[];
  /** In the last state. Undefined after a fault. */
  scores?: [number, number];
  /** What went wrong in a module's code. */
  fault?: string;
}

export interface WatchedGame extends Replayed {
  /** The game that is played. */
  kind: Game;
  rules: GameRules;
  moves: string[];
  times: number[];
  worker: string | undefined;
  /** Undefined until the game has ended. */
  record: PublicGame | undefined;
  problem: string | undefined;
}

/** A game's moves so far. They stay while the record is on its way, and while the server is away. */
export function useGame({ tournament, status, live, loadGame }: GameSource, scheduled: GameHeader): WatchedGame {
  const { id } = scheduled;
  const { settings } = tournament;
  const result = tournament.results.get(id);
  const { value, problem } = useTask((signal) => result && loadGame(id, signal), [result, status === "away"]);
  const known = useRef<{ record?: PublicGame; soFar?: PublicMoves }>({}).current;
  known.record = result && (value ?? known.record);
  known.soFar = known.record ?? live.find((game) => game.id === id) ?? known.soFar;
  const { moves = [], times = [], worker } = known.soFar ?? {};
  const start = known.record?.start;
  const startSeed = known.record?.startSeed ?? scheduled.startSeed;
  const rules = withStartSeed(settings.rules, startSeed);
  const replayed = useMemo(
    () => replay({ game: settings.game, rules }, start, moves),
    [moves.join(" "), start, startSeed],
  );
  return {
    ...replayed,
    kind: findGame(settings.game),
    rules,
    moves,
    times,
    worker,
    record: known.record,
    problem: known.record ? undefined : problem,
  };
}

function replay({ game: key, rules }: GameChoice, start: StartPosition | undefined, moves: string[]): Replayed {
  const game = findGame(key);
  const states: unknown[] = [];
  const players = (): Replayed["players"] => states.map((state) => game.toMove(state));
  try {
    states.push((start && game.startFrom?.(rules, start)) ?? game.start(rules));
    for (const move of moves) states.push(game.play(rules, states.at(-1), move));
    return { states, players: players(), scores: game.scores(states.at(-1)) };
  } catch (error) {
    return { states, players: players(), fault: describeFault(error) };
  }
}

/** Null once the game is over, by a forfeit too. */
export function toMoveAfter({ record, moves, players }: WatchedGame, moveCount: number): Player | null {
  return record && moveCount === moves.length ? null : players[moveCount];
}
