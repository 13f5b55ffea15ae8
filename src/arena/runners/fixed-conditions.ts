/** What a resumed tournament or league must keep to, and how a change is described. */
import { formatSettings, type GameRules } from "../../games/internal.js";
import type { OptionNamer } from "../options-error.js";
import type { Limits } from "../records/limits.js";

export type ValuesByLabel = Record<string, string | number>;

export function labelConditions(
  { limits, rules }: { limits: Limits; rules: GameRules },
  nameOf: OptionNamer,
): ValuesByLabel {
  return {
    [nameOf("limits.seconds")]: limits.seconds,
    [nameOf("limits.gameSeconds")]: limits.gameSeconds ?? "not given",
    [nameOf("limits.finalSeconds")]: limits.finalSeconds,
    [nameOf("limits.loadSeconds")]: limits.loadSeconds,
    [nameOf("limits.memoryMegabytes")]: limits.memoryMegabytes,
    [nameOf("limits.forbidEngine")]: limits.forbidEngine ? "given" : "not given",
    ...Object.fromEntries(Object.entries(formatSettings(rules)).map(([name, text]) => [`the rule ${name}`, text])),
  };
}

/** A module's rules may have a setting only when it is given, so a label may be on one side alone. */
export function describeDifferences(before: ValuesByLabel, now: ValuesByLabel): string[] {
  return Object.keys({ ...before, ...now })
    .filter((label) => before[label] !== now[label])
    .map((label) => `${label} was ${before[label] ?? "not given"}, and is now ${now[label] ?? "not given"}`);
}
