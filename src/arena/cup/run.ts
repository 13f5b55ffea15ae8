/** `runTournament`: what a cup adds to a competition's run. It keeps its draw, takes appeals, and may pause. */
import type { z } from "zod";
import { InputError } from "../../common/errors.js";
import type { LockedFolder } from "../competition/folder.js";
import { handInNames } from "../competition/format.js";
import type { ResultRow } from "../competition/results.js";
import { Competition, COMPETITION_OPTIONS, type CompetitionOptions, type RunResult } from "../competition/run.js";
import { refuseChanges } from "../competition/settings.js";
import type { SkippedFile } from "../intake/download.js";
import { chooseDrawOrder } from "../intake/pseudonyms.js";
import { readIntake } from "../intake/read-intake.js";
import { oneOf, optionsOf, parseOptions } from "../runners/option-schema.js";
import { type Snapshot, snapshotOf } from "../store/snapshots.js";
import type { HandInRecord } from "../store/students.js";
import { type Appeal, withdrawnNames } from "./appeals.js";
import {
  APPEAL_OPTIONS,
  type AppealOptions,
  beginAppeals,
  findNewAppeals,
  finishAppeals,
  RestoringRecorder,
} from "./apply-appeals.js";
import { CUP, type CupRow, type CupSettings, without } from "./format.js";
import type { Plan } from "./plan.js";
import { LOSERS_FORMATS, STAGES } from "./setup.js";
import { chooseStagePrograms } from "./stage-programs.js";

export const CUP_OPTIONS = optionsOf({
  ...COMPETITION_OPTIONS.shape,
  ...APPEAL_OPTIONS.shape,
  /** What the losers play. The default is `consolation`. */
  losers: oneOf(LOSERS_FORMATS).optional(),
  stopAfter: oneOf(["groups"]).optional(),
  stopBefore: oneOf(["final"]).optional(),
});

export type TournamentOptions = z.input<typeof CUP_OPTIONS>;

/** What `abax tournament run --json` prints. */
export interface TournamentReport
  extends
    Pick<RunResult<CupSettings, Plan, CupRow>, "status" | "games" | "engineUsers" | "files">,
    Pick<Plan, "groups" | "brackets" | "notes"> {
  /** The names, best first. Empty until the tournament is finished, like `results` and `files`. */
  ranking: string[];
  /** The rows of results.csv. */
  results: ResultRow<CupRow>[];
  /** The withdrawals, reinstatements and replays, those of earlier runs too, oldest first. */
  appeals: Appeal[];
  /** The entrants whose files are gone, but who are not withdrawn. Their stored copies play on. */
  missing: string[];
  /** What else is in the hand-in folder. */
  skipped: SkippedFile[];
}

/** Plays a tournament, or resumes the one in `out`. It resolves to what `abax tournament run --json` prints. */
export async function runTournament(options: TournamentOptions): Promise<TournamentReport> {
  return (await playCup(parseOptions(CUP_OPTIONS, options))).report;
}

