import type { Command } from "commander";
import { DEFAULT_BUDGET, DEFAULT_TIMEOUT, MAX_SECONDS, MAX_SIZE } from "../../growth/defaults.js";
import { addCommand, listOf, seconds, sizeList } from "../options.js";
import { parseExpectation } from "./expect.js";
import type { GrowthCommandOptions } from "./growth.js";

export function addGrowthCommands(program: Command): void {
  addCommand(
    program,
    "growth <module>",
    "time a module's functions on growing inputs, and name their growth laws",
    "abax growth examples/growth-sorts.ts --out plots",
    'abax growth examples/growth-sorts.ts --only mergeSort --expect "n log n"',
  )
    .option("--sizes <list>", "the input sizes (default: chosen to fit the budget)", sizeList(MAX_SIZE))
    .option(
      "--expect <law>",
      "fail if the data rule this law out; NAME=LAW for one candidate; may be repeated",
      parseExpectation,
    )
    .option("--only <names>", "measure only these candidates", listOf(String))
    .option("--budget <seconds>", "CPU time for each candidate", seconds(0.05, MAX_SECONDS), DEFAULT_BUDGET)
    .option("--timeout <seconds>", "when a call is taken to hang", seconds(0.1, MAX_SECONDS), DEFAULT_TIMEOUT)
    .option("--counts", "the candidates return operation counts: fit those, not the times")
    .option("--no-compare", "let the candidates give different answers")
    .option("--out <dir>", "the folder for the plots, CSV and JSON", "abax-output")
    .action(async (file: string, options: GrowthCommandOptions) => (await import("./growth.js")).growth(file, options));
}
