/** `runTournament`: reads the hand-ins and the teams, chooses where the games are played, and plays them. */
import { explainFileError } from "../../../common/node/file-errors.js";
import { findEngineUsers } from "../../entrants/engine-users.js";
import { readEntrant } from "../../entrants/entrant.js";
import { type HandIns, readHandIns, type SkippedFile } from "../../intake/hand-ins.js";
import { readTeams } from "../../intake/read-teams.js";
import type { MoveEvent } from "../../records/game-runner.js";
import { checkChoice, invalidOption } from "../../runners/check-option.js";
import { type PlayingOptions, resolvePlayingOptions } from "../../runners/playing-options.js";
import { createRunnerFactory } from "../../runners/runner-factory.js";
import { warnOfEngineUsers, warnOfShortLimits, warnOnce } from "../../runners/warnings.js";
import { checkFolder } from "../../store/folder.js";
import type { Plan } from "../plan.js";
import { SETTINGS_FORMAT } from "../settings.js";
import { LOSERS_FORMATS, type Setup, type Stage } from "../setup.js";
import { type AppealOptions, checkAppealOptions } from "./apply-appeals.js";
import { reportOf, type TournamentReport } from "./report.js";
import { type FolderRunOptions, runInFolder } from "./tournament-run.js";

export interface TournamentOptions extends PlayingOptions, AppealOptions {
  /** The folder of programs. Without it, only those of `add` play. */
  handIns?: string;
  /** The tournament's folder: new, empty, or one to resume. */
  out: string;
  /** Built-ins and files to enter too. */
  add?: readonly string[];
  /** A CSV file with the columns team and name. The default is teams.csv among the hand-ins. */
  teams?: string;
  /** What the losers play. The default is `consolation`. */
  losers?: Setup["losers"];
  stopAfter?: "groups";
  stopBefore?: "final";
  /** Puts forfeits' messages and what entrants printed in results.html. They may quote source. */
  showOutput?: boolean;
  /** Called once, before any game, with the hand-ins' names and the files that are not entrants. */
  onHandIns?: (names: string[], skipped: SkippedFile[]) => void;
  /** `total` grows when a level pairing needs more games. */
  onProgress?: (done: number, total: number, stage: Stage) => void;
  onMove?: (event: MoveEvent) => void;
}

/** Plays a tournament, or resumes the one in `out`. It resolves to what `abax tournament run --json` prints. */
export async function runTournament(options: TournamentOptions): Promise<TournamentReport> {
  const tournament = await prepareTournament(options);
  return (await tournament.play(options)).report;
}

interface PreparedTournament {
  /** Call it once. The plan has the seeding and the games to come, which the command shows too. */
  play(signals?: Pick<PlayingOptions, "stop" | "signal">): Promise<{ report: TournamentReport; plan: Plan }>;
}

/** Reads and checks all the input. It writes nothing, and holds nothing open. */
export async function prepareTournament(
  options: Omit<TournamentOptions, "stop" | "signal">,
): Promise<PreparedTournament> {
  checkOptions(options);
  const { handIns, out, add = [], losers = "consolation", showOutput, onProgress, onMove } = options;
  const playing = resolvePlayingOptions(options);
  const { seed, rules, limits, jobs } = playing;
  const explainOut = (error: unknown): never => {
    throw explainFileError(error, `use ${out}`);
  };
  await checkFolder(out, SETTINGS_FORMAT).catch(explainOut);

  const { entrants, added, skipped, teamsFile } = await readEntrants(handIns, add);
  const isHandIn = ({ name }: { name: string }): boolean => !added.includes(name);
  options.onHandIns?.(
    entrants.filter(isHandIn).map(({ name }) => name),
    skipped,
  );
  // Each stage finds the same faults again.
  const onWarning = warnOnce(playing.onWarning);
  const teams = await readTeams(options.teams ?? teamsFile, entrants, onWarning);
  warnOfShortLimits(limits, onWarning);

  const runners = await createRunnerFactory(playing, handIns === undefined ? [out] : [handIns, out]);
  const runOptions: FolderRunOptions = {
    out,
    settings: { names: entrants.map(({ name }) => name).sort(), added, seed, losers, rules, limits },
    readEntrants: async () => (await readEntrants(handIns, add)).entrants,
    openRunner: async (programs, identity) => {
      warnOfEngineUsers(await findEngineUsers(programs.filter(isHandIn)), limits, onWarning);
      return runners.open(programs, identity);
    },
    appeals: checkAppealOptions(options),
    pauseBefore: options.stopAfter ? "knockout" : options.stopBefore,
    jobs,
    teams,
    showOutput,
    onMove,
    onProgress,
    onWarning,
  };
  return {
    async play({ stop, signal } = {}) {
      const result = await runInFolder({ ...runOptions, stop, signal })
        .finally(() => runners.close())
        .catch(explainOut);
      warnOfEngineUsers(result.engineUsers, limits, onWarning);
      return { report: reportOf(result, teams, skipped), plan: result.plan };
    },
  };
}

function checkOptions({ handIns, out, add = [], teams, losers, stopAfter, stopBefore }: TournamentOptions): void {
  if (typeof out !== "string") throw invalidOption("out", "a path", out);
  for (const [name, path] of Object.entries({ handIns, teams })) {
    if (path !== undefined && typeof path !== "string") throw invalidOption(name, "a path", path);
  }
  if (!Array.isArray(add) || add.some((player) => typeof player !== "string")) {
    throw invalidOption("add", "an array of built-ins and paths", add);
  }
  if (losers !== undefined) checkChoice("losers", losers, LOSERS_FORMATS);
  if (stopAfter !== undefined) checkChoice("stopAfter", stopAfter, ["groups"]);
  if (stopBefore !== undefined) checkChoice("stopBefore", stopBefore, ["final"]);
}

/** The programs as they are now. `added` are the names of those from `add`. */
async function readEntrants(
  folder: string | undefined,
  add: readonly string[],
): Promise<HandIns & { added: string[] }> {
  const added = await Promise.all(add.map(readEntrant));
  const found = await readHandIns(folder, added).catch((error: NodeJS.ErrnoException) => {
    throw explainFileError(error, `read ${error.path ?? folder}`);
  });
  return { ...found, added: added.map(({ name }) => name) };
}
