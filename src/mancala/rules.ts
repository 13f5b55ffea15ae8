/** The rule settings, their presets, and the reading of a rules file. */
import { InputError, quote } from "../common/errors.js";
import { MAX_BOWLS, MAX_STONES } from "./defaults.js";

export interface Rules {
  /** Bowls in each row. */
  readonly bowls: number;
  /** Stones in each bowl at the start. */
  readonly stones: number;
  readonly directions: "both" | "counterclockwise";
  /** The stores that get a stone as the sowing passes them. */
  readonly sownStores: "own" | "both" | "none";
  /** Whether a lap passes over the bowl it came from. */
  readonly skipOrigin: boolean;
  /** Whether a last stone in a bowl that held stones lifts that bowl, and sows on. */
  readonly relay: boolean;
  /** Whether a last stone in the mover's store moves again. */
  readonly extraTurn: boolean;
  readonly capture: "opposite" | "even-if-empty" | "none";
  /** Who gets the stones that remain once a row is empty. */
  readonly leftovers: "owner" | "emptied" | "nobody";
  /** The game stalls after this many moves in a row with no stone entering a store. */
  readonly quietLimit: number;
  /** Whether the game ends as soon as a store holds more than half of the stones. */
  readonly endAtMajority: boolean;
}

export type Preset = "mancala2003" | "kalah" | "kalah-empty-capture" | "avalanche";

export { MAX_BOWLS, MAX_STONES };

const RULES_FILE_VERSION = 1;

const mancala2003: Rules = {
  bowls: 8,
  stones: 8,
  directions: "both",
  sownStores: "own",
  skipOrigin: false,
  relay: false,
  extraTurn: true,
  capture: "opposite",
  leftovers: "owner",
  quietLimit: 100,
  endAtMajority: false,
};
const kalah: Rules = { ...mancala2003, bowls: 6, stones: 4, directions: "counterclockwise" };

export const PRESETS: Readonly<Record<Preset, Rules>> = Object.freeze({
  mancala2003: Object.freeze(mancala2003),
  kalah: Object.freeze(kalah),
  "kalah-empty-capture": Object.freeze({ ...kalah, capture: "even-if-empty" }),
  avalanche: Object.freeze({ ...kalah, relay: true, capture: "none" }),
});

/** For each setting, its values, or the largest whole number it takes. */
export const ALLOWED: Record<keyof Rules | "preset" | "version", readonly (string | boolean)[] | number> = {
  version: Number.MAX_SAFE_INTEGER,
  preset: Object.keys(PRESETS),
  bowls: MAX_BOWLS,
  stones: MAX_STONES,
  directions: ["both", "counterclockwise"],
  sownStores: ["own", "both", "none"],
  skipOrigin: [false, true],
  relay: [false, true],
  extraTurn: [true, false],
  capture: ["opposite", "even-if-empty", "none"],
  leftovers: ["owner", "emptied", "nobody"],
  quietLimit: Number.MAX_SAFE_INTEGER,
  endAtMajority: [false, true],
};

export type RuleSettings = Partial<Rules> & { preset?: Preset };

/** Checks the settings and fills in the rest from `preset`, which is `mancala2003` unless given. */
export function makeRules(settings: Preset | RuleSettings = {}): Rules {
  if (settings === null) throw new InputError("the rules must be a preset's name or an object of settings");
  const entries = Object.entries(typeof settings === "string" ? { preset: settings } : settings);
  const checked: Record<string, unknown> = {};
  for (const [key, value] of entries) {
    if (value === undefined) continue;
    const name = settingNamed(key);
    if (name in checked) throw new InputError(`the setting ${name} is given twice`);
    checked[name] = settingValue(name, value);
  }
  const { version = 1, preset = "mancala2003", ...changes } = checked as RuleSettings & { version?: number };
  if (version > RULES_FILE_VERSION) throw new InputError(`rules of version ${version} need a newer Abax`);
  const rules = { ...PRESETS[preset], ...changes };
  if (rules.relay && rules.sownStores === "none") {
    throw new InputError("relay sowing needs a store that is sown, or a move might never end");
  }
  return Object.freeze(rules);
}

/** Reads a rules file: one JSON object of settings. */
export function parseRules(text: string): Rules {
  let settings: unknown;
  try {
    settings = JSON.parse(text);
  } catch (error) {
    throw new InputError(`the rules are not valid JSON: ${(error as Error).message.replace(/\s+/g, " ")}`);
  }
  if (typeof settings !== "object" || settings === null || Array.isArray(settings)) {
    throw new InputError('the rules must be one JSON object, such as {"capture": "none"}');
  }
  // JSON.parse keeps the last of two equal keys without an error.
  const keys = [...text.matchAll(/"([^"]*)"\s*:/g)].map((match) => match[1]);
  const rules = makeRules(settings);
  const repeated = keys.find((key, i) => keys.indexOf(key) < i);
  if (repeated !== undefined) throw new InputError(`the setting ${repeated} is given twice`);
  return rules;
}

export function sameRules(a: Rules, b: Rules): boolean {
  return (Object.keys(mancala2003) as (keyof Rules)[]).every((name) => a[name] === b[name]);
}

/** `quiet_limit`, `Quiet Limit` and `quietLimit` are the same name. */
function normalise(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, "");
}

function settingNamed(key: string): keyof typeof ALLOWED {
  const names = Object.keys(ALLOWED) as (keyof typeof ALLOWED)[];
  const name = names.find((known) => normalise(known) === normalise(key));
  if (!name) throw new InputError(`unknown rule setting ${quote(key)}; the settings are ${names.join(", ")}`);
  return name;
}

function settingValue(name: keyof typeof ALLOWED, value: unknown): string | boolean | number {
  const allowed = ALLOWED[name];
  const text = typeof value === "string" ? value : JSON.stringify(value);
  if (typeof allowed === "number") {
    if (/^\s*\d+\s*$/.test(text) && Number(text) >= 1 && Number(text) <= allowed) return Number(text);
    const range =
      allowed === Number.MAX_SAFE_INTEGER ? "a positive whole number" : `a whole number from 1 to ${allowed}`;
    throw new InputError(`${name} must be ${range}, not ${quote(text)}`);
  }
  const choice = allowed.find((known) => normalise(String(known)) === normalise(text));
  if (choice === undefined) throw new InputError(`${name} must be one of ${allowed.join(", ")}, not ${quote(text)}`);
  return choice;
}
