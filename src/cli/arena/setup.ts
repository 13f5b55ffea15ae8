/** Turns the flags of options.ts into limits and a referee. */
import type { Entrant } from "../../arena/entrants/entrant.js";
import type { Limits } from "../../arena/records/limits.js";
import { Referee } from "../../arena/referee/referee.js";
import { warn } from "../output.js";
import type { RefereeFlags } from "./options.js";

export function readLimits({ time, finalTime, loadTime, memory, forbidEngine }: RefereeFlags): Limits {
  const limits = { seconds: time, finalSeconds: finalTime, loadSeconds: loadTime, memoryMegabytes: memory };
  // Absent rather than false, so that the limits equal those in older folders and records.
  return forbidEngine ? { ...limits, forbidEngine } : limits;
}

/** `hide` lists the folders that the entrants must not read. */
export async function usingReferee<T>(
  { sandbox, scheme }: RefereeFlags,
  entrants: readonly Entrant[],
  hide: readonly string[],
  work: (referee: Referee) => Promise<T>,
): Promise<T> {
  const referee = await Referee.open({ entrants, hide, sandbox, scheme, onWarning: warn });
  try {
    return await work(referee);
  } finally {
    await referee.close();
  }
}
