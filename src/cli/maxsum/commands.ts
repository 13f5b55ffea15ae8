import { type Command, Option } from "commander";
import { ALL_ALGORITHMS, MAX_STUDY_SIZE, STUDY_SIZES } from "../../maxsum/defaults.js";
import { withDialect } from "../dialect-options.js";
import { addCommand, integer, listOf, sizeList } from "../options.js";
import type { SumsCommandOptions } from "./run.js";
import type { StudyCommandOptions } from "./study.js";

function withAlgorithmOption(command: Command, byDefault?: number[]): Command {
  return command.option(
    "--algorithm <1..4>",
    "only this algorithm, or these, as in 3,4",
    listOf(integer(1, 4)),
    byDefault,
  );
}

export function addMaxsumCommands(program: Command): void {
  const maxsum = program.command("maxsum").description("four algorithms for the maximum subsequence sum");

  const run = addCommand(
    maxsum,
    "run [file]",
    "run the algorithms on numbers from a file, standard input or --values",
    'abax maxsum run --values "4, -3, 5, -2, -1, 2, 6, -2"',
    "abax maxsum run examples/numbers.txt --algorithm 4",
    "abax maxsum run examples/profits.csv --column profit",
  );
  withDialect(withAlgorithmOption(run))
    .option("--values <list>", "the numbers, split by spaces or commas")
    .option("--column <name>", "the column of a table: its name, or its number from 1")
    .addOption(
      new Option("--header <yes|no>", "whether a table's first row of numbers is its header").choices(["yes", "no"]),
    )
    .addOption(
      new Option("--totals <keep|skip>", "what to do with a row that may be a total").choices(["keep", "skip"]),
    )
    .option("--non-empty", "if no number is positive, give the largest instead of 0")
    .action(async (file: string | undefined, options: SumsCommandOptions) =>
      (await import("./run.js")).run(file, options),
    );

  const study = addCommand(
    maxsum,
    "study",
    "time the algorithms on growing inputs, and write a CSV and two plots",
    "abax maxsum study",
    "abax maxsum study --sizes 1000,10000,100000 --algorithm 3,4 --out plots",
  );
  withAlgorithmOption(study, ALL_ALGORITHMS)
    .option("--sizes <list>", "the input sizes", sizeList(MAX_STUDY_SIZE), STUDY_SIZES)
    .option("--out <dir>", "the folder for the files", "abax-output")
    .action(async (options: StudyCommandOptions) => (await import("./study.js")).study(options));
}
