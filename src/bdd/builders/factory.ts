import type { Bdd } from "../runtime/bdd.js";
import type { Variable } from "../runtime/variables.js";

/** The part of a manager that the builders in this folder use. `Manager` imports them, so they do not import it. */
export interface BddFactory {
  readonly true: Bdd;
  readonly false: Bdd;
  variable(variable: Variable): Bdd;
  and(operands: Iterable<Bdd>): Bdd;
  or(operands: Iterable<Bdd>): Bdd;
  xor(operands: Iterable<Bdd>): Bdd;
  scope<T>(body: () => T): T;
}
