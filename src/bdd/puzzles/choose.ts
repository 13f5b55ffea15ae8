import { InputError } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";
import { checkInteger } from "../../common/arguments.js";
import { type Limits, Manager } from "../index.js";
import { type Counted, counted, variablesOf } from "./helpers.js";

const MAX_N = 1_000_000;
const MAX_NODES = 10_000_000;

/** The ways to make exactly k of n variables true. */
export function choose(k: number, n: number, limits: Limits = {}): Counted {
  checkInteger("K", k, 0);
  checkInteger("N", n, 0, MAX_N);
  const nodes = (k + 1) * (n - k + 1) - 1;
  if (nodes > MAX_NODES) {
    throw new InputError(
      `choosing ${formatCount(k)} of ${formatCount(n)} needs ${formatCount(nodes)} nodes; the limit is ${formatCount(MAX_NODES)}`,
    );
  }
  const manager = new Manager({ ...limits, variables: n });
  return manager.scope(() => counted(manager.exactly(k, variablesOf(manager))));
}
