/** Plays a tournament in its folder, stage by stage, from wherever the last run stopped. */
import { rm } from "node:fs/promises";
import { InputError } from "../../../common/errors.js";
import type { EngineUser } from "../../entrants/engine-users.js";
import type { Entrant } from "../../entrants/entrant.js";
import { type Pseudonyms, withPseudonyms } from "../../intake/pseudonyms.js";
import type { Teams } from "../../intake/teams.js";
import { OptionsError } from "../../options-error.js";
import { EngineUserFinder } from "../../publish/engine-users.js";
import { formatResults } from "../../publish/results-csv.js";
import { formatPage } from "../../publish/results-page.js";
import type { GameRunner, MoveEvent } from "../../records/game-runner.js";
import { storeFile } from "../../store/files.js";
import { LockedFolder } from "../../store/folder.js";
import { HeartbeatWriter } from "../../store/heartbeat.js";
import { saveSnapshot, snapshotOf } from "../../store/snapshots.js";
import type { GameSummary } from "../../store/stored-games.js";
import { type Roster, saveStudents } from "../../store/students.js";
import { type Appeal, withdrawnNames } from "../appeals.js";
import type { Plan } from "../plan.js";
import { describeChanges, handInNames, type Settings, SETTINGS_FORMAT, withoutEntrants } from "../settings.js";
import { type Stage, STAGES } from "../setup.js";
import { type AppealOptions, beginAppeals, findNewAppeals, finishAppeals } from "./apply-appeals.js";
import { playStage } from "./play-stage.js";
import { RestoringRecorder } from "./set-aside.js";
import { chooseStagePrograms } from "./stage-programs.js";

export interface FolderRunOptions {
  out: string;
  settings: Settings;
  /** Saved for grading. */
  roster?: Roster;
  /** The programs as they are now. It is called as each stage starts. */
  readEntrants: () => Promise<Entrant[]>;
  /** Called for each stage. It throws if it could not run one of `entrants`. `identity` is the folder's. */
  openRunner: (entrants: Entrant[], identity: string) => Promise<GameRunner & { close(): Promise<void> }>;
  jobs: number;
  acceptRepair?: boolean;
  appeals?: AppealOptions;
  teams?: Teams;
  pseudonyms?: Pseudonyms;
  showOutput?: boolean;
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

export interface FolderRunResult {
  status: "finished" | "paused" | "interrupted";
  plan: Plan;
  games: GameSummary[];
  /** The hand-ins that played any of `games` with Abax's own engine or solver. */
  engineUsers: EngineUser[];
  /** The paths of results.csv and results.html. Empty unless the tournament has finished. */
  files: string[];
  appeals: readonly Appeal[] | undefined;
  /** The entrants whose files are gone, apart from the withdrawn. */
  missing: string[];
}

export async function runInFolder(options: FolderRunOptions): Promise<FolderRunResult> {
  const { game, rules } = options.settings;
  const folder = await LockedFolder.open(options.out, SETTINGS_FORMAT, {
    game,
    rules,
    acceptRepair: options.acceptRepair,
  });
  try {
    const settings = await (folder.fixedSettings
      ? resume(folder, folder.fixedSettings, options)
      : start(folder, options));
    if (options.roster) await saveStudents(folder.path, options.roster);
    return await new TournamentRun(folder, settings, options).play();
  } finally {
    folder.close();
  }
}

/** Saves the settings of a new tournament. */
async function start(folder: LockedFolder<Settings>, options: FolderRunOptions): Promise<Settings> {
  const { length } = options.settings.names;
  if (length < 2) throw new InputError(`a tournament needs 2 entrants, not ${length}`);
  if (options.appeals?.replay?.length) throw new InputError(`${folder.path} has no games to replay yet`);
  const appeals = findNewAppeals(options.settings, options.appeals ?? {}, new Map());
  const settings = appeals.length > 0 ? { ...options.settings, appeals } : options.settings;
  await folder.saveSettings(settings);
  return settings;
}

/** Refuses other settings than the stored ones, and carries out any new appeals. */
async function resume(folder: LockedFolder<Settings>, stored: Settings, options: FolderRunOptions): Promise<Settings> {
  const settings = await finishAppeals(folder, stored);
  const present = snapshotOf(options.appeals?.replay?.length ? await options.readEntrants() : []);
  const appeals = findNewAppeals(settings, options.appeals ?? {}, present);
  const isMissing = (name: string): boolean => !options.settings.names.includes(name);
  // The records are read here only where they decide something. Before an appeal, that also finds a damaged one.
  const needsPlan = appeals.length > 0 || settings.names.some(isMissing);
  const plan = needsPlan ? await new RestoringRecorder(folder.path, settings, options.onWarning).plan() : undefined;

  // After the groups, an entrant whose file has gone plays on with its last copy. An appeal may reopen the groups.
  const inGroups = !settings.appeals && plan?.pending[0]?.stage === "groups";
  const excused = [
    ...withdrawnNames([...(settings.appeals ?? []), ...appeals]),
    ...(inGroups ? [] : handInNames(settings).filter(isMissing)),
  ];
  const before = withoutEntrants(settings, excused);
  const asked = withoutEntrants(options.settings, excused);
  if (describeChanges(before, asked, (option) => option).length > 0) {
    throw new OptionsError("settings-changed", (nameOf) => {
      const changes = describeChanges(before, asked, nameOf).join("; ");
      return `${folder.path} holds a tournament with other settings: ${changes}`;
    });
  }
  if (appeals.length === 0) return settings;
  return finishAppeals(folder, await beginAppeals(folder, settings, appeals, present));
}

class TournamentRun {
  readonly #games: RestoringRecorder;
  readonly #withdrawn: ReadonlySet<string>;

