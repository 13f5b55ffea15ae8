/** Turns the flags of options.ts into the library's options. */
import type { OptionWarning, PlayingOptions } from "../../arena/index.js";
import { describeWarning } from "../../arena/internal.js";
import { InputError } from "../../common/errors.js";
import { readSettings } from "../game/read-settings.js";
import { warn } from "../output.js";
import type { RefereeFlags, RunnerFlags } from "./options.js";

export const FLAG_NAMES = {
  game: "--game",
  seconds: "--time",
  finalSeconds: "--final-time",
  forbidEngine: "--forbid-engine",
};

/** `showWarning` gets each warning in the command's words. */
export async function readPlayingOptions(
  flags: RefereeFlags & RunnerFlags,
  showWarning: (message: string) => void = warn,
): Promise<PlayingOptions> {
  const { seed, sandbox, scheme, python, jobs, lease, time, finalTime, loadTime, memory, forbidEngine } = flags;
  // An empty variable is the shell's way to do without it for one command.
  const queue = flags.queue === "" && process.env.ABAX_QUEUE === "" ? undefined : flags.queue;
  if (queue !== undefined) hideCommandLine();
  else if (lease !== undefined) throw new InputError("--lease is for a run with --queue");
  // An assignment file gives the settings themselves, where the flag names a file of them.
  const settings = flags.rules as string | object | undefined;
  const { bowls, stones } = flags;
  const rules =
    typeof settings === "object"
      ? { ...settings, ...(bowls && { bowls }), ...(stones && { stones }) }
      : await readSettings(flags.game, flags);
  const limits = {
    seconds: time,
    gameSeconds: flags.gameTime,
    finalSeconds: finalTime,
    loadSeconds: loadTime,
    memoryMegabytes: memory,
    forbidEngine,
  };
  const onWarning = (message: string, details?: OptionWarning): void =>
    showWarning(details ? describeWarning(details, FLAG_NAMES) : message);
  return {
    seed,
    game: flags.game,
    course: flags.course,
    rules,
    limits,
    outputLimit: flags.outputLimit,
    sandbox,
    scheme,
    python,
    jobs,
    queue,
    lease,
    onWarning,
  };
}

/** A queue's URL may hold a password, and other processes, entrants among them, can read our command line. */
export function hideCommandLine(): void {
  process.title = "abax";
}
