/** The flags of every command that runs entrants. */
import { type Command, Option } from "commander";
import { availableParallelism } from "node:os";
import { DEFAULT_LIMITS } from "../../arena/game.js";
import { type RulesOptions, withRules } from "../mancala/options.js";
import { integer, seconds } from "../options.js";

export interface RefereeFlags extends RulesOptions {
  time: number;
  finalTime: number;
  loadTime: number;
  memory: number;
  sandbox: "auto" | "require" | "off";
  scheme?: string;
}

export interface JobsFlags {
  jobs: number;
}

/** Includes the rules' flags. */
export function withReferee(command: Command): Command {
  const time = seconds(0.001, 86_400);
  return withRules(command)
    .option("--time <seconds>", "CPU time for getmove", time, DEFAULT_LIMITS.seconds)
    .option("--final-time <seconds>", "CPU time for getfinalmove", time, DEFAULT_LIMITS.finalSeconds)
    .option("--load-time <seconds>", "CPU time for loading", seconds(0.5, 86_400), DEFAULT_LIMITS.loadSeconds)
    .option("--memory <MB>", "memory for each entrant", integer(64, 1 << 20), DEFAULT_LIMITS.memoryMegabytes)
    .addOption(
      new Option("--sandbox <mode>", "confine entrants with bubblewrap")
        .choices(["auto", "require", "off"])
        .default("auto"),
    )
    .addOption(new Option("--scheme <path>", "Chez Scheme's executable").env("ABAX_SCHEME"));
}

export function withJobs(command: Command): Command {
  return command.option("--jobs <n>", "games at once", integer(1, 256), availableParallelism());
}
