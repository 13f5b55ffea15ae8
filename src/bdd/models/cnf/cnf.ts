import type { Fraction } from "./fraction.js";

/** The file's variable k is variable k − 1 here and in a manager. Only `clauses` keeps the file's numbers. */
export interface Cnf {
  /** One for each variable. The file's variable 7 is x7 unless a comment names it. */
  names: string[];
  /** Literal 3 says that the file's variable 3 is true, and −3 that it is false. */
  clauses: number[][];
  /** The variables of a projected count. */
  projection?: number[];
  weights?: Map<number, [ifFalse: Fraction, ifTrue: Fraction]>;
  /** What was odd about the file, though it could be read. */
  warnings: string[];
}
