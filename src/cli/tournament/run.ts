/** `abax tournament run` */
import type { TournamentOptions } from "../../arena/index.js";
import { playCup } from "../../arena/internal.js";
import { type CompetitionFlags, reportInterruption, runCompetition } from "../arena/run-competition.js";
import { printResult } from "../output.js";
import { showReport } from "./show-report.js";

export type TournamentFlags = CompetitionFlags<TournamentOptions>;

export async function run(handIns: string, flags: TournamentFlags): Promise<void> {
  const { report, plan, settings } = await runCompetition(handIns, flags, playCup);
  printResult(flags, report, () => showReport(report, plan, settings.game));
  if (report.status === "interrupted") reportInterruption();
  if (report.status !== "paused") return;
  const [where, flag] = flags.stopAfter ? ["after the groups", "--stop-after"] : ["before the final", "--stop-before"];
  console.error(`\nPaused ${where}. Programs may be replaced now. To go on, run the same command without ${flag}.`);
}
