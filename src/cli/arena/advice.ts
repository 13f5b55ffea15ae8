/** Rewrites the arena's errors in terms of the command's flags. */
import { OptionsError } from "../../arena/internal.js";
import { InputError } from "../../common/errors.js";

const FLAGS: Record<string, string> = {
  game: "--game",
  out: "--out",
  seed: "--seed",
  losers: "--losers",
  add: "--add",
  playAnyway: "--play-anyway",
  acceptRepair: "--accept-repair",
  withdraw: "--withdraw",
  reinstate: "--reinstate",
  replay: "--replay",
  "limits.seconds": "--time",
  "limits.gameSeconds": "--game-time",
  "limits.finalSeconds": "--final-time",
  "limits.loadSeconds": "--load-time",
  "limits.memoryMegabytes": "--memory",
  "limits.forbidEngine": "--forbid-engine",
};

/** By the error's code. Each is appended to the message. */
const ADVICE: Record<string, string> = {
  "folder-has-records": "; give --out another folder",
  "folder-not-empty": "; give --out a new folder",
  "no-tournament": "; name the folder that was given to --out",
  "repair-changes-games": "; choose another --out",
  "settings-changed": ". Undo that, or choose another --out",
  "settings-damaged": "; choose another --out",
};

export function rethrowWithAdvice(error: unknown): never {
  throw withAdvice(error);
}

/** Returns any other error as it is. */
export function withAdvice(error: unknown): unknown {
  if (!(error instanceof InputError)) return error;
  const message = error instanceof OptionsError ? error.describe((option) => FLAGS[option] ?? option) : error.message;
  const advised = message + (ADVICE[error.code ?? ""] ?? "");
  return advised === error.message ? error : new InputError(advised, { code: error.code });
}
