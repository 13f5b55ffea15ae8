/** Plays the games of a league that its folder does not hold yet. */
import { rm } from "node:fs/promises";
import { InputError } from "../../common/errors.js";
import type { Entrant } from "../entrants/entrant.js";
import { OptionsError } from "../options-error.js";
import type { GameRunner, MoveEvent } from "../records/game-runner.js";
import type { PlayingSettings } from "../runners/playing-options.js";
import type { OpenRunner, RunnerFactory } from "../runners/runner-factory.js";
import type { LockedFolder } from "../store/folder.js";
import { GameRecorder } from "../store/game-recorder.js";
import { HeartbeatWriter } from "../store/heartbeat.js";
import type { Planner } from "../store/scheduled-game.js";
import { saveSnapshot, snapshotOf } from "../store/snapshots.js";
import type { GameSummary } from "../store/stored-games.js";
import { type Roster, saveStudents } from "../store/students.js";
import { playStage } from "../tournament/run/play-stage.js";
import { forecastLeague, type LeagueForecast } from "./forecast.js";
import { OpeningBook } from "./opening-book.js";
import { type LeaguePlan, planLeague } from "./plan.js";
import { describeChanges, type LeagueSettings } from "./settings.js";

export interface LeagueRunOptions extends Pick<PlayingSettings, "jobs" | "queue" | "stop" | "signal" | "onWarning"> {
  settings: LeagueSettings;
  /** Of the entrants, and of those whom they play against. */
  programs: Entrant[];
  roster: Roster;
  runners: RunnerFactory;
  onForecast?: (forecast: LeagueForecast) => void;
  onMove?: (event: MoveEvent) => void;
  onProgress?: (done: number, total: number) => void;
}

export interface PlayedLeague {
  /** It has pending games only if the run was stopped. */
  plan: LeaguePlan;
  games: GameSummary[];
  /** How many of `games` this run played. */
  played: number;
}

export async function playLeague(
  folder: LockedFolder<LeagueSettings>,
  options: LeagueRunOptions,
): Promise<PlayedLeague> {
  const { settings, programs, runners, jobs, queue, stop, signal, onWarning } = options;
  refuseOtherSettings(folder, settings);
  const book = await OpeningBook.read(folder.path, settings);
  const planner: Planner<LeaguePlan> = (results) => planLeague(settings, results, book.openings);
  const games = new GameRecorder(folder.path, settings, planner, onWarning);
  let runner: OpenRunner | undefined;
  try {
    const { pending, expectedGames } = await games.plan();
    if (pending.length > 0) {
      options.onForecast?.(forecastLeague(settings, expectedGames - games.size, queue === undefined ? jobs : null));
      // Check that the programs run before the folder changes, so that a failure here leaves the last results in place.
      runner = await runners.open(programs, await folder.identity());
    }
    for (const file of [folder.resultsFile, folder.pageFile]) await rm(file, { force: true });
    await folder.saveSettings(settings);
    await saveSnapshot(folder.path, "league", snapshotOf(programs));
    await saveStudents(folder.path, options.roster);
    await book.save(folder.path);
    if (runner) await playPendingGames(folder.path, games, book, runner, options);
  } catch (error) {
    const abandoned = signal?.aborted && error === signal.reason;
    // A terminal's Ctrl-C also reaches the programs that prepare the games, such as the compiler.
    const cutShort = stop?.aborted && (await games.plan()).pending.length > 0;
    if (!abandoned && !cutShort) throw error;
    if (!abandoned) onWarning(`while stopping: ${(error as Error).message}`);
  } finally {
    await runner?.close();
  }
  const plan = await games.plan();
  return { plan, games: games.gamesOf(plan), played: games.playTime.games };
}

function refuseOtherSettings({ path, fixedSettings }: LockedFolder<LeagueSettings>, asked: LeagueSettings): void {
  if (!fixedSettings || describeChanges(fixedSettings, asked, (option) => option).length === 0) return;
  throw new OptionsError("settings-changed", (nameOf) => {
    return `${path} holds a league with other settings: ${describeChanges(fixedSettings, asked, nameOf).join("; ")}`;
  });
}

/** A baseline that fails before its first move would give every entrant the win, so that game is not stored. */
function stoppingForBrokenBaselines(runner: GameRunner, { against }: LeagueSettings): GameRunner {
  return {
    workers: runner.workers,
    async play(job, options) {
      const record = await runner.play(job, options);
      for (const { player, phase, cause, message } of record.forfeits) {
        const { name } = job.entrants[player];
        const failsAtOnce = (phase === "loading" || phase === "first-move") && cause !== "timeout";
        if (!failsAtOnce || !against.some((other) => other.name === name)) continue;
        throw new InputError(`${name}, which the entrants play against, does not work: ${message}`);
      }
      return record;
    },
  };
}

async function playPendingGames(
  folder: string,
  games: GameRecorder<LeaguePlan>,
  book: OpeningBook,
  runner: OpenRunner,
  { settings, programs, jobs, stop, signal, onMove, onProgress }: LeagueRunOptions,
): Promise<void> {
  const snapshot = snapshotOf(programs);
  const checkedRunner = stoppingForBrokenBaselines(runner, settings);
  const heartbeat = new HeartbeatWriter(folder, runner, jobs, games.playTime);
  try {
    let plan = await games.plan();
    while (plan.pending.length > 0 && !stop?.aborted && !signal?.aborted) {
      await playStage({
        stage: plan.pending[0].stage,
        games,
        jobs,
        stop,
        play: (game, halt) => games.play(game, snapshot, checkedRunner, { onMove, stop: halt, signal }),
        onProgress: ({ expectedGames }) => onProgress?.(games.size, expectedGames),
      });
      plan = await games.plan();
      // The next stage's openings are stored before its games.
      await book.save(folder);
    }
  } finally {
    await heartbeat.close();
  }
}
