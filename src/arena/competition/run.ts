/** Plays a competition of any format in its folder, stage by stage, from wherever the last run stopped. */
import { rm } from "node:fs/promises";
import type { z } from "zod";
import { explainFileError } from "../../common/node/file-errors.js";
import { refuseBrokenAdapter, watchAdapter } from "../assignment/adapter-faults.js";
import { type EngineUser, findEngineUsers } from "../entrants/engine-users.js";
import type { Entrant } from "../entrants/entrant.js";
import { foldersOfDownload, type SkippedFile } from "../intake/download.js";
import { type Intake, INTAKE_OPTIONS, type IntakeContext, readIntake } from "../intake/read-intake.js";
import { refuseFailingClass } from "../intake/screening.js";
import { publicEngineUsers } from "../publish/public-data.js";
import { formatPage } from "../publish/results-page.js";
import type { GameRecord } from "../records/game-record.js";
import type { MoveEvent } from "../records/game-runner.js";
import { callback, flag, optionsOf, path } from "../runners/option-schema.js";
import {
  PLAYING_OPTIONS,
  type PlayingOptions,
  type PlayingSettings,
  resolvePlayingOptions,
} from "../runners/playing-options.js";
import { createRunnerFactory, type RunnerFactory } from "../runners/runner-factory.js";
import { warnOfEngineUsers, warnOfShortLimits, warnOnce } from "../runners/warnings.js";
import { storeFile } from "../store/files.js";
import type { AskedGame } from "../store/game-module.js";
import { GameRecorder } from "../store/game-recorder.js";
import { HeartbeatWriter } from "../store/heartbeat.js";
import { readEngineUsers, saveSnapshot, type Snapshot, snapshotOf } from "../store/snapshots.js";
import type { GameSummary } from "../store/stored-games.js";
import { readRoster, type Roster, saveStudents } from "../store/students.js";
import { LockedFolder, readFixedSettings } from "./folder.js";
import {
  type CommonPlan,
  type CommonSettings,
  type Format,
  handInNames,
  type Ranked,
  type Schedule,
} from "./format.js";
import { playStage } from "./play-stage.js";
import { addGameNumbers, formatResults, type ResultRow, resultRows } from "./results.js";
import { refuseChanges } from "./settings.js";

type Signals = Pick<PlayingOptions, "stop" | "signal">;

export const COMPETITION_OPTIONS = optionsOf({
  ...PLAYING_OPTIONS.shape,
  ...INTAKE_OPTIONS.shape,
  /** The competition's folder: new, empty, or one to go on in. */
  out: path,
  /** Starts even if most hand-ins fail in one way. */
  playAnyway: flag.optional(),
  /** Goes on with a changed module of the folder's game, if every stored game goes exactly as it did. */
  acceptRepair: flag.optional(),
  /** Puts forfeits' messages and what entrants printed in results.html. They may quote source. */
  showOutput: flag.optional(),
  /** Called once, before any game, with the hand-ins' names and the files that are not entrants. */
  onHandIns: callback<(names: string[], skipped: SkippedFile[]) => void>(),
  /** `total` is the best guess so far. */
  onProgress: callback<(done: number, total: number, stage: string) => void>(),
  onMove: callback<(event: MoveEvent) => void>(),
});

export type CompetitionOptions = z.input<typeof COMPETITION_OPTIONS> & {
  /**
   * Wraps the part of a run that writes, and gives it the signals. Until then, Ctrl-C may simply end the command.
   * @internal
   */
  withSignals?: <Result>(play: (signals: Signals) => Promise<Result>) => Promise<Result>;
};

/** The programs of one stage. */
export interface StagePrograms {
  programs: Snapshot;
  /** Those of them that this machine must be able to run. */
  playing: Entrant[];
  /** Whether they are from the stage's own snapshot, which an earlier run saved. */
  saved: boolean;
}

/** What a format makes of one run's options. */
export interface RunSetup<Settings extends CommonSettings, Plan extends CommonPlan> {
  settings: Settings;
  intake: Intake;
  /** The programs of all stages, or a way to choose them as each stage starts. */
  programs: Entrant[] | ((settings: Settings, plan: Plan) => Promise<StagePrograms>);
  /** Further folders that entrants must not read. */
  hide?: readonly string[];
  /** Gives the settings to play by, once the folder is locked. By default they are `settings`, unless those are refused. */
  begin?: (folder: LockedFolder<Settings>) => Promise<Settings>;
  /** The default is a plain `GameRecorder`. */
  openRecorder?: (settings: Settings) => GameRecorder<Plan>;
  pausesBefore?: (stage: string) => boolean;
  /** Called once before the first game, with the number of games to play. */
  onStart?: (games: number) => void;
  /** Throws to stop the run without storing the record. */
  checkRecord?: (record: GameRecord) => void;
}

