import { InputError } from "../../common/errors.js";
import { TooMuchWorkError } from "../../maxsum/node/index.js";

/** Adds the flag that avoids a library's error. */
export function rethrowWithAdvice(error: unknown): never {
  if (error instanceof TooMuchWorkError) {
    throw new InputError(
      `${error.message}, or choose the faster ones with --algorithm ${error.fasterAlgorithms.join(",")}`,
    );
  }
  if (error instanceof InputError && error.code === "too-many-numbers") {
    throw new InputError(`${error.message}; use --algorithm 4`);
  }
  throw error;
}