/** The plan has the seeding and the games to come, which the command shows too. */
export async function playCup(
  options: TournamentOptions & CompetitionOptions,
): Promise<{ report: TournamentReport; plan: Plan; settings: CupSettings }> {
  const { out, losers = "consolation", stopAfter, stopBefore } = options;
  const competition = await Competition.open(CUP, options);
  const { playing, stored, storedRoster } = competition;
  const { seed, game, rules, limits, onWarning } = playing;
  // Abax 0.2 wrote no students.json, and its entrants keep the names that it gave them.
  const loneFilesOnly = stored !== undefined && (storedRoster?.loneFilesOnly ?? true);
  const context = { game, onWarning, loneFilesOnly, playing: loneFilesOnly ? undefined : playing };
  const intake = await competition.readIntake({ ...context, drawn: stored && [...handInNames(CUP, stored)] });
  const students = withDeparted(intake.students, storedRoster?.students);
  const readPrograms = async (): Promise<Snapshot> =>
    snapshotOf((await readIntake(options, { ...context, earlierStudents: students })).entrants);

  const names = intake.entrants.map(({ name }) => name).sort();
  const drawOrder = chooseDrawOrder(names, intake.pseudonyms, stored, onWarning);
  const asked: CupSettings = { names, drawOrder, added: intake.added, seed, losers, game, rules, limits };
  const pausedStages: readonly string[] = STAGES.slice(stopAfter ? 1 : stopBefore ? 2 : STAGES.length);
  const { status, settings, plan, rows, games, engineUsers, files } = await competition.play({
    settings: asked,
    intake: { ...intake, students },
    begin: async (folder) => {
      if (!folder.fixedSettings) return start(out, asked, options);
      const present = options.replay?.length ? await readPrograms() : new Map<string, never>();
      return resume(folder, folder.fixedSettings, asked, { ...options, present, onWarning });
    },
    openRecorder: (settings) => new RestoringRecorder(out, settings, onWarning),
    programs: async (settings, plan) => chooseStagePrograms(out, settings, plan, await readPrograms(), onWarning),
    pausesBefore: (stage) => pausedStages.includes(stage),
  });

  const { appeals = [] } = settings;
  const missing = without(settings.names, [...names, ...withdrawnNames(appeals)]);
  const report: TournamentReport = {
    status,
    groups: plan.groups,
    brackets: plan.brackets,
    ranking: rows.map(({ name }) => name),
    results: rows,
    engineUsers,
    games,
    notes: missing.length > 0 ? [...plan.notes, missingFilesNote(missing)] : plan.notes,
    appeals: appeals.map(({ action, name }) => ({ action, name })),
    missing,
    files,
    skipped: intake.skipped,
  };
  return { report, plan, settings };
}

function start(folder: string, asked: CupSettings, options: AppealOptions): CupSettings {
  if (asked.names.length < 2) throw new InputError(`a tournament needs 2 entrants, not ${asked.names.length}`);
  if (options.replay?.length) throw new InputError(`${folder} has no games to replay yet`);
  const appeals = findNewAppeals(asked, options, new Map());
  return appeals.length > 0 ? { ...asked, appeals } : asked;
}

/** Refuses other settings than the stored ones, and carries out any new appeals. */
async function resume(
  folder: LockedFolder<CupSettings>,
  stored: CupSettings,
  asked: CupSettings,
  options: AppealOptions & { present: Snapshot; onWarning: (message: string) => void },
): Promise<CupSettings> {
  const settings = await finishAppeals(folder, stored);
  const appeals = findNewAppeals(settings, options, options.present);
  const missing = without(settings.names, asked.names);
  // The records are read here only where they decide something. Before an appeal, that also finds a damaged one.
  const needsPlan = appeals.length > 0 || missing.length > 0;
  const plan = needsPlan ? await new RestoringRecorder(folder.path, settings, options.onWarning).plan() : undefined;

  // After the groups, an entrant whose file has gone plays on with its last copy. An appeal may reopen the groups.
  const inGroups = !settings.appeals && plan?.pending[0]?.stage === "groups";
  const excused = [
    ...withdrawnNames([...(settings.appeals ?? []), ...appeals]),
    ...(inGroups ? [] : without(missing, settings.added)),
  ];
  const [before, now] = [settings, asked].map((each) => ({
    ...each,
    names: without(each.names, excused),
    added: without(each.added, excused),
  }));
  refuseChanges(folder.path, CUP, before, now);
  if (appeals.length === 0) return settings;
  return finishAppeals(folder, await beginAppeals(folder, settings, appeals, options.present));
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

/** It names flags, since the command prints these notes as they are. The options have the same names. */
function missingFilesNote(names: readonly string[]): string {
  return (
    `No file is among the hand-ins for ${names.join(", ")}, so the stored copy counts. ` +
    "Take an entrant out with --withdraw NAME, or put a file back and play its games again with --replay NAME."
  );
}
