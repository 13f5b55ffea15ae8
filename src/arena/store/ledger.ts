/** The finished games, one file each in games/. Only a record that fits the schedule and the rules counts. */
import { readdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../common/errors.js";
import { findGame } from "../../games/internal.js";
import { type GameRecord, workerOf } from "../records/game-record.js";
import { checkFixture, parseRecord, replayRecord } from "../records/parse-record.js";
import { type GameResult, type Plan, planTournament, type ScheduledGame } from "../tournament/plan.js";
import type { Settings } from "../tournament/settings.js";
import { ifPresent, readJson, release, reserve, store } from "./files.js";

/** What is kept in memory of a record. */
export type GameSummary = Pick<
  GameRecord,
  "id" | "first" | "second" | "winner" | "end" | "moves" | "forfeits" | "worker"
> &
  Pick<ScheduledGame, "stage">;

/** Room for a record in which both entrants have printed their fill of plain text. */
const RECORD_BYTES = 48 * 1024;

export function recordPath(folder: string, id: string): string {
  return join(folder, "games", `${id}.json`);
}

export class Ledger {
  readonly #games = new Map<string, GameSummary & GameResult>();
  readonly #sought = new Set<string>();
  #cpuSeconds = 0;
  #latest: { plan: Plan; counted: number } | undefined;

  /** Without `onWarning` it only watches: it writes nothing, and finds the games that another process adds. */
  constructor(
    private readonly folder: string,
    private readonly settings: Settings,
    private readonly onWarning?: (message: string) => void,
  ) {}

  get size(): number {
    return this.#games.size;
  }

  /** By game id. */
  get results(): ReadonlyMap<string, GameResult> {
    return this.#games;
  }

  /** What the moves of all its games took. */
  get cpuSeconds(): number {
    return this.#cpuSeconds;
  }

  /** The plan, once every stored game that it calls for has been counted. */
  async plan(): Promise<Plan> {
    const stored = this.onWarning ? undefined : new Set(await ifPresent(readdir(join(this.folder, "games"))));
    for (;;) {
      const counted = this.size;
      if (this.#latest?.counted !== counted)
        this.#latest = { plan: planTournament(this.settings, this.#games), counted };
      const { plan } = this.#latest;
      for (const game of plan.pending) {
        if (stored ? stored.has(`${game.id}.json`) : !this.#sought.has(game.id)) await this.#load(game);
      }
      if (this.size === counted) return plan;
    }
  }

  /** In the schedule's order. */
  gamesOf(plan: Plan): GameSummary[] {
    return plan.games.flatMap(({ id }) => this.#games.get(id) ?? []);
  }

  /** Stores the outcome of `play`, which calls `reserveRoom` as the game starts, to claim disk for its record. */
  async enter(game: ScheduledGame, play: (reserveRoom: () => Promise<void>) => Promise<GameRecord>): Promise<void> {
    const path = recordPath(this.folder, game.id);
    let reserving: Promise<void> | undefined;
    try {
      const playing = play(() => (reserving ??= reserve(path, RECORD_BYTES)));
      // The reservation writes the file that `store` and `release` use, so it must have ended before they start.
      const record = await playing.finally(() => reserving?.catch(() => {}));
      const result = this.#check(game, record);
      await store(path, `${JSON.stringify(record)}\n`);
      this.#games.set(game.id, result);
    } finally {
      await release(path);
    }
  }

  async #load(game: ScheduledGame): Promise<void> {
    this.#sought.add(game.id);
    const path = recordPath(this.folder, game.id);
    const data = await readJson(path);
    if (data === undefined) return;
    if (data === null) {
      if (!this.onWarning) return;
      await rename(path, `${path}.torn`);
      return this.onWarning(
        `${path} is not a whole record. It is kept as ${game.id}.json.torn, and will be played again`,
      );
    }
    try {
      this.#games.set(game.id, this.#check(game, parseRecord(data)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${path}: ${error.message}. Restore it, or move it away to have the game played again`);
    }
  }

  #check(game: ScheduledGame, record: GameRecord): GameSummary & GameResult {
    const { id, first, second, winner, end, moves, forfeits } = record;
    const { stage, opening, seed } = game;
    const { rules, limits } = this.settings;
    checkFixture(
      { id: game.id, first: game.first, second: game.second, opening, seed, game: this.settings.game, rules, limits },
      record,
    );
    const lastState = replayRecord(record)[moves.length];
    this.#cpuSeconds += record.times.reduce((sum, seconds) => sum + seconds, 0);
    return {
      id,
      stage,
      first,
      second,
      winner,
      end,
      moves,
      forfeits,
      ...workerOf(record),
      stores: findGame(record.game).scores(lastState),
    };
  }
}
