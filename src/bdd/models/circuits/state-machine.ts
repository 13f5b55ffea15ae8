import type { Bdd } from "../../runtime/bdd.js";
import type { Limits, Manager } from "../../runtime/manager.js";
import { type Circuit, type Literal, literalsOf } from "./circuit.js";
import { CircuitDiagrams, copyOf } from "./diagrams.js";
import { TransitionRelation } from "./transition-relation.js";

/** The latches' values at one step, and the inputs that are applied there. Both are in the file's order. */
export interface TraceStep {
  latches: boolean[];
  inputs: boolean[];
}

/** A circuit's states and steps as diagrams. Only the steps at which all invariant constraints hold exist. */
export class StateMachine {
  readonly #circuit: Circuit;
  readonly #nextLiterals: Literal[];
  readonly #diagrams: CircuitDiagrams;
  readonly #manager: Manager;
  /** The states and inputs that meet the constraints. */
  readonly #allowedSteps: Bdd;
  /** The states in which some input meets the constraints. */
  readonly #allowedStates: Bdd;
  /** For each of the circuit's bad states, the allowed states in which some allowed input makes it true. */
  readonly #badStates: Bdd[];
  readonly #relation: TransitionRelation;

  constructor(circuit: Circuit, limits: Limits) {
    this.#circuit = circuit;
    this.#nextLiterals = circuit.latches.map(({ next }) => next);
    const constraints = literalsOf(circuit.constraints);
    const bad = literalsOf(circuit.badStates);
    const diagrams = new CircuitDiagrams(circuit, [...this.#nextLiterals, ...constraints, ...bad], limits);
    const { manager, inputVariables, nextVariables } = diagrams;
    this.#diagrams = diagrams;
    this.#manager = manager;
    this.#allowedSteps = manager.scope(() => manager.and(diagrams.build(constraints)));
    this.#allowedStates = this.#allowedSteps.exists(inputVariables);
    this.#badStates = manager.scope(() =>
      Array.from(diagrams.build(bad), (f) => f.andExists(this.#allowedSteps, inputVariables)),
    );
    const parts = manager.scope(() => [
      copyOf(this.#allowedSteps),
      ...Array.from(diagrams.build(this.#nextLiterals), (f, i) => manager.variable(nextVariables[i]).iff(f)),
    ]);
    this.#relation = new TransitionRelation(diagrams, parts);
  }

  /** For each step from the reset, the states that are first reached there. The caller disposes of each. */
  *frontiers(): Generator<Bdd, undefined> {
    let unreached = copyOf(this.#allowedStates);
    let frontier = this.#manager.scope(() => this.#resetStates().and(unreached));
    while (!frontier.isFalse) {
      yield copyOf(frontier);
      const before = { unreached, frontier };
      unreached = unreached.andNot(frontier);
      frontier = this.#manager.scope(() => this.#relation.image(before.frontier).and(unreached));
      before.unreached.dispose();
      before.frontier.dispose();
    }
  }

  count(states: Bdd): bigint {
    const otherVariables = this.#manager.variableCount - this.#circuit.latches.length;
    return states.count() >> BigInt(otherVariables);
  }

  hasBadState(states: Bdd): boolean {
    return this.#findBadState(states) >= 0;
  }

  /**
   * Walks back from a bad state at this step, and gives that bad state's position too. The frontiers are computed
   * again, so that a search which meets no bad state need not keep them all.
   */
  shortestTrace(lastStep: number): { trace: TraceStep[]; badState: number } {
    const manager = this.#manager;
    return manager.scope(() => {
      const frontiers: Bdd[] = [];
      for (const frontier of this.frontiers()) {
        frontiers.push(frontier);
        if (frontiers.length > lastStep) break;
      }
      const badState = this.#findBadState(frontiers[lastStep]);
      const [bad, ...nextFunctions] = this.#diagrams.build([
        this.#circuit.badStates[badState].literal,
        ...this.#nextLiterals,
      ]);
      const backwards = [this.#pickStep(frontiers[lastStep], [bad])];
      for (let step = lastStep - 1; step >= 0; step--) {
        const { latches } = backwards[backwards.length - 1];
        manager.scope(() => {
          const conditions = nextFunctions.map((f, i) => (latches[i] ? f : f.not()));
          backwards.push(this.#pickStep(frontiers[step], conditions));
        });
      }
      return { trace: backwards.reverse(), badState };
    });
  }

  #findBadState(states: Bdd): number {
    return this.#manager.scope(() => this.#badStates.findIndex((bad) => !bad.and(states).isFalse));
  }

  #resetStates(): Bdd {
    const literals = this.#circuit.latches.map(({ reset }, i) => {
      if (reset === null) return this.#manager.true;
      const latch = this.#manager.variable(this.#diagrams.stateVariables[i]);
      return reset ? latch : latch.not();
    });
    return this.#manager.and(literals);
  }

  /** One of these states, with an allowed input, that meets all the conditions. */
  #pickStep(states: Bdd, conditions: Bdd[]): TraceStep {
    const { stateVariables, inputVariables } = this.#diagrams;
    // Starting from the states keeps each conjunction small.
    let steps = states.and(this.#allowedSteps);
    for (const condition of conditions) {
      const before = steps;
      steps = before.and(condition);
      before.dispose();
    }
    const values = steps.solution() as boolean[];
    return {
      latches: stateVariables.map((variable) => values[variable]),
      inputs: inputVariables.map((variable) => values[variable]),
    };
  }
}
