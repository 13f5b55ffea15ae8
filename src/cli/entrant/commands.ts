import { type Command, Option } from "commander";
import { CHECK_SECONDS } from "../../arena/defaults.js";
import { withExclude, withGame, withJobs, withReferee } from "../arena/options.js";
import { STARTER_LANGUAGES } from "../../games/defaults.js";
import { addCommand } from "../options.js";
import type { CheckFlags } from "./check-class.js";
import type { NewOptions } from "./new.js";

export function addEntrantCommands(program: Command): void {
  const starter = addCommand(
    program,
    "new <name>",
    "write a working entrant to start from",
    "abax new pat --language typescript",
    "abax new pat --game othello --language python",
    "abax new homework --assignment --game connect4 --language python",
  );
  withGame(starter)
    .addOption(new Option("--language <language>", "what to write it in").choices(STARTER_LANGUAGES).default("scheme"))
    .option("--assignment", "write a folder of that name for a course: its settings, an adapter and a hand-in")
    .option("--out <dir>", "where to write the file", ".")
    .action(async (name: string, options: NewOptions) => (await import("./new.js")).writeStarter(name, options));

  const check = addCommand(
    program,
    "check <entrant>",
    "list what would make an entrant forfeit, or check a folder or zip of hand-ins",
    "abax check pat-mancala.ss",
    "abax check submissions.zip",
  );
  withJobs(withExclude(withReferee(check))).action(async (path: string, options: CheckFlags) =>
    (await import("./check.js")).check(path, options),
  );
  check.options.find((option) => option.long === "--time")?.default(CHECK_SECONDS);
  check.setOptionValueWithSource("time", CHECK_SECONDS, "default");
}
