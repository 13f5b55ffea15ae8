/** The warnings that checks, matches and tournaments share. */
import { escapeControlCharacters } from "../../common/control-characters.js";
import type { EngineUser } from "../entrants/engine-users.js";
import type { Limits } from "../records/limits.js";

/** The facts behind a warning that concerns an option, so that a caller can word it in its own terms. */
export type OptionWarning =
  | { code: "short-limit"; limit: "seconds" | "finalSeconds"; seconds: number }
  | { code: "engine-user"; user: EngineUser; forbidEngine: boolean };

export type WarningListener = (message: string, details?: OptionWarning) => void;

/** What a warning calls each option. The command passes its flags. */
export type OptionNames = Record<"seconds" | "finalSeconds" | "forbidEngine" | "game", string>;

export const OPTION_NAMES: OptionNames = {
  game: "game",
  seconds: "limits.seconds",
  finalSeconds: "limits.finalSeconds",
  forbidEngine: "limits.forbidEngine",
};

/** Below this, one garbage collection or one run of the JIT compiler can take a whole move's time. */
const SHORTEST_SAFE_SECONDS = 0.02;

export function warnOfShortLimits(limits: Limits, onWarning: WarningListener): void {
  for (const limit of ["seconds", "finalSeconds"] as const) {
    if (limits[limit] < SHORTEST_SAFE_SECONDS) emit({ code: "short-limit", limit, seconds: limits[limit] }, onWarning);
  }
}

export function warnOfEngineUsers(users: readonly EngineUser[], limits: Limits, onWarning: WarningListener): void {
  for (const user of users) emit({ code: "engine-user", user, forbidEngine: limits.forbidEngine === true }, onWarning);
}

function emit(warning: OptionWarning, onWarning: WarningListener): void {
  onWarning(describeWarning(warning, OPTION_NAMES), warning);
}

export function describeWarning(warning: OptionWarning, names: OptionNames): string {
  if (warning.code === "short-limit") {
    return `${names[warning.limit]} ${warning.seconds} is under ${SHORTEST_SAFE_SECONDS} s: an entrant that times itself may overrun it and forfeit, since compiling and garbage collection count too`;
  }
  const name = escapeControlCharacters(warning.user.name);
  if (warning.user.use === "scheme-export") {
    const caveat = warning.forbidEngine ? `; ${names.forbidEngine} does not stop it` : "";
    return `${name} is Abax's own engine, as written by abax mancala export${caveat}`;
  }
  const verb = warning.forbidEngine ? "withholds" : "would withhold";
  return `${name} uses Abax's own engine or solver from abax/mancala, which ${names.forbidEngine} ${verb}`;
}

/** Passes on each message the first time only. */
export function warnOnce(onWarning: WarningListener): WarningListener {
  const seen = new Set<string>();
  return (message, details) => {
    if (seen.has(message)) return;
    seen.add(message);
    onWarning(message, details);
  };
}
