import { type Command, InvalidArgumentError, Option } from "commander";
import { withAllowedModule } from "../arena/options.js";
import { addCommand } from "../options.js";
import type { GradesFlags } from "./grades.js";

export function addGradesCommands(program: Command): void {
  const grades = addCommand(
    program,
    "grades <results-dir>",
    "fill one column of your gradebook from a finished tournament or league",
    "abax grades league --gradebook export.csv --column Mancala --scale 60,100 --out upload.csv",
  );
  withAllowedModule(grades)
    .requiredOption("--gradebook <file>", "the export from Canvas, Moodle, Blackboard or Brightspace, or a plain CSV")
    .requiredOption("--column <title>", "the column to fill; the course system's suffix may be left off")
    .option("--scale <low,high>", "the grades at a score of 0 and at the top of the scale", parseScale)
    .addOption(
      new Option("--rubric <file>", "points for each of the league's baselines, in place of --scale").conflicts([
        "scale",
        "by",
      ]),
    )
    .requiredOption("--out <file>", "where to write the filled copy")
    .option("--feedback <dir>", "write a private page for each student here, and fill Moodle's feedback column")
    .addOption(
      new Option(
        "--by <measure>",
        "what the grades are linear in (default: score for a league, rank for a cup)",
      ).choices(["rank", "score"]),
    )
    .option(
      "--fallback-grade <grade>",
      "the grade of a program that never moved, or is Abax's engine (default: none)",
      parseGrade,
    )
    .option("--allow-engine", "grade a program that plays as Abax's engine like any other")
    .option("--id-column <title>", "the column with the course system's ids, if it has another title than usual")
    .option("--group-column <title>", "the column with the groups in Moodle's worksheet, if its title is not Group")
    .option("--overwrite", "replace numbers that the column holds already; text such as EX always stays")
    .action(async (folder: string, flags: GradesFlags) => (await import("./grades.js")).grades(folder, flags));
}

function parseGrade(text: string): number {
  if (!/^\s*\d+(\.\d+)?\s*$/.test(text)) throw new InvalidArgumentError("Give a number, as in 0 or 2.5.");
  return Number(text);
}

function parseScale(text: string): [number, number] {
  const [, low, high] = (/^\s*(\d+(?:\.\d+)?)\s*,\s*(\d+(?:\.\d+)?)\s*$/.exec(text) ?? []).map(Number);
  if (!(low <= high)) throw new InvalidArgumentError("Give two numbers, the lower first, as in 60,100 or 2.5,10.");
  return [low, high];
}
