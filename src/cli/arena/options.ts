/** The flags of every command that runs entrants. */
import { type Command, Option } from "commander";
import type { PlayingOptions } from "../../arena/index.js";
import { DEFAULT_LIMITS, DEFAULT_OUTPUT_LIMIT, RANGES, SANDBOX_MODES, type SandboxMode } from "../../arena/defaults.js";
import { GAME_HELP } from "../../games/defaults.js";
import { DEFAULT_PRESET, RULES_HELP, type RulesOptions, withBoardSize } from "../mancala/options.js";
import { type CommonOptions, integer, seconds } from "../options.js";

export interface SandboxFlags {
  sandbox: SandboxMode;
  scheme?: string;
  python?: string;
}

export interface RefereeFlags extends CommonOptions, Partial<Omit<RulesOptions, keyof CommonOptions>>, EntrantFlags {
  game?: string;
  /** It has no flag, and comes from the assignment file. */
  course?: PlayingOptions["course"];
  time: number;
  gameTime?: number;
}

export interface EntrantFlags extends SandboxFlags {
  finalTime: number;
  loadTime: number;
  memory: number;
  outputLimit?: number;
  forbidEngine?: boolean;
}

export interface JobsFlags {
  jobs?: number;
}

export interface RunnerFlags extends JobsFlags {
  queue?: string;
  lease?: number;
}

export function withGame(command: Command): Command {
  return command.option("--game <game>", `${GAME_HELP} (default: mancala)`);
}

/** For a command that finds its game in a folder or on a queue. */
export function withAllowedModule(command: Command): Command {
  return command.option("--game <module>", "allow this module of a game to run, if you have never named it before");
}

/** Includes the flags for the game and its rules. */
export function withReferee(command: Command): Command {
  const time = seconds(...RANGES.seconds);
  withGame(command).option("--rules <preset|file>", `${RULES_HELP} (default for Mancala: ${DEFAULT_PRESET})`);
  withBoardSize(command)
    .option("--time <seconds>", "CPU time for getmove", time, DEFAULT_LIMITS.seconds)
    .option("--game-time <seconds>", "CPU time for all of an entrant's moves in a game (default: no limit)", time);
  return withAssignment(withEntrant(command));
}

/** Each key of the file becomes the value of its flag, unless the user has given that flag. */
function withAssignment(command: Command): Command {
  return command
    .option("--assignment <file>", "a course's settings and adapter; a flag overrides its key there")
    .hook("preAction", async () => {
      const { assignment } = command.opts<{ assignment?: string }>();
      if (assignment === undefined) return;
      const { readAssignment } = await import("../../arena/internal.js");
      const { course, ...settings } = await readAssignment(assignment);
      command.setOptionValue("course", course);
      // A match has no such flag, but its rubric may name these players.
      if (command.name() === "match") command.setOptionValue("against", settings.against);
      // A student who names an opponent wants that one match.
      if (command.args.length > 1 && command.getOptionValue("gradescope") === undefined) delete settings.rubric;
      for (const option of command.options) {
        const key = option.attributeName();
        const value = settings[key];
        if (value === undefined || ["cli", "env"].includes(command.getOptionValueSource(key) ?? "")) continue;
        if (option.argChoices?.includes(value as string) === false) {
          command.error(`error: ${assignment}: ${key} must be one of ${option.argChoices.join(", ")} for this command`);
        }
        command.setOptionValueWithSource(key, value, "config");
      }
    });
}

/** For a command that has its own --time and rules. */
export function withEntrant(command: Command): Command {
  const time = seconds(...RANGES.seconds);
  command
    .option("--final-time <seconds>", "CPU time for getfinalmove", time, DEFAULT_LIMITS.finalSeconds)
    .option("--load-time <seconds>", "CPU time for loading", seconds(...RANGES.loadSeconds), DEFAULT_LIMITS.loadSeconds)
    .option(
      "--memory <MB>",
      "memory for each entrant",
      integer(...RANGES.memoryMegabytes),
      DEFAULT_LIMITS.memoryMegabytes,
    )
    .option(
      "--output-limit <characters>",
      `how much of each entrant's output to keep in a game (default: ${DEFAULT_OUTPUT_LIMIT})`,
      integer(...RANGES.outputLimit),
    )
    .option("--forbid-engine", "let entrants import the rules from abax/mancala, but not the engine or solver");
  return withSandbox(command);
}

export function withSandbox(command: Command): Command {
  return command
    .addOption(
      new Option("--sandbox <mode>", "confine entrants with bubblewrap; auto requires it for a class's hand-ins")
        .choices(SANDBOX_MODES)
        .default("auto"),
    )
    .addOption(new Option("--scheme <path>", "Chez Scheme's executable").env("ABAX_SCHEME"))
    .addOption(new Option("--python <path>", "a Python interpreter or virtual environment").env("ABAX_PYTHON"));
}

export function withJobs(command: Command, byDefault = "one a core"): Command {
  return command.option("--jobs <n>", `games at once (default: ${byDefault})`, integer(...RANGES.jobs));
}

export function withRunner(command: Command): Command {
  return withJobs(command, "one a core, or all that the workers can take")
    .addOption(queueOption("hand the games to workers, through Redis or Valkey"))
    .option(
      "--lease <seconds>",
      "how long a worker may be silent before its games go to another (default: twice --time, from 10 to 120)",
      seconds(...RANGES.lease),
    );
}

/** It has no parser, since the message for a refused value would repeat the password. */
export function queueOption(description: string): Option {
  return new Option("--queue <url>", description).env("ABAX_QUEUE");
}

export function withExclude(command: Command): Command {
  return command.option(
    "--exclude <glob>",
    "leave out the hand-ins' files and folders that match; may be repeated",
    (glob, others: string[] = []) => [...others, glob],
  );
}

/** The flags that let a tournament or a league go ahead where it would be refused. */
export function withOverrides(command: Command): Command {
  return command
    .option("--play-anyway", "start even if most hand-ins fail in one way")
    .option("--accept-repair", "go on with a repaired game module, if the stored games go exactly as they did");
}
