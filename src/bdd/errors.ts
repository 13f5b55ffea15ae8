import { InputError } from "../common/errors.js";

/**
 * An operation was abandoned at a limit, which `code` names: "time-limit", "node-limit" or "memory-limit".
 * The manager and all its handles remain usable.
 */
export class LimitError extends InputError {
  override name = "LimitError";
}

/** An option needs a value from 1 to `max`, which depends on the formula. `code` says which option. */
export class OptionRangeError extends InputError {
  constructor(
    message: string,
    code: "root-out-of-range" | "too-many-samples",
    readonly max: number,
  ) {
    super(message, { code });
  }
}
