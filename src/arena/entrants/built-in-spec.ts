/** How a built-in player is named: `greedy`, `minimax:depth=6`, `engine:time=0.01,depth=8`. */
import { InputError, quote } from "../../common/errors.js";
import type { BuiltInSpec } from "../../games/node/internal.js";

const SETTINGS: Record<BuiltInSpec["player"], string[]> = {
  engine: ["time", "depth"],
  minimax: ["time", "depth"],
  greedy: [],
  random: [],
};

export const BUILT_IN_NAMES = Object.keys(SETTINGS);

export function isBuiltIn(spec: string): boolean {
  return BUILT_IN_NAMES.includes(spec.split(":")[0].toLowerCase());
}

export function parseBuiltIn(spec: string): BuiltInSpec {
  if (!isBuiltIn(spec)) throw new InputError(`${quote(spec)} is not one of ${BUILT_IN_NAMES.join(", ")}`);
  const [player, ...settings] = spec.toLowerCase().split(/[:,]/) as [BuiltInSpec["player"], ...string[]];
  const allowed = SETTINGS[player];
  const parsed: BuiltInSpec = { player };
  for (const setting of settings) {
    const [, key, text] = /^\s*(\w+)\s*=(.+)$/.exec(setting) ?? [];
    const value = Number(text);
    if (!allowed.includes(key) || key in parsed) {
      const takes = allowed.length === 0 ? "no settings" : "time=SECONDS and depth=N, once each";
      throw new InputError(`in ${quote(spec)}, ${player} takes ${takes}`);
    }
    if (key === "time" && value >= 0.001 && value <= 3600) parsed.time = value;
    else if (key === "depth" && Number.isInteger(value) && value >= 1 && value <= 100) parsed.depth = value;
    else throw new InputError(`in ${quote(spec)}, time is from 0.001 to 3600 seconds and depth from 1 to 100`);
  }
  return parsed;
}
