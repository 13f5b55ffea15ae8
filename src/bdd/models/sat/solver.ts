/** The clause-learning kernel, which serves preprocessing, splitting and the comparison of circuits. */
import { lazyModule } from "../../../common/wasm.js";
import { type Clauses, indexOfLiteral, literalAtIndex } from "../cnf/literals.js";
import { base64 } from "./kernel.generated.js";

/** The exports of kernel/index.ts. */
interface Kernel {
  memory: WebAssembly.Memory;
  initialize(variableCount: number): void;
  push(value: number): void;
  stepCount(): number;
  outputAddress(): number;
  outputLength(): number;
  modelAddress(): number;
  addPushedClause(): void;
  queuePushedVariables(): void;
  solveAssumingPushed(maxSteps: number): -1 | 0 | 1;
  randomizePhases(): void;
  shorten(maxSteps: number): void;
  removeImplied(maxSteps: number): void;
  outputClauses(): void;
  startSplittingPushed(): void;
  splitFor(maxSteps: number): boolean;
}

export type Answer = "satisfiable" | "unsatisfiable" | "unknown";

const ANSWERS = ["unsatisfiable", "unknown", "satisfiable"] as const;
const END_OF_CLAUSE = -1;
const kernelModule = lazyModule(base64);

/** Work is measured in steps, so that a budget gives the same answer on every machine. */
export class SatSolver {
  readonly #kernel: Kernel;

  /** `poll` is called often. After it has thrown, the solver is of no more use. */
  constructor(
    private readonly variableCount: number,
    clauses: Clauses,
    poll: () => void = () => {},
  ) {
    this.#kernel = new WebAssembly.Instance(kernelModule(), { host: { poll } }).exports as unknown as Kernel;
    this.#kernel.initialize(variableCount);
    for (const clause of clauses) this.addClause(clause);
  }

  get steps(): number {
    return this.#kernel.stepCount();
  }

  get bytes(): number {
    return this.#kernel.memory.buffer.byteLength;
  }

  addClause(literals: readonly number[]): void {
    for (const literal of literals) this.#kernel.push(indexOfLiteral(literal));
    this.#kernel.addPushedClause();
  }

  /** The variables that `solve` gives values to, the first of them first. None may come twice. */
  setScope(variables: Iterable<number>): void {
    for (const variable of variables) this.#kernel.push(variable);
    this.#kernel.queuePushedVariables();
  }

  /** "Satisfiable" speaks only for the clauses whose variables are all in the scope. */
  solve(assumptions: readonly number[], maxSteps = Number.MAX_SAFE_INTEGER): Answer {
    for (const literal of assumptions) this.#kernel.push(indexOfLiteral(literal));
    return ANSWERS[this.#kernel.solveAssumingPushed(maxSteps) + 1];
  }

  /** 1 or −1 for each variable of the scope, in the last solution. It is valid until the next call of any method. */
  solution(): Int32Array {
    return new Int32Array(this.#kernel.memory.buffer, this.#kernel.modelAddress(), this.variableCount);
  }

  /** Makes the next solution unlike the last. */
  randomizePhases(): void {
    this.#kernel.randomizePhases();
  }

  /** Shortens clauses, and then removes those that the others imply. Call it before any `solve`. */
  vivify(maxSteps: number): void {
    this.#kernel.shorten(maxSteps / 2);
    this.#kernel.removeImplied(maxSteps / 2);
  }

  /** A clause for each fixed literal, and what is left of the given clauses. One empty clause means no solution. */
  clauses(): number[][] {
    this.#kernel.outputClauses();
    const output = this.#output();
    const clauses: number[][] = [];
    for (let start = 0; start < output.length;) {
      const end = output.indexOf(END_OF_CLAUSE, start);
      const clause = Array<number>(end - start);
      for (let i = start; i < end; i++) clause[i - start] = literalAtIndex(output[i]);
      clauses.push(clause);
      start = end + 1;
    }
    return clauses;
  }

  /** The variables must be in ascending order. Of a component's variables, one of high priority is decided first. */
  startSplitting(variables: readonly number[], priorities: ArrayLike<number>): void {
    for (const variable of variables) {
      this.#kernel.push(variable);
      this.#kernel.push(priorities[variable]);
    }
    this.#kernel.startSplittingPushed();
  }

  /** Goes on splitting, and returns the new nodes in the form that kernel/split.ts describes. */
  split(maxSteps: number): { isDone: boolean; nodes: Int32Array } {
    return { isDone: Boolean(this.#kernel.splitFor(maxSteps)), nodes: this.#output() };
  }

  #output(): Int32Array {
    return new Int32Array(this.#kernel.memory.buffer, this.#kernel.outputAddress(), this.#kernel.outputLength());
  }
}
