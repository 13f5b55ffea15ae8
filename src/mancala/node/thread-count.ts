import { InputError } from "../../common/errors.js";

export function checkThreadCount(threads: number, max: number): void {
  if (!Number.isInteger(threads) || threads < 1 || threads > max) {
    throw new InputError(`threads must be a whole number from 1 to ${max}`);
  }
}
