/** The games that a plan has called for so far, and what came of them. */
import { Random } from "../../common/random.js";
import { findGame, needsStartSeed, START_SEEDS } from "../../games/internal.js";
import type { GameResult } from "../store/scheduled-game.js";
import { withdrawnNames } from "./appeals.js";
import type { Setup, Stage, TournamentGame } from "./setup.js";
import { type GameScore, scoreOf } from "../competition/scores.js";

/** Two games with seats swapped, and the finished ones as each of the two entrants saw them. */
export interface Pair {
  games: string[];
  scores: [GameScore[], GameScore[]];
  finished: boolean;
}

export class Schedule {
  readonly games: TournamentGame[] = [];
  readonly pending: TournamentGame[] = [];
  /** The number of games that will be needed, but cannot be scheduled yet. */
  laterGames = 0;
  readonly withdrawn: ReadonlySet<string>;
  readonly #scores: Map<string, GameScore[]>;

  constructor(
    readonly setup: Setup,
    private readonly results: ReadonlyMap<string, GameResult>,
  ) {
    this.withdrawn = withdrawnNames(setup.appeals);
    this.#scores = new Map(setup.names.map((name) => [name, []]));
  }

  /** Whether every game of the stages before `stage` has been played. */
  hasReached(stage: Stage): boolean {
    return this.pending.length === 0 || this.pending[0].stage === stage;
  }

  /** The entrant's finished games, among those scheduled so far. */
  scoresOf(name: string): GameScore[] {
    return this.#scores.get(name) as GameScore[];
  }

  /** Undefined unless each pair of games has a layout of its own. */
  startSeed(id: string, index: number): number | undefined {
    const { game, rules, seed } = this.setup;
    return needsStartSeed(findGame(game), rules) ? new Random(seed, "start", id, index).below(START_SEEDS) : undefined;
  }

  /** Schedules the `index`th pair of games, from 0, of the pairing `id`. `names[0]` has the first seat first. */
  addPair(stage: Stage, id: string, names: [string, string], index = 0, opening: string[] = []): Pair {
    const pair: Pair = { games: [], scores: [[], []], finished: true };
    const startSeed = this.startSeed(id, index);
    for (const leg of [0, 1]) {
      const first = names[leg];
      const second = names[1 - leg];
      const gameId = `${id}-g${2 * index + leg + 1}`;
      const seed = new Random(this.setup.seed, gameId).below(2 ** 31);
      const game = { id: gameId, stage, first, second, opening, seed, ...(startSeed !== undefined && { startSeed }) };
      this.games.push(game);
      pair.games.push(gameId);
      const result = this.results.get(gameId);
      if (!result) {
        this.pending.push(game);
        pair.finished = false;
        continue;
      }
      for (const side of [0, 1]) {
        const score = scoreOf(this.setup, result, side === leg ? 0 : 1, [first, second]);
        pair.scores[side].push(score);
        this.scoresOf(names[side]).push(score);
      }
    }
    return pair;
  }
}
