/** league.json: what is fixed for all of a league's games, and who played in its latest run. */
import { randomBytes } from "node:crypto";
import { z } from "zod";
import { InputError } from "../../common/errors.js";
import { findGame } from "../../games/internal.js";
import type { OptionNamer } from "../options-error.js";
import { arrayOf } from "../records/array-schema.js";
import type { Limits } from "../records/limits.js";
import { limitsSchema } from "../records/parse-record.js";
import { describeDifferences, labelConditions, type ValuesByLabel } from "../runners/fixed-conditions.js";
import type { SettingsFormat } from "../store/folder.js";
import { DEFAULT_OPPONENTS, LEAGUE_RANGES, MIN_GAMES_EACH } from "./defaults.js";
import { fewestOpponents } from "./pairings.js";
import { formatOf, type LeagueSetup } from "./setup.js";

export interface LeagueSettings extends LeagueSetup {
  limits: Limits;
  /** The names of those of `entrants` that the organiser added, and that are not hand-ins. */
  added: readonly string[];
}

const FORMAT = "abax-league";
/** Covers the folder's layout and the schedule that `planLeague` gives. */
const VERSION = 3;

const headerSchema = z.object({ format: z.literal(FORMAT), version: z.int().min(1) });
const entrantsSchema = arrayOf(z.object({ name: z.string(), hash: z.hash("sha256"), fileName: z.string().optional() }));
const settingsSchema = z.object({
  seed: z.number(),
  game: z.string().optional(),
  rules: z.looseObject({}),
  limits: limitsSchema,
  pairs: z.int().min(LEAGUE_RANGES.pairs[0]).max(LEAGUE_RANGES.pairs[1]),
  opponents: z.int().min(LEAGUE_RANGES.opponents[0]).max(LEAGUE_RANGES.opponents[1]),
  entrants: entrantsSchema,
  against: entrantsSchema,
  added: arrayOf(z.string()),
  ownOpenings: z.boolean().optional(),
  replays: entrantsSchema.optional(),
});

export const LEAGUE_SETTINGS_FORMAT: SettingsFormat<LeagueSettings> = {
  kind: "league",
  format: (settings) => `${JSON.stringify({ format: FORMAT, version: VERSION, ...settings }, null, 2)}\n`,
  parse(data, path) {
    const version = headerSchema.safeParse(data).data?.version;
    if (version !== undefined && version > VERSION) {
      throw new InputError(`${path} is of version ${version}, which needs a newer Abax`);
    }
    const settings = settingsSchema.safeParse(data).data;
    if (!settings || version === undefined) {
      throw new InputError(`${path} is damaged or not Abax's`, { code: "settings-damaged" });
    }
    const ownOpenings = version < 3 ? settings.against.length > 0 : settings.ownOpenings;
    return { ...settings, ownOpenings, rules: findGame(settings.game).parseRules(settings.rules) };
  },
};

type DefaultedSetting = "seed" | "pairs" | "opponents";

/** What a run was not given comes from the league that it continues, or else is chosen now. */
export function completeSettings(
  given: Omit<LeagueSettings, DefaultedSetting> & Partial<Pick<LeagueSettings, DefaultedSetting>>,
  stored: LeagueSettings | undefined,
): LeagueSettings {
  const seed = given.seed ?? stored?.seed ?? drawSeed();
  const opponents = given.opponents ?? stored?.opponents ?? DEFAULT_OPPONENTS;
  const settings = { ...given, seed, opponents, ownOpenings: stored?.ownOpenings || undefined };
  // The pairs that suit one baseline would be far too many for a round robin, and the other way round too few.
  const isSameKind = stored !== undefined && stored.against.length > 0 === given.against.length > 0;
  const usualPairs = isSameKind
    ? stored.pairs
    : Math.ceil(MIN_GAMES_EACH[formatOf(settings)] / 2 / fewestOpponents(settings));
  return { ...settings, pairs: given.pairs ?? usualPairs };
}

/** It has 53 bits, so that nobody can find it by trying seeds until one gives the openings on the posted page. */
function drawSeed(): number {
  return Number(randomBytes(8).readBigUInt64BE() >> 11n);
}

/** Each change that would make the stored games unfit to count. Who plays whom, and how often, may change. */
export function describeChanges(stored: LeagueSettings, asked: LeagueSettings, nameOf: OptionNamer): string[] {
  const fixedValues = (settings: LeagueSettings): ValuesByLabel => ({
    [nameOf("seed")]: settings.seed,
    ...labelConditions(settings, nameOf),
  });
  return describeDifferences(fixedValues(stored), fixedValues(asked));
}
