/** What every command that plays a competition does around the library's call. */
import type { CompetitionOptions } from "../../arena/internal.js";
import { GameFault } from "../../games/defaults.js";
import { warn } from "../output.js";
import { Progress } from "../progress.js";
import { withAdvice } from "./advice.js";
import { reportHandIns } from "./hand-ins.js";
import { withInterrupts } from "./interrupts.js";
import type { RefereeFlags, RunnerFlags } from "./options.js";
import { readPlayingOptions } from "./setup.js";

/** The flags that are not the referee's have the names of the library's options. */
export type CompetitionFlags<Options> = RefereeFlags & RunnerFlags & Omit<Options, keyof RefereeFlags>;

export async function runCompetition<Flags extends CompetitionFlags<CompetitionOptions>, Result>(
  handIns: string,
  flags: Flags,
  play: (options: Omit<Flags, "rules" | "seed"> & CompetitionOptions) => Promise<Result>,
): Promise<Result> {
  const progress = new Progress("games");
  const playing = await readPlayingOptions(flags, (message) => {
    progress.close();
    warn(message);
  });
  return play({
    ...flags,
    ...playing,
    handIns,
    withSignals: withInterrupts,
    onHandIns: reportHandIns(handIns),
    onProgress: (done, total, stage) => progress.update(done, total, stage),
  })
    .catch(explainFailure)
    .finally(() => progress.close());
}

export function reportInterruption(): void {
  console.error("\nStopped. The games played are kept. To go on, run the same command again.");
  process.exitCode = 1;
}

function explainFailure(error: NodeJS.ErrnoException): never {
  if (error.code === "ENOSPC" || error.code === "EDQUOT") {
    error.message = "the disk is full. The games played are kept: make room, and run the same command again";
  }
  if (error instanceof GameFault) {
    error.message +=
      "\nNo entrant forfeits for this, and any games played are kept. Repair the module, and run the same command with --accept-repair.";
  }
  throw withAdvice(error);
}
