/** The warnings that check, match and tournament run share. */
import type { EngineUser } from "../../arena/entrants/engine-users.js";
import type { Limits } from "../../arena/records/limits.js";
import { harmless } from "./harmless.js";

/** Below this, one garbage collection or one run of the JIT compiler can take a whole move's time. */
const SHORTEST_SAFE_SECONDS = 0.02;

export function shortLimitWarnings({ seconds, finalSeconds }: Limits): string[] {
  return Object.entries({ "--time": seconds, "--final-time": finalSeconds })
    .filter(([, limit]) => limit < SHORTEST_SAFE_SECONDS)
    .map(
      ([flag, limit]) =>
        `${flag} ${limit} is under ${SHORTEST_SAFE_SECONDS} s: an entrant that times itself may overrun it and forfeit, since compiling and garbage collection count too`,
    );
}

export function engineWarning({ name, use }: EngineUser, { forbidEngine }: Limits): string {
  if (use === "scheme-export") {
    const caveat = forbidEngine ? "; --forbid-engine does not stop it" : "";
    return `${harmless(name)} is Abax's own engine, as written by abax mancala export${caveat}`;
  }
  const advice = forbidEngine ? "which --forbid-engine withholds" : "which --forbid-engine would withhold";
  return `${harmless(name)} uses Abax's own engine or solver from abax/mancala, ${advice}`;
}
