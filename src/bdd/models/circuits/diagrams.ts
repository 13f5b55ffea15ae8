import type { Bdd } from "../../runtime/bdd.js";
import { type Limits, Manager } from "../../runtime/manager.js";
import {
  type Circuit,
  FALSE_LITERAL,
  FIRST_INPUT,
  firstGate,
  firstLatch,
  foldTable,
  type Gate,
  gateOf,
  isNegated,
  type Literal,
  signalOf,
} from "./circuit.js";
import { orderSignals } from "./order.js";
import { countUses, depthFirstCones } from "./traverse.js";

/** A second handle on a function, which can be disposed of separately. */
export function copyOf(f: Bdd): Bdd {
  return f.and(f.manager.true);
}

/** A manager with a variable for each input of a circuit and two for each latch, in which to build its signals. */
export class CircuitDiagrams {
  readonly manager: Manager;
  readonly inputVariables: number[];
  readonly stateVariables: number[];
  /** Each lies straight below its state variable, and stays there. */
  readonly nextVariables: number[];
  readonly #circuit: Circuit;
  readonly #variableOfSignal: number[];

  /** The order is chosen to suit the `roots`. */
  constructor(circuit: Circuit, roots: readonly Literal[], limits: Limits) {
    this.#circuit = circuit;
    this.manager = new Manager({ ...limits, autoSift: true });
    this.#variableOfSignal = new Array<number>(firstGate(circuit)).fill(0);
    for (const signal of orderSignals(circuit, roots)) {
      const isLatch = signal >= firstLatch(circuit);
      const variables = this.manager.addVariables(isLatch ? 2 : 1);
      if (isLatch) this.manager.addGroup(variables);
      this.#variableOfSignal[signal] = variables[0];
    }
    this.inputVariables = this.#variableOfSignal.slice(FIRST_INPUT, firstLatch(circuit));
    this.stateVariables = this.#variableOfSignal.slice(firstLatch(circuit));
    this.nextVariables = this.stateVariables.map((variable) => variable + 1);
  }

  /** Builds each root's function only when it is asked for. A gate's function is freed after its last use. */
  *build(roots: readonly Literal[]): Generator<Bdd, undefined> {
    const circuit = this.#circuit;
    const cones = depthFirstCones(circuit, roots);
    const usesLeft = countUses(circuit, roots, cones.flat());
    const functions = new Map<number, Bdd>();
    /** Returns a handle of the caller's own. */
    const use = (literal: Literal): Bdd => {
      const signal = signalOf(literal);
      const f = functions.get(signal) as Bdd;
      const result = isNegated(literal) ? f.not() : copyOf(f);
      usesLeft[signal]--;
      if (usesLeft[signal] === 0) {
        f.dispose();
        functions.delete(signal);
      }
      return result;
    };
    for (const [i, root] of roots.entries()) {
      for (const signal of cones[i]) {
        const gate = gateOf(circuit, signal);
        const f = gate ? this.manager.scope(() => this.#apply(gate, gate.operands.map(use))) : this.#leaf(signal);
        functions.set(signal, f);
      }
      yield use(root);
    }
  }

  #leaf(signal: number): Bdd {
    if (signal === signalOf(FALSE_LITERAL)) return this.manager.false;
    return this.manager.variable(this.#variableOfSignal[signal]);
  }

  #apply(gate: Gate, operands: Bdd[]): Bdd {
    const { manager } = this;
    if (gate.operation === "table") {
      const rows = gate.table.map((value) => (value ? manager.true : manager.false));
      return foldTable(rows, operands, (condition, whenTrue, whenFalse) => condition.ite(whenTrue, whenFalse));
    }
    const f = manager[gate.operation](operands);
    return gate.negated ? f.not() : f;
  }
}
