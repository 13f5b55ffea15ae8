import type { Command } from "commander";
import { RANGES } from "../../arena/defaults.js";
import { DEFAULT_EXPORT_MEGABYTES, DEFAULT_EXPORT_SECONDS } from "../../mancala/defaults.js";
import { addCommand, integer, seconds } from "../options.js";
import type { ExportOptions } from "./export.js";
import { withRules, withWeights } from "./options.js";

export function addExportCommand(mancala: Command): void {
  const example = "abax mancala export --username pat --time 1 --out entries";
  withWeights(withRules(addCommand(mancala, "export", "write the engine as a Scheme entrant", example)))
    .requiredOption("--username <name>", "the entrant's name: the file is NAME-mancala.ss")
    .option(
      "--time <seconds>",
      "the CPU time that the referee allows getmove",
      seconds(0.001, 3600),
      DEFAULT_EXPORT_SECONDS,
    )
    .option(
      "--memory <MB>",
      "the memory that the referee allows",
      integer(...RANGES.memoryMegabytes),
      DEFAULT_EXPORT_MEGABYTES,
    )
    .option("--out <dir>", "the folder to write to", ".")
    .action(async (options: ExportOptions) => (await import("./export.js")).exportEntrant(options));
}