export interface RunResult<Settings, Plan, Row> {
  status: "finished" | "paused" | "interrupted";
  settings: Settings;
  plan: Plan;
  /** The rows of results.csv. Empty until the competition is finished, like `files`. */
  rows: ResultRow<Row>[];
  /** The finished games that count, those of earlier runs too, in the schedule's order. */
  games: GameSummary[];
  /** How many of `games` this run played. */
  played: number;
  /** The hand-ins that played with Abax's own engine or solver. */
  engineUsers: EngineUser[];
  /** The paths of results.csv and results.html. */
  files: string[];
}

/** A format opens one, reads the hand-ins with it, makes its `RunSetup`, and plays. Nothing is written before `play`. */
export class Competition<Settings extends CommonSettings, Plan extends CommonPlan, Row extends Ranked> {
  private constructor(
    readonly format: Format<Settings, Plan, Row>,
    readonly options: CompetitionOptions,
    readonly playing: PlayingSettings,
    /** Undefined until the folder's games have begun, like `storedRoster`. */
    readonly stored: Settings | undefined,
    readonly storedRoster: Roster | undefined,
  ) {}

  static async open<Settings extends CommonSettings, Plan extends CommonPlan, Row extends Ranked>(
    format: Format<Settings, Plan, Row>,
    options: CompetitionOptions,
  ): Promise<Competition<Settings, Plan, Row>> {
    const { out, acceptRepair } = options;
    const playing = await resolvePlayingOptions(options);
    // Each stage finds the same faults again.
    playing.onWarning = warnOnce(playing.onWarning);
    const stored = await readFixedSettings(out, format, { ...playing, acceptRepair }).catch(explainFor(out));
    const roster = stored && (await readRoster(out).catch(explainFor(out)));
    return new Competition(format, options, playing, stored, roster);
  }

  async readIntake(context: Partial<IntakeContext> = {}): Promise<Intake> {
    const { options, playing } = this;
    const { game, limits, onWarning } = playing;
    const earlierStudents = this.storedRoster?.students;
    const intake = await readIntake(options, {
      game,
      onWarning,
      playing,
      out: options.out,
      earlierStudents,
      ...context,
    });
    const handIns = intake.entrants.map(({ name }) => name).filter((name) => !intake.added.includes(name));
    options.onHandIns?.(handIns, intake.skipped);
    warnOfShortLimits(limits, onWarning);
    return intake;
  }

  async play(setup: RunSetup<Settings, Plan>): Promise<RunResult<Settings, Plan, Row>> {
    const { format, options, playing } = this;
    const { out, handIns, acceptRepair, playAnyway, withSignals = (play) => play(options) } = options;
    const hide = [...(await foldersOfDownload(handIns)), out, ...(setup.hide ?? [])];
    if (!playAnyway) await refuseBrokenAdapter(setup.intake.entrants, playing, hide);
    const checkAdapter = watchAdapter(playing.course && !playAnyway ? setup.intake.entrants : []);
    const checkRecord = (record: GameRecord): void => {
      checkAdapter(record);
      setup.checkRecord?.(record);
    };
    if (!this.stored && !playAnyway) await refuseFailingClass(setup.intake, playing, hide);
    const runners = await createRunnerFactory(playing, hide);
    const asked: AskedGame = { ...playing, acceptRepair };
    const playInFolder = async (signals: Signals): Promise<RunResult<Settings, Plan, Row>> => {
      const folder = await LockedFolder.open(out, format, asked);
      try {
        if (!setup.begin && folder.fixedSettings) refuseChanges(out, format, folder.fixedSettings, setup.settings);
        const settings = (await setup.begin?.(folder)) ?? setup.settings;
        const schedule = await format.openSchedule(out, settings);
        return await new Run(this, { ...setup, settings, checkRecord }, folder, schedule, runners, signals).play();
      } finally {
        folder.close();
      }
    };
    return withSignals((signals) => playInFolder(signals).finally(() => runners.close())).catch(explainFor(out));
  }
}

function explainFor(out: string): (error: unknown) => never {
  return (error) => {
    throw explainFileError(error, `use ${out}`);
  };
}

/** The loop of one run, while it holds the folder's lock. */
class Run<Settings extends CommonSettings, Plan extends CommonPlan, Row extends Ranked> {
  readonly #games: GameRecorder<Plan>;
  readonly #handIns: ReadonlySet<string>;

  constructor(
    private readonly competition: Competition<Settings, Plan, Row>,
    private readonly setup: RunSetup<Settings, Plan>,
    private readonly folder: LockedFolder<Settings>,
    private readonly schedule: Schedule<Plan>,
    private readonly runners: RunnerFactory,
    private readonly signals: Signals,
  ) {
    this.#handIns = handInNames(competition.format, setup.settings);
    this.#games =
      setup.openRecorder?.(setup.settings) ??
      new GameRecorder(folder.path, setup.settings, schedule.plan, competition.playing.onWarning);
  }

