import { formatCount } from "../../../common/format.js";
import { MAX_FILE_VARIABLES } from "../../formats/lines.js";
import { MAX_CLAUSES, MAX_LITERALS } from "../cnf/cnf.js";
import { invalid } from "./tokens.js";

/** Collects a model's clauses and numbers its helper variables, within the limits of a CNF file. */
export class ClauseBuilder {
  readonly clauses: number[][] = [];
  /** The line that is being translated, which an error names. */
  line = 1;
  #literals = 0;

  constructor(public variableCount: number) {}

  add(clause: number[]): void {
    this.#literals += clause.length;
    this.#checkLimit(this.clauses.push(clause), MAX_CLAUSES, "clauses");
    this.#checkLimit(this.#literals, MAX_LITERALS, "literals");
  }

  /** The caller must define it in both directions, so that the features fix its value and it adds no solution. */
  newHelper(): number {
    this.#checkLimit(++this.variableCount, MAX_FILE_VARIABLES, "variables");
    return this.variableCount;
  }

  #checkLimit(count: number, limit: number, noun: string): void {
    if (count > limit) throw invalid(this, `by this line, the model needs more than ${formatCount(limit)} ${noun}`);
  }
}
