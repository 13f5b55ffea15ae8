import { InputError } from "../common/errors.js";
import { plural } from "../common/format.js";
import { DiagramReader } from "./diagram.js";
import { checkWhole, show } from "./errors.js";
import { Roots } from "./roots.js";
import { type Edge, FALSE, type Kernel, startKernel, TRUE, type Tuning } from "./wasm.js";

const MAX_VARIABLES = 1_000_000;

/** What a manager shares with its handles: the kernel, the roots and the variable order. */
export class Core {
  readonly roots = new Roots();
  readonly kernel: Kernel;
  readonly reader: DiagramReader;
  /** Users speak of variables and the kernel of levels. This is the only link between them. */
  readonly #levelOfVariable: number[] = [];

  constructor(tuning?: Tuning) {
    this.kernel = startKernel(this.roots, tuning);
    this.reader = new DiagramReader(this.kernel);
  }

  get variableCount(): number {
    return this.#levelOfVariable.length;
  }

  addVariables(count: number): void {
    checkWhole("The number of variables", count, 0, MAX_VARIABLES - this.variableCount);
    const total = this.variableCount + count;
    this.kernel.reserveLevels(total);
    for (let level = this.variableCount; level < total; level++) this.#levelOfVariable.push(level);
  }

  levelOf(variable: number): number {
    if (Number.isInteger(variable) && variable >= 0 && variable < this.variableCount) {
      return this.#levelOfVariable[variable];
    }
    throw new InputError(
      `There is no variable ${show(variable)}: the manager has ${plural(this.variableCount, "variable")}, numbered from 0.`,
    );
  }

  /** The conjunction of these literals. It is not a root, so it must go straight into an operation. */
  cube(literals: readonly (readonly [variable: number, value: boolean])[]): Edge {
    const values = new Map<number, boolean>();
    for (const [variable, value] of literals) {
      const level = this.levelOf(variable);
      if (values.get(level) === !value) throw new InputError(`Variable ${variable} is given both true and false.`);
      values.set(level, value);
    }
    let cube = TRUE;
    for (const [level, value] of [...values].sort(([a], [b]) => b - a)) {
      cube = value ? this.kernel.node(level, FALSE, cube) : this.kernel.node(level, cube, FALSE);
    }
    return cube;
  }
}
