/** What is fixed for a whole tournament: the contents of its tournament.json. */
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { InputError } from "../../common/errors.js";
import { findGame } from "../../games/internal.js";
import { arrayOf } from "../records/array-schema.js";
import { hasOtherGameOrClock } from "../records/game-record.js";
import type { Limits } from "../records/limits.js";
import { limitsSchema } from "../records/parse-record.js";
import type { OptionNamer } from "../options-error.js";
import { describeDifferences, labelConditions, type ValuesByLabel } from "../runners/fixed-conditions.js";
import type { SettingsFormat } from "../store/folder.js";
import { type Appeal, APPEAL_ACTIONS } from "./appeals.js";
import { LOSERS_FORMATS, type Setup } from "./setup.js";

/** A replay also has the program that it brought in. A built-in has no `fileName`. */
export interface StoredAppeal extends Appeal {
  hash?: string;
  fileName?: string;
}

export interface Settings extends Setup {
  limits: Limits;
  /** Those of `names` that the organiser added, and that are not hand-ins. */
  added: readonly string[];
  appeals?: readonly StoredAppeal[];
  /** Decided, but not yet in force: a run is setting records aside for them, or was killed while it did. */
  unfinishedAppeals?: readonly StoredAppeal[];
}

const FORMAT = "abax-tournament";
/** Covers the folder's layout and the schedule that `planTournament` gives. */
const LATEST_VERSION = 5;

/**
 * Version 2 adds `limits.forbidEngine`, version 3 the appeals, version 4 other games and clocks, and version 5
 * `drawOrder`. Abax 0.2 would ignore all of these. Without them, that release can still resume.
 */
function versionFor({ game, limits, appeals, unfinishedAppeals, drawOrder }: Omit<Settings, "rules">): number {
  if (drawOrder) return 5;
  if (hasOtherGameOrClock({ game, limits })) return 4;
  if (appeals || unfinishedAppeals) return 3;
  return limits.forbidEngine ? 2 : 1;
}

const headerSchema = z.object({ format: z.literal(FORMAT), version: z.number() });
const appealSchema = z.object({
  action: z.enum(APPEAL_ACTIONS),
  name: z.string(),
  hash: z.hash("sha256").optional(),
  fileName: z.string().optional(),
});
const settingsSchema = z.object({
  names: arrayOf(z.string()),
  drawOrder: arrayOf(z.string()).optional(),
  added: arrayOf(z.string()),
  seed: z.number(),
  losers: z.enum(LOSERS_FORMATS),
  game: z.string().optional(),
  rules: z.looseObject({}),
  limits: limitsSchema,
  appeals: arrayOf(appealSchema).optional(),
  unfinishedAppeals: arrayOf(appealSchema).optional(),
});

export const SETTINGS_FORMAT: SettingsFormat<Settings> = {
  kind: "tournament",
  format: formatSettings,
  parse: parseSettings,
};

function formatSettings(settings: Settings): string {
  return `${JSON.stringify({ format: FORMAT, version: versionFor(settings), ...settings }, null, 2)}\n`;
}

function parseSettings(data: unknown, path: string): Settings {
  const version = headerSchema.safeParse(data).data?.version;
  if (version !== undefined && version > LATEST_VERSION) {
    throw new InputError(`${path} is of version ${version}, which needs a newer Abax`);
  }
  const settings = settingsSchema.safeParse(data).data;
  const drawsEveryone =
    !settings?.drawOrder || isDeepStrictEqual(settings.drawOrder.toSorted(), settings.names.toSorted());
  if (!settings || !drawsEveryone || version !== versionFor(settings)) {
    throw new InputError(`${path} is damaged or not Abax's`, { code: "settings-damaged" });
  }
  return { ...settings, rules: findGame(settings.game).parseRules(settings.rules) };
}

/** Each way in which `asked` differs from `stored`. */
export function describeChanges(stored: Settings, asked: Settings, nameOf: OptionNamer): string[] {
  const changes = describeDifferences(valuesByLabel(stored, nameOf), valuesByLabel(asked, nameOf));
  const newcomers = without(handInNames(asked), handInNames(stored));
  if (newcomers.length > 0) changes.push(`new entrants: ${newcomers.join(", ")}`);
  const missing = without(handInNames(stored), handInNames(asked));
  if (missing.length > 0) {
    changes.push(`missing entrants: ${missing.join(", ")} (${nameOf("withdraw")} takes an entrant out)`);
  }
  return changes;
}

export function handInNames({ names, added }: Settings): string[] {
  return without(names, added);
}

/** For comparing settings apart from some entrants. */
export function withoutEntrants(settings: Settings, names: readonly string[]): Settings {
  return { ...settings, names: without(settings.names, names), added: without(settings.added, names) };
}

function without(names: readonly string[], others: readonly string[]): string[] {
  const remaining = new Set(names);
  for (const name of others) remaining.delete(name);
  return [...remaining];
}

function valuesByLabel({ seed, losers, added, limits, rules }: Settings, nameOf: OptionNamer): ValuesByLabel {
  return {
    [nameOf("seed")]: seed,
    [nameOf("losers")]: losers,
    [nameOf("add")]: [...added].sort().join(" ") || "not given",
    ...labelConditions({ limits, rules }, nameOf),
  };
}
