/** Reads a tournament's folder, running or not, and writes nothing. */
import { InputError } from "../../../common/errors.js";
import { findSettings } from "../../store/folder.js";
import { type Heartbeat, readHeartbeat } from "../../store/heartbeat.js";
import { type LiveGame, readLiveGames } from "../../store/live-games.js";
import type { GameResult } from "../../store/scheduled-game.js";
import { GameReader, type GameSummary } from "../../store/stored-games.js";
import { type Plan, planTournament } from "../plan.js";
import { type Settings, SETTINGS_FORMAT } from "../settings.js";
import { estimateSecondsLeft } from "./time-left.js";

export interface FolderState {
  /** `stopped` is paused, interrupted or killed. */
  status: "running" | "stopped" | "finished";
  plan: Plan;
  games: GameSummary[];
  live: LiveGame[];
  /** Undefined unless it is running. */
  run: Heartbeat | undefined;
}

export class TournamentWatcher {
  readonly #games: GameReader<Plan>;

  private constructor(
    readonly folder: string,
    readonly settings: Settings,
  ) {
    this.#games = new GameReader(folder, settings, (results) => planTournament(settings, results));
  }

  static async open(folder: string): Promise<TournamentWatcher> {
    const settings = await findSettings(folder, SETTINGS_FORMAT);
    if (!settings) throw new InputError(`${folder} holds no tournament`, { code: "no-tournament" });
    return new TournamentWatcher(folder, settings);
  }

  /** Each record is read and checked once, however often this is called. Calls must not overlap. */
  async read(): Promise<FolderState> {
    const run = await readHeartbeat(this.folder);
    const plan = await this.#games.plan();
    const live = run ? await readLiveGames(this.folder, plan.pending) : [];
    const unfinished = run ? "running" : "stopped";
    const status = plan.pending.length === 0 ? "finished" : unfinished;
    return { status, plan, games: this.#games.gamesOf(plan), live, run };
  }

  /** Of the games that `read` has found, by id, in the order in which it found them. */
  get results(): ReadonlyMap<string, GameResult> {
    return this.#games.results;
  }

  /** Null unless games are being played, and one has finished. */
  secondsLeft({ run, live }: FolderState): number | null {
    const games = this.#games;
    // A resumed run has timed no game yet, but the records hold the CPU time of the earlier ones.
    const gameSeconds = Math.max(run?.gameSeconds ?? 0, games.cpuSeconds / (games.size || 1));
    if (!run || run.slots === 0 || gameSeconds === 0) return null;
    const elapsed = live.map(({ started }) => (Date.now() - Date.parse(started)) / 1e3);
    return estimateSecondsLeft(this.settings, games.results, { slots: run.slots, gameSeconds, elapsed });
  }
}
