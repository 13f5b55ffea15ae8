/** `runTournament`: reads the hand-ins and the teams, chooses where the games are played, and plays them. */
import { explainFileError } from "../../../common/node/file-errors.js";
import { findEngineUsers } from "../../entrants/engine-users.js";
import { foldersOfDownload, type SkippedFile } from "../../intake/download.js";
import { chooseDrawOrder } from "../../intake/pseudonyms.js";
import { checkIntakeOptions, type IntakeOptions, readIntake } from "../../intake/read-intake.js";
import { refuseFailingClass } from "../../intake/screening.js";
import type { MoveEvent } from "../../records/game-runner.js";
import { checkChoice, invalidOption } from "../../runners/check-option.js";
import { type PlayingOptions, refuseUnknownOptions, resolvePlayingOptions } from "../../runners/playing-options.js";
import { createRunnerFactory } from "../../runners/runner-factory.js";
import { warnOfEngineUsers, warnOfShortLimits, warnOnce } from "../../runners/warnings.js";
import { checkFolderFor, hasStarted } from "../../store/folder.js";
import { type HandInRecord, readRoster } from "../../store/students.js";
import type { Plan } from "../plan.js";
import { handInNames, SETTINGS_FORMAT } from "../settings.js";
import { LOSERS_FORMATS, type Setup, type Stage } from "../setup.js";
import { type AppealOptions, checkAppealOptions } from "./apply-appeals.js";
import { reportOf, type TournamentReport } from "./report.js";
import { type FolderRunOptions, runInFolder } from "./tournament-run.js";

export interface TournamentOptions extends PlayingOptions, IntakeOptions, AppealOptions {
  /** The tournament's folder: new, empty, or one to resume. */
  out: string;
  /** Starts the tournament even if most hand-ins fail in one way. */
  playAnyway?: boolean;
  /** Goes on with a changed module of the folder's game, if every stored game goes exactly as it did. */
  acceptRepair?: boolean;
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
  refuseUnknownOptions(options, [
    "handIns",
    "out",
    "add",
    "exclude",
    "teams",
    "playAnyway",
    "acceptRepair",
    "losers",
    "stopAfter",
    "stopBefore",
    "showOutput",
    "showNames",
    "withdraw",
    "reinstate",
    "replay",
    "onHandIns",
    "onProgress",
    "onMove",
  ]);
  const tournament = await prepareTournament(options);
  return (await tournament.play(options)).report;
}

interface PreparedTournament {
  /** The game's key. */
  game: string | undefined;
  /** Call it once. The plan has the seeding and the games to come, which the command shows too. */
  play(signals?: Pick<PlayingOptions, "stop" | "signal">): Promise<{ report: TournamentReport; plan: Plan }>;
}

/** Reads and checks all the input. It writes nothing, and holds nothing open. */
export async function prepareTournament(
  options: Omit<TournamentOptions, "stop" | "signal">,
): Promise<PreparedTournament> {
  checkOptions(options);
  checkIntakeOptions(options);
  const { handIns, out, losers = "consolation", acceptRepair, showOutput, onProgress, onMove } = options;
  const playing = await resolvePlayingOptions(options);
  const { seed, game, rules, limits, jobs } = playing;
  const explainOut = (error: unknown): never => {
    throw explainFileError(error, `use ${out}`);
  };
  const stored = await checkFolderFor({ game, rules, acceptRepair }, out, SETTINGS_FORMAT).catch(explainOut);

  const isResumed = hasStarted(out);
  const earlier = isResumed ? await readRoster(out).catch(explainOut) : undefined;
  const earlierStudents = earlier?.students;
  // Abax 0.2 wrote no students.json, and its entrants keep the names that it gave them.
  const loneFilesOnly = isResumed && (earlier?.loneFilesOnly ?? true);
  // Each stage finds the same faults again.
  const onWarning = warnOnce(playing.onWarning);
  const context = { game, onWarning, loneFilesOnly, playing: loneFilesOnly ? undefined : playing };
  const begun = isResumed ? stored : undefined;
  const intake = await readIntake(options, { ...context, earlierStudents, out, drawn: begun && handInNames(begun) });
  const { entrants, added, skipped, teams, pseudonyms } = intake;
  const names = entrants.map(({ name }) => name).sort();
  const drawOrder = chooseDrawOrder(names, pseudonyms, begun, onWarning);
  const students = withDeparted(intake.students, earlierStudents);
  const isHandIn = ({ name }: { name: string }): boolean => !added.includes(name);
  options.onHandIns?.(
    entrants.filter(isHandIn).map(({ name }) => name),
    skipped,
  );
  warnOfShortLimits(limits, onWarning);

  const hide = [...(await foldersOfDownload(handIns)), out];
  if (!isResumed && !options.playAnyway) await refuseFailingClass(intake, { ...playing, onWarning }, hide);

  const runners = await createRunnerFactory(playing, hide, out);
  const runOptions: FolderRunOptions = {
    out,
    settings: { names, drawOrder, added, seed, losers, game, rules, limits },
    roster: { ...intake, students },
    readEntrants: async () => (await readIntake(options, { ...context, earlierStudents: students })).entrants,
    openRunner: async (programs, identity) => {
      warnOfEngineUsers(await findEngineUsers(programs.filter(isHandIn), game), limits, onWarning);
      return runners.open(programs, identity);
    },
    acceptRepair,
    appeals: checkAppealOptions(options),
    pauseBefore: options.stopAfter ? "knockout" : options.stopBefore,
    jobs,
    teams,
    pseudonyms,
    showOutput,
    onMove,
    onProgress,
    onWarning,
  };
  return {
    game,
    async play({ stop, signal } = {}) {
      const result = await runInFolder({ ...runOptions, stop, signal })
        .finally(() => runners.close())
        .catch(explainOut);
      warnOfEngineUsers(result.engineUsers, limits, onWarning);
      return { report: reportOf(result, teams, skipped, pseudonyms), plan: result.plan };
    },
  };
}

function checkOptions({ out, losers, stopAfter, stopBefore }: TournamentOptions): void {
  if (typeof out !== "string") throw invalidOption("out", "a path", out);
  if (losers !== undefined) checkChoice("losers", losers, LOSERS_FORMATS);
  if (stopAfter !== undefined) checkChoice("stopAfter", stopAfter, ["groups"]);
  if (stopBefore !== undefined) checkChoice("stopBefore", stopBefore, ["final"]);
}

/** An entrant whose file has gone may play on with its last copy, so its student stays on record. */
function withDeparted(present: HandInRecord[], earlier: readonly HandInRecord[] = []): HandInRecord[] {
  const names = new Set(present.map(({ entrant }) => entrant));
  const departed = earlier.filter(({ entrant }) => entrant !== null && !names.has(entrant));
  const stillPlays = ({ entrant, system, key, path }: HandInRecord): boolean =>
    entrant === null &&
    departed.some((other) => other.system === system && (other.key ?? other.path) === (key ?? path));
  return [...present.filter((record) => !stillPlays(record)), ...departed];
}
