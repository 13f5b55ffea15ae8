import type { Command } from "commander";
import { MAX_SOLVER_THREADS } from "../../mancala/defaults.js";
import { addCommand, integer, seconds } from "../options.js";
import { withPosition } from "./options.js";
import type { SolveCommandOptions } from "./solve.js";

export function addSolveCommand(mancala: Command): void {
  withPosition(
    addCommand(
      mancala,
      "solve",
      "find the exact margin and a best move",
      "abax mancala solve --rules kalah --stones 3",
    ),
  )
    .option("--threads <n>", "threads that share the work", integer(1, MAX_SOLVER_THREADS), 1)
    .option("--cache <dir>", "where endgame tables are kept (default: abax in your cache folder)")
    .option("--time <seconds>", "when to give up (default: 3600, or 10 for a huge game)", seconds(0.001, 1e7))
    .action(async (options: SolveCommandOptions) => (await import("./solve.js")).solvePosition(options));
}
