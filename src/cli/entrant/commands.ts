import { type Command, Option } from "commander";
import { CHECK_SECONDS } from "../../arena/defaults.js";
import { type RefereeFlags, withReferee } from "../arena/options.js";
import { addCommand } from "../options.js";
import type { NewOptions } from "./new.js";

export function addEntrantCommands(program: Command): void {
  addCommand(program, "new <name>", "write a working entrant to start from", "abax new pat --language typescript")
    .addOption(
      new Option("--language <language>", "what to write it in")
        .choices(["scheme", "typescript", "python", "java", "c", "cpp"])
        .default("scheme"),
    )
    .option("--out <dir>", "where to write the file", ".")
    .action(async (name: string, options: NewOptions) => (await import("./new.js")).writeStarter(name, options));

  const check = withReferee(
    addCommand(program, "check <entrant>", "list what would make an entrant forfeit", "abax check pat-mancala.ss"),
  ).action(async (path: string, options: RefereeFlags) => (await import("./check.js")).check(path, options));
  check.options.find((option) => option.long === "--time")?.default(CHECK_SECONDS);
  check.setOptionValueWithSource("time", CHECK_SECONDS, "default");
}
