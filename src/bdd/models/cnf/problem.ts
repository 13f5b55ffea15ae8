import type { Cnf } from "./cnf.js";
import { probeLiterals, propagateUnits, type Simplified } from "./simplify.js";

export interface Clausal extends Pick<Cnf, "names" | "clauses"> {
  /** @internal */
  helpers?: Cnf["helpers"];
}

/** Past this, the graphs that splitting and the minimum cut need would take too much memory. */
const MAX_GRAPH_LITERALS = 2_000_000;

/** A formula that is being built, with the simplified forms that the ways of building it share. */
export class Problem {
  readonly names: string[];
  /** With the helper variables. */
  readonly variableCount: number;
  readonly propagated: Simplified;
  #probed: Simplified | undefined;

  constructor(cnf: Clausal) {
    const { names, clauses, helpers = 0 } = cnf;
    this.names = names;
    this.variableCount = names.length + helpers;
    this.propagated = propagateUnits(clauses, this.variableCount);
  }

  get isTooLargeForGraphs(): boolean {
    return this.propagated.clauses.reduce((sum, { length }) => sum + length, 0) > MAX_GRAPH_LITERALS;
  }

  /** Without failed and equivalent literals too. Easy formulas never need this. */
  get probed(): Simplified {
    return (this.#probed ??= probeLiterals(this.propagated, this.variableCount));
  }
}