  async play(): Promise<RunResult<Settings, Plan, Row>> {
    const { stop, signal } = this.signals;
    for (let isFirst = true; ; isFirst = false) {
      const plan = await this.#games.plan();
      if (plan.pending.length === 0) return this.#end("finished", plan);
      if (this.setup.pausesBefore?.(plan.pending[0].stage)) return this.#end("paused", plan);
      if (stop?.aborted || signal?.aborted) return this.#end("interrupted", plan);
      if (isFirst) this.setup.onStart?.(plan.expectedGames - this.#games.size);
      await this.#playStage(plan).catch((error: unknown) => {
        if (signal?.aborted && error === signal.reason) return;
        if (!stop?.aborted) throw error;
        // A terminal's Ctrl-C also reaches the programs that prepare a stage, such as the compiler.
        this.competition.playing.onWarning(`while stopping: ${(error as Error).message}`);
      });
    }
  }

  async #playStage(plan: Plan): Promise<void> {
    const { folder, setup } = this;
    const { settings, checkRecord } = setup;
    const { onMove, onProgress } = this.competition.options;
    const { jobs, sandbox, onWarning } = this.competition.playing;
    const { stop, signal } = this.signals;
    const games = this.#games;
    const [{ stage }] = plan.pending;
    const { programs, playing, saved } = Array.isArray(setup.programs)
      ? { programs: snapshotOf(setup.programs), playing: setup.programs, saved: true }
      : await setup.programs(settings, plan);
    const handIns = playing.filter(({ name }) => this.#handIns.has(name));
    warnOfEngineUsers(await findEngineUsers(handIns, settings.game), settings.limits, onWarning);
    const isUnconfined = sandbox === "off" && playing.some(({ kind }) => kind !== "built-in");

    // Check that the programs run before the folder changes. The last results then stay, and a program can be replaced.
    const runner = await this.runners.open(playing, await folder.identity());
    let heartbeat: HeartbeatWriter | undefined;
    try {
      if (stop?.aborted) return;
      await this.#save();
      if (!saved) await saveSnapshot(folder.path, stage, programs, settings.game);
      if (isUnconfined) await folder.markUnconfined();
      heartbeat = new HeartbeatWriter(folder.path, runner, jobs, games.playTime);
      await playStage({
        stage,
        games,
        jobs,
        stop,
        play: (game, halt) => games.play(game, programs, runner, { onMove, checkRecord, stop: halt, signal }),
        onProgress: ({ expectedGames }) => onProgress?.(games.size, expectedGames, stage),
      });
    } finally {
      await heartbeat?.close();
      await runner.close();
      // An entrant with the user's rights may have removed the mark.
      if (isUnconfined && heartbeat) await folder.markUnconfined();
    }
  }

  /** The results go first, so that they never stand beside settings that they do not follow from. */
  async #save(): Promise<void> {
    const { folder, setup } = this;
    const { settings, intake, programs } = setup;
    for (const file of folder.resultFiles) await rm(file, { force: true });
    await folder.saveSettings(settings);
    await saveStudents(folder.path, intake);
    await this.schedule.save?.();
    if (Array.isArray(programs)) {
      await saveSnapshot(folder.path, this.competition.format.kind, snapshotOf(programs), settings.game);
    }
  }

  async #end(status: RunResult<Settings, Plan, Row>["status"], plan: Plan): Promise<RunResult<Settings, Plan, Row>> {
    const { format, options, playing } = this.competition;
    const { settings, intake } = this.setup;
    const { path: folder, resultFiles } = this.folder;
    // A stage saves before its first game. A run that was stopped sooner leaves the last run's results as they were.
    if (status !== "interrupted" || !this.folder.fixedSettings) await this.#save();
    const games = this.#games.gamesOf(plan);
    const engineUsers = await readEngineUsers(folder, settings.game, this.#handIns, games, playing.onWarning);
    warnOfEngineUsers(engineUsers, settings.limits, playing.onWarning);
    const result = { status, settings, plan, games, played: this.#games.playTime.games, engineUsers };
    if (status !== "finished") return { ...result, rows: [], files: [] };

    const rows = resultRows(format.standings(settings, plan), intake, engineUsers);
    await storeFile(resultFiles[0], formatResults(rows, format.columns(settings), settings.game));
    const { pseudonyms } = intake;
    const progress = { ...result, status, history: await format.history?.add(folder, rows) };
    const publication = format.publish(progress, pseudonyms, publicEngineUsers(engineUsers, pseudonyms));
    await addGameNumbers(folder, publication);
    const page = { kind: format.kind, game: settings.game, showOutput: options.showOutput ?? false, pseudonyms };
    await storeFile(resultFiles[1], await formatPage(folder, publication, page));
    return { ...result, rows, files: resultFiles };
  }
}
