/** Reads a tournament's folder, running or not, and writes nothing. */
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../common/errors.js";
import { findSettings } from "../store/folder.js";
import { type GameSummary, Ledger } from "../store/ledger.js";
import { type LiveGame, readLiveGame } from "../store/live-games.js";
import type { GameResult, Plan } from "./plan.js";
import { type Beat, readPulse } from "../store/heartbeat.js";
import type { Settings } from "./settings.js";
import { ifPresent } from "../store/files.js";
import { estimateSecondsLeft } from "./time-left.js";

export interface Sighting {
  /** `stopped` is paused, interrupted or killed. */
  status: "running" | "stopped" | "finished";
  plan: Plan;
  games: GameSummary[];
  live: LiveGame[];
  /** Undefined unless it is running. */
  run: Beat | undefined;
}

export class TournamentWatcher {
  readonly #ledger: Ledger;

  private constructor(
    readonly folder: string,
    readonly settings: Settings,
  ) {
    this.#ledger = new Ledger(folder, settings);
  }

  static async open(folder: string): Promise<TournamentWatcher> {
    const settings = await findSettings(folder);
    if (!settings) throw new InputError(`${folder} holds no tournament; name the folder that was given to --out`);
    return new TournamentWatcher(folder, settings);
  }

  /** Each record is read and checked once, however often this is called. Calls must not overlap. */
  async look(): Promise<Sighting> {
    const run = await readPulse(this.folder);
    const plan = await this.#ledger.plan();
    const live = run ? await this.liveGames(plan) : [];
    const status = plan.pending.length === 0 ? "finished" : run ? "running" : "stopped";
    return { status, plan, games: this.#ledger.gamesOf(plan), live, run };
  }

  /** Of the games that `look` has found, by id, in the order in which it found them. */
  get results(): ReadonlyMap<string, GameResult> {
    return this.#ledger.results;
  }

  /** Cheap beside `look`, and free to overlap it. */
  async liveGames(plan: Plan): Promise<LiveGame[]> {
    const files = new Set(await ifPresent(readdir(join(this.folder, "live"))));
    const live: LiveGame[] = [];
    for (const { id } of plan.pending) {
      const game = files.has(`${id}.jsonl`) && (await readLiveGame(this.folder, id));
      if (game) live.push(game);
    }
    return live;
  }

  /** Null unless games are being played, and one has finished. */
  secondsLeft({ run, live }: Sighting): number | null {
    const ledger = this.#ledger;
    // A resumed run has timed no game yet, but the records hold the CPU time of the earlier ones.
    const gameSeconds = Math.max(run?.gameSeconds ?? 0, ledger.cpuSeconds / (ledger.size || 1));
    if (!run || run.slots === 0 || gameSeconds === 0) return null;
    const elapsed = live.map(({ started }) => (Date.now() - Date.parse(started)) / 1e3);
    return estimateSecondsLeft(this.settings, ledger.results, { slots: run.slots, gameSeconds, elapsed });
  }
}
