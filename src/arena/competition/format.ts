/** What makes one kind of competition. Everything in this folder works from it, and knows no particular kind. */
import type { z } from "zod";
import type { Pseudonyms } from "../intake/pseudonyms.js";
import type { OptionNamer } from "../options-error.js";
import type { LeagueResults, PublicState } from "../publish/public-types.js";
import type { AnyPlan, GameResult } from "../store/scheduled-game.js";
import type { GameConditions, GameSummary } from "../store/stored-games.js";
import type { Players } from "./scores.js";

/** What every competition's KIND.json holds. */
export interface CommonSettings extends GameConditions {
  seed: number;
  /** The names of the entrants that the organiser added, and that are not hand-ins. */
  added: readonly string[];
}

export interface CommonPlan extends AnyPlan {
  /** How many games there will be in all, as far as is known. */
  expectedGames: number;
}

export interface Ranked {
  name: string;
  /** From 1. */
  rank: number;
}

export interface Schedule<Plan> {
  /** The games that these results call for. It is pure, so a resumed run cannot differ from an undisturbed one. */
  plan: (results: ReadonlyMap<string, GameResult>) => Plan;
  /** Stores what planning has chosen and a later release might choose otherwise. */
  save?: () => Promise<void>;
}

/** The standings with which a run finished. */
export interface PastRun {
  /** In ISO 8601. */
  time: string;
  standings: (Ranked & { score: number; elo: number })[];
}

/** A folder at one moment. */
export interface Progress<Settings, Plan> {
  settings: Settings;
  plan: Plan;
  /** `stopped` is paused, interrupted or killed. */
  status: "running" | "stopped" | "finished";
  /** The finished games. */
  games: readonly GameSummary[];
  /** The ids of the games that count as not played because their records are cut short. */
  tornRecords?: readonly string[];
  /** Oldest first. */
  history?: readonly PastRun[];
}

/** What anyone may see of a competition, in one of the two forms that the app can show. */
export interface Publication {
  state: PublicState | LeagueResults;
  /** The id of each public game's record, by the id that it is shown under. */
  recordIds: ReadonlyMap<string, string>;
}

export interface Format<
  Settings extends CommonSettings = CommonSettings,
  Plan extends CommonPlan = CommonPlan,
  Row extends Ranked = Ranked,
> {
  /** The settings are in KIND.json. */
  kind: string;
  /** It covers the folder's layout and the schedule. Earlier versions are only read. */
  version: number;
  /** The stored settings besides the common ones. */
  schema(version: number): z.ZodType<Omit<Settings, keyof CommonSettings>>;
  /** Each difference, besides those in the common settings, that forbids a run to go on in a folder. */
  forbiddenChanges?(stored: Settings, asked: Settings, nameOf: OptionNamer): string[];
  /** Whether a run was killed while it changed the settings, so that the results are not final. */
  isUnsettled?(settings: Settings): boolean;
  players(settings: Settings): Players;
  openSchedule(folder: string, settings: Settings): Promise<Schedule<Plan>>;
  /** Of a finished plan, best first. */
  standings(settings: Settings, plan: Plan): Row[];
  /** The titles in results.csv, by field. The fields `team`, `teamRank` and `engineUse` are added to each row. */
  columns(settings: Settings): Record<string, string>;
  /** `rank` where the ranks do not come from the scores, as in a knockout. */
  gradedBy: "rank" | "score";
  /** For a format that keeps the standings of each finished run. Both resolve to the whole history. */
  history?: {
    read(folder: string): Promise<PastRun[]>;
    add(folder: string, standings: readonly Row[]): Promise<PastRun[]>;
  };
  publish(progress: Progress<Settings, Plan>, pseudonyms: Pseudonyms, engineUsers: readonly string[]): Publication;
}

/** The entrants apart from those that the organiser added. */
export function handInNames<Settings extends CommonSettings>(
  format: Format<Settings>,
  settings: Settings,
): Set<string> {
  const names = format.players(settings).entrants.map(({ name }) => name);
  return new Set(names.filter((name) => !settings.added.includes(name)));
}
