/** Runs a tournament in its folder, from wherever the last run stopped. */
import { rm } from "node:fs/promises";
import { InputError } from "../../common/errors.js";
import type { EngineUser } from "../entrants/engine-users.js";
import type { Entrant } from "../entrants/entrant.js";
import type { GameRunner, MoveEvent, RunGameOptions } from "../records/game-runner.js";
import { EngineUserFinder } from "../publish/engine-users.js";
import { TournamentFolder } from "../store/folder.js";
import { type GameSummary, Ledger } from "../store/ledger.js";
import { LiveFile } from "../store/live-games.js";
import { Pulse } from "../store/heartbeat.js";
import { type Plan, type ScheduledGame, type Stage, STAGES } from "./plan.js";
import { formatResults } from "../publish/results-csv.js";
import { differences, type Settings } from "./settings.js";
import { readSnapshot, saveSnapshot, type Snapshot, snapshotOf } from "../store/snapshots.js";
import { playStage } from "./stage.js";
import { store } from "../store/files.js";
import type { Teams } from "../intake/teams.js";

export interface TournamentOptions {
  out: string;
  settings: Omit<Settings, "names">;
  /** The programs as they are now. Asked at the outset, and again as each stage starts. */
  readEntrants: () => Promise<Entrant[]>;
  /** Called for each stage. It throws if it could not run one of `entrants`. */
  openRunner: (entrants: Entrant[]) => Promise<GameRunner & { close(): Promise<void> }>;
  jobs: number;
  teams?: Teams;
  /** Makes the web page of a finished tournament. It is called while the folder is locked. */
  formatPage: (folder: string, settings: Settings, plan: Plan, engineUsers: EngineUser[]) => Promise<string>;
  /** Neither this stage nor a later one is played. */
  pauseBefore?: Stage;
  /** Starts no more games. */
  stop?: AbortSignal;
  /** Abandons the running games. */
  signal?: AbortSignal;
  onMove?: (event: MoveEvent) => void;
  onProgress?: (done: number, total: number, stage: Stage) => void;
  onWarning: (message: string) => void;
}

export interface Outcome {
  status: "finished" | "paused" | "interrupted";
  plan: Plan;
  games: GameSummary[];
  /** The hand-ins that played any of `games` with Abax's own engine or solver. */
  engineUsers: EngineUser[];
  /** Written only when the tournament has finished. */
  files?: { results: string; page: string };
}

export async function runTournament(options: TournamentOptions): Promise<Outcome> {
  const names = (await options.readEntrants()).map(({ name }) => name).sort();
  const folder = await TournamentFolder.open(options.out);
  try {
    const asked = { names, ...options.settings };
    const run = new Run(folder, folder.begun ?? asked, options);
    await run.admit(asked);
    return await run.play();
  } finally {
    folder.close();
  }
}

class Run {
  readonly #ledger: Ledger;
  /** The wall time of the games played in this run. */
  readonly #durations = { games: 0, seconds: 0 };

  constructor(
    private readonly folder: TournamentFolder,
    private readonly settings: Settings,
    private readonly options: TournamentOptions,
  ) {
    this.#ledger = new Ledger(folder.path, settings, options.onWarning);
  }

