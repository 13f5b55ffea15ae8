/** The games that a plan has called for so far, and what came of them. */
import { Random } from "../../../common/random.js";
import type { GameResult, ScheduledGame, Setup, Stage } from "../plan.js";
import { type Outcome, outcomeOf } from "./score.js";

/** Two games with seats swapped, and the finished ones as each of the two entrants saw them. */
export interface Pair {
  games: string[];
  outcomes: [Outcome[], Outcome[]];
  finished: boolean;
}

export class Schedule {
  readonly games: ScheduledGame[] = [];
  readonly pending: ScheduledGame[] = [];
  /** Games that will be needed, but cannot be scheduled yet. */
  foreseen = 0;
  readonly #outcomes: Map<string, Outcome[]>;

  constructor(
    readonly setup: Setup,
    private readonly results: ReadonlyMap<string, GameResult>,
  ) {
    this.#outcomes = new Map(setup.names.map((name) => [name, []]));
  }

  /** Whether every game of the stages before `stage` has been played. */
  hasReached(stage: Stage): boolean {
    return this.pending.length === 0 || this.pending[0].stage === stage;
  }

  /** The entrant's finished games, among those scheduled so far. */
  outcomesOf(name: string): Outcome[] {
    return this.#outcomes.get(name) as Outcome[];
  }

  /** Schedules the `index`th pair of games, from 0, of the pairing `id`. `names[0]` has the first seat first. */
  addPair(stage: Stage, id: string, names: [string, string], index = 0, opening: string[] = []): Pair {
    const pair: Pair = { games: [], outcomes: [[], []], finished: true };
    for (const leg of [0, 1]) {
      const [first, second] = [names[leg], names[1 - leg]];
      const gameId = `${id}-g${2 * index + leg + 1}`;
      const seed = new Random(this.setup.seed, gameId).below(2 ** 31);
      const game = { id: gameId, stage, first, second, opening, seed };
      this.games.push(game);
      pair.games.push(gameId);
      const result = this.results.get(gameId);
      if (!result) {
        this.pending.push(game);
        pair.finished = false;
        continue;
      }
      for (const side of [0, 1]) {
        const outcome = outcomeOf(this.setup, result, side === leg ? 0 : 1, [first, second]);
        pair.outcomes[side].push(outcome);
        this.outcomesOf(names[side]).push(outcome);
      }
    }
    return pair;
  }
}
