import { InputError } from "../common/errors.js";

/**
 * An operation was abandoned at a limit, which `code` names: "time-limit", "node-limit" or "memory-limit".
 * The manager and all its handles remain usable.
 */
export class LimitError extends InputError {
  override name = "LimitError";
}
