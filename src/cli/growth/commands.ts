import { type Command, InvalidArgumentError } from "commander";
import {
  DEFAULT_BUDGET,
  DEFAULT_PROGRAM_BUDGET,
  DEFAULT_TIMEOUT,
  MAX_SECONDS,
  MAX_SIZE,
} from "../../growth/defaults.js";
import type { Program } from "../../growth/index.js";
import { withDialect } from "../dialect-options.js";
import { addCommand, collect, seconds, sizeList } from "../options.js";
import { parseExpectation } from "./expect.js";
import type { GrowthCommandOptions } from "./growth.js";

function parseProgram(text: string, earlier: Program[] = []): Program[] {
  const [, name, command] = /^\s*([^={}]*[^={}\s])\s*=(.+)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Give a name and a command, as in "mine=python3 sort.py {n}".');
  return [...earlier, { name, command }];
}

export function addGrowthCommands(program: Command): void {
  const command = addCommand(
    program,
    "growth [file]",
    "name the growth laws of programs, of a module's functions, or of the measurements in a CSV file",
    "abax growth examples/growth-sorts.ts --out plots",
    "abax growth examples/growth-sorts.ts --only mergeSort --predict 1000000",
    'abax growth --run "cubic=python3 examples/sums.py cubic {n}" --predict 10000',
    'abax growth --run "linear=python3 examples/sums.py linear {n}" --instructions --expect n',
    "abax growth examples/growth-times.csv",
  )
    .option("--run <name=command>", "measure a program, with {n} for the size; may be repeated", parseProgram)
    .option("--printed-time", "each program prints its own time as its last line: fit that")
    .option("--instructions", "count the programs' instructions with valgrind (default: when times cannot decide)")
    .option("--no-instructions", "only time the programs")
    .option("--prepare <command>", "set each size up, with {n} for the size; this is not measured")
    .option("--predict <sizes>", "predict the time or count at these sizes", sizeList(Number.MAX_SAFE_INTEGER))
    .option("--sizes <list>", "the input sizes (default: chosen to fit the budget)", sizeList(MAX_SIZE))
    .option(
      "--expect <law>",
      "exit 1 if the data rule this law out, and 3 if they cannot tell; NAME=LAW for one candidate; may be repeated",
      parseExpectation,
    )
    .option("--only <names>", "measure only these candidates; may be repeated", collect)
    .option("--size-column <heading>", "which column of a table holds the sizes")
    .option("--skip-column <heading>", "leave out this column of a table; may be repeated", collect)
    .option(
      "--budget <seconds>",
      `CPU time for each candidate (default: ${DEFAULT_BUDGET}, or ${DEFAULT_PROGRAM_BUDGET} with --run)`,
      seconds(0.05, MAX_SECONDS),
    )
    .option("--timeout <seconds>", "when a call or a run is taken to hang", seconds(0.1, MAX_SECONDS), DEFAULT_TIMEOUT)
    .option("--counts", "the candidates return or print operation counts: fit those, not the times")
    .option("--no-compare", "let the candidates give different answers")
    .option("--out <dir>", "the folder for the plots, CSV and JSON", "abax-output");
  withDialect(command).action(async (file: string | undefined, options: GrowthCommandOptions) =>
    (await import("./growth.js")).growth(file, options),
  );
}
