/** The finished games, one file each in games/. Only a record that fits the schedule and the rules counts. */
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../common/errors.js";
import { findGame, type GameChoice, type Player, withStartSeed } from "../../games/internal.js";
import { type GameRecord, workerOf } from "../records/game-record.js";
import type { Limits } from "../records/limits.js";
import { checkFixture, parseRecord, replayRecord } from "../records/parse-record.js";
import { ifPresent, readJson } from "./files.js";
import type { AnyPlan, GameResult, Planner, ScheduledGame } from "./scheduled-game.js";

/** What all the games in a folder have in common. */
export interface GameConditions extends GameChoice {
  limits: Limits;
}

/** What is kept in memory of a record. */
export type GameSummary = Pick<
  GameRecord,
  "id" | "first" | "second" | "winner" | "end" | "moves" | "forfeits" | "worker" | "hashes"
> &
  Pick<ScheduledGame, "stage"> &
  Omit<GameResult, "moves"> & {
    /** How many legal moves the first and the second entrant made, after the opening. */
    movesMade: [number, number];
  };

export function recordPath(folder: string, id: string): string {
  return join(folder, "games", `${id}.json`);
}

/** `id` must be a scheduled game's, since it becomes a path. */
export async function readRecord(folder: string, id: string): Promise<GameRecord> {
  return parseRecord(await readJson(recordPath(folder, id)));
}

/** Reads and checks each record once. It writes nothing, and finds the games that another process adds. */
export class GameReader<Plan extends AnyPlan> {
  readonly #games = new Map<string, GameSummary>();
  #cpuSeconds = 0;
  #latest: { plan: Plan; size: number } | undefined;

  constructor(
    protected readonly folder: string,
    protected readonly conditions: GameConditions,
    private readonly planner: Planner<Plan>,
  ) {}

  get size(): number {
    return this.#games.size;
  }

  /** By game id, in the order in which they were found. */
  get results(): ReadonlyMap<string, GameSummary> {
    return this.#games;
  }

  /** The CPU time of all the moves of all the games. */
  get cpuSeconds(): number {
    return this.#cpuSeconds;
  }

  /** The plan, once every stored game that it calls for has been counted. */
  async plan(): Promise<Plan> {
    const fileNames = await this.recordFileNames();
    for (;;) {
      const { size } = this;
      if (this.#latest?.size !== size) this.#latest = { plan: this.planner(this.#games), size };
      const { plan } = this.#latest;
      for (const game of plan.pending) {
        const stored = fileNames.delete(`${game.id}.json`) || (this.restore && (await this.restore(game)));
        if (stored) await this.#load(game);
      }
      if (this.size === size) return plan;
    }
  }

  /** The finished games, in the schedule's order. */
  gamesOf(plan: Plan): GameSummary[] {
    return plan.games.flatMap(({ id }) => this.#games.get(id) ?? []);
  }

  /** The files in games/. `plan` takes out each that it reads. */
  protected async recordFileNames(): Promise<Set<string>> {
    return new Set(await ifPresent(readdir(join(this.folder, "games"))));
  }

  /** Called for a game that has no record. It resolves to true if it has put one in games/. */
  protected restore?(game: ScheduledGame): Promise<boolean>;

  /** Called for a record that is not JSON, as after a power cut. Its game counts as not played. */
  protected onTornRecord?(game: ScheduledGame): Promise<void>;

  /** Throws an InputError unless the record is of this game, and follows the rules. */
  protected check(game: ScheduledGame, record: GameRecord): GameSummary {
    const { id, stage, first, second, opening, seed, startSeed } = game;
    const { limits } = this.conditions;
    const rules = withStartSeed(this.conditions.rules, startSeed);
    checkFixture({ id, first, second, opening, seed, game: this.conditions.game, rules, limits }, record);
    const played = findGame(record.game);
    const states = replayRecord(record);
    const stores = played.scores(states.at(-1));
    const movesMade: GameSummary["movesMade"] = [0, 0];
    for (const state of states.slice(record.openingLength, -1)) movesMade[played.toMove(state) as Player]++;
    const layout = startSeed === undefined ? {} : { layout: played.formatBoard(states[0]) };
    const { winner, end, moves, forfeits, hashes } = record;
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
      hashes,
      stores,
      movesMade,
      ...layout,
    };
  }

  protected add(summary: GameSummary, { times }: GameRecord): void {
    this.#games.set(summary.id, summary);
    this.#cpuSeconds += times.reduce((sum, seconds) => sum + seconds, 0);
  }

  async #load(game: ScheduledGame): Promise<void> {
    const path = recordPath(this.folder, game.id);
    const data = await readJson(path);
    if (data === undefined) return;
    if (data === null) return this.onTornRecord?.(game);
    try {
      const record = parseRecord(data);
      this.add(this.check(game, record), record);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${path}: ${error.message}. Restore it, or move it away to have the game played again`);
    }
  }
}
