/** What is fixed for a whole tournament: the contents of its tournament.json. */
import { z } from "zod";
import { InputError } from "../../common/errors.js";
import { findGame } from "../../games/internal.js";
import { arrayOf } from "../records/array-schema.js";
import type { Limits } from "../records/limits.js";
import { limitsSchema } from "../records/parse-record.js";
import type { Setup } from "./plan.js";

export interface Settings extends Setup {
  limits: Limits;
  /** Those of `names` that are yardsticks rather than hand-ins. */
  added: readonly string[];
}

const FORMAT = "abax-tournament";
/** Covers the folder's layout and the schedule that `planTournament` gives. */
const LATEST_VERSION = 2;

/** Version 2 adds `limits.forbidEngine`, which Abax 0.2 would ignore. Without it, that release can still resume. */
function versionFor({ forbidEngine }: Limits): number {
  return forbidEngine ? 2 : 1;
}

const headerSchema = z.object({ format: z.literal(FORMAT), version: z.number() });
const settingsSchema = z.object({
  names: arrayOf(z.string()),
  added: arrayOf(z.string()),
  seed: z.number(),
  losers: z.enum(["consolation", "double", "none"]),
  game: z.string().optional(),
  rules: z.looseObject({}),
  limits: limitsSchema,
});

export function formatSettings(settings: Settings): string {
  return `${JSON.stringify({ format: FORMAT, version: versionFor(settings.limits), ...settings }, null, 2)}\n`;
}

export function parseSettings(data: unknown, path: string): Settings {
  const version = headerSchema.safeParse(data).data?.version;
  if (version !== undefined && version > LATEST_VERSION) {
    throw new InputError(`${path} is of version ${version}, which needs a newer Abax`);
  }
  const settings = settingsSchema.safeParse(data).data;
  if (!settings || version !== versionFor(settings.limits)) {
    throw new InputError(`${path} is damaged or not Abax's; choose another --out`);
  }
  return { ...settings, rules: findGame(settings.game).parseRules(settings.rules) };
}

/** Each way in which `asked` differs from `begun`. */
export function differences(begun: Settings, asked: Settings): string[] {
  const [before, now] = [byLabel(begun), byLabel(asked)];
  const changed = Object.keys(before).filter((label) => before[label] !== now[label]);
  const handedIn = ({ names, added }: Settings): Set<string> => new Set(names.filter((name) => !added.includes(name)));
  const only = (these: Set<string>, those: Set<string>): string => [...these].filter((n) => !those.has(n)).join(", ");
  const [entered, present] = [handedIn(begun), handedIn(asked)];
  const [newcomers, missing] = [only(present, entered), only(entered, present)];
  return [
    ...changed.map((label) => `${label} was ${before[label]}, and is now ${now[label]}`),
    ...(newcomers ? [`new entrants: ${newcomers}`] : []),
    ...(missing ? [`missing entrants: ${missing}`] : []),
  ];
}

function byLabel({ seed, losers, added, limits, rules }: Settings): Record<string, string | number | boolean> {
  return {
    "--seed": seed,
    "--losers": losers,
    "--add": [...added].sort().join(" ") || "not given",
    "--time": limits.seconds,
    "--final-time": limits.finalSeconds,
    "--load-time": limits.loadSeconds,
    "--memory": limits.memoryMegabytes,
    "--forbid-engine": limits.forbidEngine ? "given" : "not given",
    ...Object.fromEntries(Object.entries(rules).map(([name, value]) => [`the rule ${name}`, String(value)])),
  };
}
