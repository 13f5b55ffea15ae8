import { availableParallelism } from "node:os";
import { join } from "node:path";
import { builtInEntrant } from "../../arena/entrants/entrant.js";
import { DEFAULT_LIMITS } from "../../arena/records/limits.js";
import { Referee } from "../../arena/referee/referee.js";
import { runTournament } from "../../arena/tournament/run.js";
import { makeRules } from "../../mancala/rules.js";
import { formatPage } from "../../arena/publish/results-page.js";
import type { DemoSection } from "../demo-section.js";
import type { DemoOptions } from "../demo.js";
import { warn } from "../output.js";
import { filesOf, outcomeData, showOutcome } from "./outcome.js";

const PLAYERS = ["engine:depth=6", "minimax:depth=2", "greedy", "random"];

/** Four built-ins play a group and a knockout. A second demo finds the games played, and shows them. */
export async function tournamentDemo({ out, seed }: DemoOptions): Promise<DemoSection> {
  const outcome = await runTournament({
    // Another seed is another tournament.
    out: join(out, `tournament-seed-${seed}`),
    settings: { added: PLAYERS, seed, losers: "none", rules: makeRules(), limits: DEFAULT_LIMITS },
    readEntrants: () => Promise.resolve(PLAYERS.map(builtInEntrant)),
    openRunner: (entrants) => Referee.open({ entrants, sandbox: "off" }),
    jobs: availableParallelism(),
    formatPage,
    onWarning: warn,
  });
  return {
    text: showOutcome(outcome),
    data: outcomeData(outcome),
    files: filesOf(outcome),
  };
}
