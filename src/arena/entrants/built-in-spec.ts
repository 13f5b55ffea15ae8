/** How a built-in player is named: `greedy`, `minimax:depth=6`, `engine:time=0.01,depth=8`, `engine:weights=FILE`. */
import { InputError, quote } from "../../common/errors.js";
import type { BuiltInSpec } from "../../games/node/internal.js";

const SETTINGS: Record<BuiltInSpec["player"], string[]> = {
  engine: ["time", "depth", "weights"],
  minimax: ["time", "depth"],
  greedy: [],
  random: [],
};

const FORMS: Record<string, string> = { time: "time=SECONDS", depth: "depth=N", weights: "weights=FILE" };

/** A file's name may hold a colon or a comma, so it runs up to the next setting. */
const SETTING = /[:,](\s*weights\s*=.*?(?=[:,]\s*(?:time|depth|weights)\s*=|$)|[^:,]*)/gis;

export const BUILT_IN_NAMES = Object.keys(SETTINGS);

export function isBuiltIn(spec: string): boolean {
  return BUILT_IN_NAMES.includes(spec.split(":")[0].toLowerCase());
}

export function parseBuiltIn(spec: string): BuiltInSpec {
  if (!isBuiltIn(spec)) throw new InputError(`${quote(spec)} is not one of ${BUILT_IN_NAMES.join(", ")}`);
  const player = spec.split(":")[0].toLowerCase() as BuiltInSpec["player"];
  const allowed = SETTINGS[player];
  const parsed: BuiltInSpec = { player };
  for (const [, setting] of spec.matchAll(SETTING)) {
    const [, name = "", text] = /^\s*(\w+)\s*=(.+)$/s.exec(setting) ?? [];
    const key = name.toLowerCase();
    const value = Number(text);
    if (!allowed.includes(key) || key in parsed) {
      const forms = new Intl.ListFormat("en-GB").format(allowed.map((each) => FORMS[each]));
      throw new InputError(`in ${quote(spec)}, ${player} takes ${forms ? `${forms}, once each` : "no settings"}`);
    }
    if (key === "weights") parsed.weights = text;
    else if (key === "time" && value >= 0.001 && value <= 3600) parsed.time = value;
    else if (key === "depth" && Number.isInteger(value) && value >= 1 && value <= 100) parsed.depth = value;
    else throw new InputError(`in ${quote(spec)}, time is from 0.001 to 3600 seconds and depth from 1 to 100`);
  }
  return parsed;
}