  constructor(
    private readonly folder: LockedFolder<Settings>,
    private readonly settings: Settings,
    private readonly options: FolderRunOptions,
  ) {
    this.#games = new RestoringRecorder(folder.path, settings, options.onWarning);
    this.#withdrawn = withdrawnNames(settings.appeals);
  }

  async play(): Promise<FolderRunResult> {
    const { pauseBefore, stop, signal, teams, pseudonyms, showOutput, onWarning } = this.options;
    const { path, resultsFile, pageFile } = this.folder;
    const finder = new EngineUserFinder(path, this.settings, onWarning);
    const { appeals, names } = this.settings;
    const missing = names.filter((name) => !this.options.settings.names.includes(name) && !this.#withdrawn.has(name));
    for (;;) {
      const plan = await this.#games.plan();
      const games = this.#games.gamesOf(plan);
      const engineUsers = await finder.find(games);
      const soFar = { plan, games, engineUsers, files: [], appeals, missing };
      if (plan.pending.length === 0) {
        await storeFile(
          resultsFile,
          formatResults(withPseudonyms(plan.ranking, pseudonyms), teams, engineUsers, appeals, this.settings.game),
        );
        await storeFile(pageFile, await formatPage(path, this.settings, plan, engineUsers, showOutput));
        return { status: "finished", ...soFar, files: [resultsFile, pageFile] };
      }
      // These files are out of date if a record of a finished tournament has been taken away.
      for (const file of [resultsFile, pageFile]) await rm(file, { force: true });
      const [{ stage }] = plan.pending;
      if (pauseBefore && STAGES.indexOf(stage) >= STAGES.indexOf(pauseBefore)) return { status: "paused", ...soFar };
      if (stop?.aborted || signal?.aborted) return { status: "interrupted", ...soFar };
      await this.#playStage(stage, plan).catch((error: unknown) => {
        if (signal?.aborted && error === signal.reason) return;
        if (!stop?.aborted) throw error;
        // A terminal's Ctrl-C also reaches the programs that prepare a stage, such as the compiler.
        onWarning(`while stopping: ${(error as Error).message}`);
      });
    }
  }

  async #playStage(stage: Stage, plan: Plan): Promise<void> {
    const { jobs, stop, signal, readEntrants, openRunner, onMove, onProgress, onWarning } = this.options;
    const { path } = this.folder;
    const games = this.#games;
    const current = snapshotOf(await readEntrants());
    const candidates =
      stage === "final" ? plan.pending.flatMap((game) => [game.first, game.second]) : this.settings.names;
    // The groups copy a withdrawn entrant's file too, in case it is reinstated.
    const players = candidates.filter(
      (name) => !this.#withdrawn.has(name) || (stage === "groups" && current.has(name)),
    );
    const { programs, saved } = await chooseStagePrograms(path, stage, new Set(players), current, onWarning);
    const playing = [...programs.values()].filter(({ name }) => !this.#withdrawn.has(name));
    // Check that the programs run before saving the snapshot, so that one which does not can still be replaced.
    const runner = await openRunner(playing, await this.folder.identity());
    const heartbeat = new HeartbeatWriter(path, runner, jobs, games.playTime);
    try {
      if (stop?.aborted) return;
      if (!saved) await saveSnapshot(path, stage, programs);
      await playStage({
        stage,
        games,
        jobs,
        stop,
        play: (game, halt) => games.play(game, programs, runner, { onMove, stop: halt, signal }),
        onProgress: ({ expectedGames }) => onProgress?.(games.size, expectedGames, stage),
      });
    } finally {
      await heartbeat.close();
      await runner.close();
    }
  }
}