  /** Refuses to go on with another tournament than the one begun. */
  async admit(asked: Settings): Promise<void> {
    const { folder, settings } = this;
    if (!folder.begun) {
      if (asked.names.length < 2) throw new InputError(`a tournament needs 2 entrants, not ${asked.names.length}`);
      return folder.saveSettings(asked);
    }
    // After the groups, an entrant whose file has gone plays on with its last copy.
    const inGroups = (await this.#ledger.plan()).pending[0]?.stage === "groups";
    const kept = inGroups ? [] : settings.names.filter((name) => !settings.added.includes(name));
    const found = differences(settings, { ...asked, names: [...asked.names, ...kept] });
    if (found.length === 0) return;
    throw new InputError(
      `${folder.path} holds a tournament with other settings: ${found.join("; ")}. Undo that, or choose another --out`,
    );
  }

  async play(): Promise<Outcome> {
    const { pauseBefore, stop, signal, teams, formatPage } = this.options;
    const { resultsFile, pageFile } = this.folder;
    const finder = new EngineUserFinder(this.folder.path, this.settings, this.options.onWarning);
    for (;;) {
      const plan = await this.#ledger.plan();
      const games = this.#ledger.gamesOf(plan);
      const engineUsers = await finder.find(games);
      const soFar = { plan, games, engineUsers };
      if (plan.pending.length === 0) {
        await store(resultsFile, formatResults(plan.ranking, teams, engineUsers));
        await store(pageFile, await formatPage(this.folder.path, this.settings, plan, engineUsers));
        return { status: "finished", ...soFar, files: { results: resultsFile, page: pageFile } };
      }
      // They can be here only if a game is to be played again.
      for (const file of [resultsFile, pageFile]) await rm(file, { force: true });
      const [{ stage }] = plan.pending;
      if (pauseBefore && STAGES.indexOf(stage) >= STAGES.indexOf(pauseBefore)) return { status: "paused", ...soFar };
      if (stop?.aborted || signal?.aborted) return { status: "interrupted", ...soFar };
      await this.#playStage(stage, plan).catch((error: unknown) => {
        if (signal?.aborted && error === signal.reason) return;
        if (!stop?.aborted) throw error;
        // A terminal's Ctrl-C also reaches the programs that prepare a stage, such as the compiler.
        this.options.onWarning(`while stopping: ${(error as Error).message}`);
      });
    }
  }

  async #playStage(stage: Stage, plan: Plan): Promise<void> {
    const { jobs, stop, openRunner, onProgress } = this.options;
    const ledger = this.#ledger;
    const players = stage === "final" ? plan.pending.flatMap((game) => [game.first, game.second]) : this.settings.names;
    const taken = await readSnapshot(this.folder.path, stage);
    const snapshot = await this.#programs(stage, new Set(players), taken);
    // Before the copy binds anyone, so that a program which cannot be run here can still be replaced.
    const runner = await openRunner([...snapshot.values()]);
    const pulse = new Pulse(this.folder.path, runner, jobs, this.#durations);
    try {
      if (stop?.aborted) return;
      if (!taken) await saveSnapshot(this.folder.path, stage, snapshot);
      await playStage({
        stage,
        ledger,
        jobs,
        stop,
        play: (game, halt) => this.#playGame(game, snapshot, runner, halt),
        onProgress: ({ expectedGames }) => onProgress?.(ledger.size, expectedGames, stage),
      });
    } finally {
      await pulse.close();
      await runner.close();
    }
  }

  /** The programs for a stage: those `taken` as it started, or else today's for `players` and the last copy for others. */
  async #programs(stage: Stage, players: Set<string>, taken: Snapshot | undefined): Promise<Snapshot> {
    const { readEntrants, onWarning } = this.options;
    const current = snapshotOf(await readEntrants());
    if (taken) {
      const changed = [...players].filter((name) => current.get(name)?.hash !== taken.get(name)?.hash).join(", ");
      if (changed)
        onWarning(`the ${stage} stage goes on with the copies it began with, though these changed: ${changed}`);
      return taken;
    }

    let earlier: Snapshot | undefined;
    for (const before of STAGES.slice(0, STAGES.indexOf(stage)).reverse()) {
      earlier ??= await readSnapshot(this.folder.path, before);
    }
    const snapshot: Snapshot = new Map(earlier);
    for (const name of players) {
      const [now, then] = [current.get(name), earlier?.get(name)];
      if (!now && !then) throw new InputError(`the file of ${name} has gone`);
      if (!now) onWarning(`the file of ${name} is missing, so the ${stage} stage uses the earlier copy`);
      else if (then && then.hash !== now.hash) onWarning(`${name} plays the ${stage} stage with a new program`);
      if (now) snapshot.set(name, now);
    }
    const late = [...current.keys()].filter((name) => !snapshot.has(name)).join(", ");
    if (late) onWarning(`handed in after the draw, and so not playing: ${late}`);
    return snapshot;
  }

  async #playGame(game: ScheduledGame, snapshot: Snapshot, runner: GameRunner, stop: AbortSignal): Promise<void> {
    const { id, first, second, opening, seed } = game;
    const { rules, limits } = this.settings;
    const entrants = [snapshot.get(first), snapshot.get(second)] as [Entrant, Entrant];
    const live = new LiveFile(this.folder.path, game);
    const options: RunGameOptions = {
      onAttemptFailed: () => live.remove(),
      onMove: (event) => {
        live.append(event);
        this.options.onMove?.(event);
      },
      stop,
      signal: this.options.signal,
    };
    try {
      const job = { id, game: this.settings.game, rules, limits, seed, opening, entrants };
      await this.#ledger.enter(game, async (reserveRoom) => {
        // A queue's games may wait by the thousand, so each claims its room only when a worker has taken it.
        const queued = runner.workers !== undefined;
        if (!queued) await reserveRoom();
        const onStart = (worker?: string): void => {
          live.start(worker);
          // The game is running already. If the disk is still full at its end, storing the record says so.
          reserveRoom().catch(() => {});
        };
        return runner.play(job, { ...options, onStart });
      });
      this.#durations.games++;
      this.#durations.seconds += live.seconds;
    } finally {
      live.remove();
    }
  }
}
