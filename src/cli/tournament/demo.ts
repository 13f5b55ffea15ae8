import { join } from "node:path";
import type { TournamentReport } from "../../arena/index.js";
import { playCup } from "../../arena/internal.js";
import type { DemoOptions, DemoSection } from "../demo-section.js";
import { warn } from "../output.js";
import { rethrowWithAdvice } from "../arena/advice.js";
import { showReport } from "./show-report.js";

const PLAYERS = ["engine:depth=6", "minimax:depth=2", "greedy", "random"];

/** Four built-ins play a group and a knockout. A second demo finds the games played, and shows them. */
export async function tournamentDemo({ out, seed }: DemoOptions): Promise<DemoSection> {
  const { report, plan, settings } = await playCup({
    // Another seed is another tournament.
    out: join(out, `tournament-seed-${seed}`),
    add: PLAYERS,
    seed,
    losers: "none",
    sandbox: "off",
    onWarning: (message) => warn(message),
  }).catch(rethrowWithAdvice);
  // There is no hand-in folder, so the demo does not list skipped files.
  const data: Partial<TournamentReport> = { ...report, skipped: undefined };
  return { text: showReport(report, plan, settings.game), data, files: report.files };
}
