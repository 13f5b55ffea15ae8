import type { Bdd } from "../../runtime/bdd.js";
import type { Feature } from "../uvl/model.js";
import type { Fraction } from "./fraction.js";

export const MAX_CLAUSES = 2_000_000;
export const MAX_LITERALS = 10_000_000;

/** The file's variable k is variable k − 1 here and in a manager. Only `clauses` keeps the file's numbers. */
export interface Cnf {
  /** One for each variable. The file's variable 7 is x7 unless a comment names it. */
  names: string[];
  /** Literal 3 says that the file's variable 3 is true, and −3 that it is false. */
  clauses: number[][];
  /** The variables of a projected count. */
  projection?: number[];
  weights?: Map<number, [ifFalse: Fraction, ifTrue: Fraction]>;
  /** What a preprocessor took out: a factor of the weighted count if there are weights, and otherwise of the counts. */
  multiplier?: Fraction;
  /** @internal How many more variables the clauses use after the named ones. The named ones fix their values. */
  helpers?: number;
  /** @internal The clauses leave out a UVL model's wide sums. This adds them to the diagram of the clauses. */
  narrow?: (f: Bdd) => Bdd;
  /** The root feature of a UVL model, with everything below it. */
  tree?: Feature;
  /** What was odd about the file, though it could be read. */
  warnings: string[];
}

/** What building a formula needs of it. */
export interface Clausal extends Pick<Cnf, "names" | "clauses" | "projection"> {
  /** @internal */
  helpers?: Cnf["helpers"];
}

export function variableCountOf(cnf: Clausal): number {
  return cnf.names.length + (cnf.helpers ?? 0);
}
