import { join } from "node:path";
import type { TournamentReport } from "../../arena/index.js";
import { prepareTournament } from "../../arena/internal.js";
import type { DemoOptions, DemoSection } from "../demo-section.js";
import { warn } from "../output.js";
import { withAdvice } from "../arena/advice.js";
import { showReport } from "./show-report.js";

const PLAYERS = ["engine:depth=6", "minimax:depth=2", "greedy", "random"];

/** Four built-ins play a group and a knockout. A second demo finds the games played, and shows them. */
export async function tournamentDemo({ out, seed }: DemoOptions): Promise<DemoSection> {
  const preparing = prepareTournament({
    // Another seed is another tournament.
    out: join(out, `tournament-seed-${seed}`),
    add: PLAYERS,
    seed,
    losers: "none",
    sandbox: "off",
    onWarning: (message) => warn(message),
  });
  const { report, plan } = await preparing
    .then((tournament) => tournament.play())
    .catch((error: unknown) => {
      throw withAdvice(error);
    });
  // There is no hand-in folder, so the demo does not list skipped files.
  const data: Partial<TournamentReport> = { ...report, skipped: undefined };
  return { text: showReport(report, plan), data, files: report.files };
}
