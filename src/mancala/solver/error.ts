import { InputError } from "../../common/errors.js";

/** What a program can do about each refusal. */
const ADVICE = {
  "out-of-time": "allow more seconds, or use fewer stones or bowls",
  "too-big": "use fewer stones or bowls",
  "both-directions": 'use the preset "kalah", or set "directions" to "counterclockwise"',
  "no-store-sown": 'use "own" or "both" for "sownStores"',
};

export type SolverErrorCode = keyof typeof ADVICE;

/** The solver refused a job or gave up on it. */
export class SolverError extends InputError {
  declare readonly code: SolverErrorCode;

  /** `problem` is the message without its advice, for a caller that has advice of its own. */
  constructor(
    code: SolverErrorCode,
    readonly problem: string,
  ) {
    super(`${problem}; ${ADVICE[code]}`, { code });
  }
}
