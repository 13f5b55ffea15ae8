/** league.json: what is fixed for all of a league's games, and who played in its latest run. */
import { z } from "zod";
import { InputError } from "../../common/errors.js";
import { findGame } from "../../games/internal.js";
import type { OptionNamer } from "../options-error.js";
import { arrayOf } from "../records/array-schema.js";
import { hasOtherGameOrClock } from "../records/game-record.js";
import type { Limits } from "../records/limits.js";
import { limitsSchema } from "../records/parse-record.js";
import { describeDifferences, labelConditions, type ValuesByLabel } from "../runners/fixed-conditions.js";
import type { SettingsFormat } from "../store/folder.js";
import { LEAGUE_RANGES } from "./defaults.js";
import type { LeagueSetup } from "./setup.js";

export interface LeagueSettings extends LeagueSetup {
  limits: Limits;
  /** The names of those of `entrants` that the organiser added, and that are not hand-ins. */
  added: readonly string[];
}

const FORMAT = "abax-league";
/** Covers the folder's layout and the schedule that `planLeague` gives. */
const LATEST_VERSION = 2;

/** Version 2 adds other games and clocks. */
function versionFor(settings: Pick<LeagueSettings, "game" | "limits">): number {
  return hasOtherGameOrClock(settings) ? 2 : 1;
}

const headerSchema = z.object({ format: z.literal(FORMAT), version: z.number() });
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
});

export const LEAGUE_SETTINGS_FORMAT: SettingsFormat<LeagueSettings> = {
  kind: "league",
  format: (settings) => `${JSON.stringify({ format: FORMAT, version: versionFor(settings), ...settings }, null, 2)}\n`,
  parse(data, path) {
    const version = headerSchema.safeParse(data).data?.version;
    if (version !== undefined && version > LATEST_VERSION) {
      throw new InputError(`${path} is of version ${version}, which needs a newer Abax`);
    }
    const settings = settingsSchema.safeParse(data).data;
    if (!settings || version !== versionFor(settings)) {
      throw new InputError(`${path} is damaged or not Abax's`, { code: "settings-damaged" });
    }
    return { ...settings, rules: findGame(settings.game).parseRules(settings.rules) };
  },
};

/** Each change that would make the stored games unfit to count. Who plays whom, and how often, may change. */
export function describeChanges(stored: LeagueSettings, asked: LeagueSettings, nameOf: OptionNamer): string[] {
  const fixedValues = (settings: LeagueSettings): ValuesByLabel => ({
    [nameOf("seed")]: settings.seed,
    ...labelConditions(settings, nameOf),
  });
  return describeDifferences(fixedValues(stored), fixedValues(asked));
}
