import type { Cube } from "../queries/walk.js";
import type { Bdd } from "../runtime/bdd.js";
import { Manager } from "../runtime/manager.js";
import type { Zdd } from "../zdd/zdd.js";

/**
 * A manager whose elements are the literals of a function's variables, so that its families are sets of cubes.
 * It is a manager of its own, so the function's gets no new variables and can still be reordered.
 */
export class Literals {
  readonly source: Manager;
  readonly manager: Manager;
  /** The function's variables, top first. The one at place p has the elements 2p for false and 2p + 1 for true. */
  readonly #variables: number[];
  readonly #placeOf: Map<number, number>;

  constructor(f: Bdd) {
    this.source = f.manager;
    const support = new Set(f.support());
    this.#variables = this.source.order.filter((variable) => support.has(variable));
    this.#placeOf = new Map(this.#variables.map((variable, place) => [variable, place]));
    this.manager = new Manager({ variables: 2 * support.size, maxNodes: this.source.maxNodes });
  }

  /** The cubes of a constant: the empty cube, or none. */
  constant(value: boolean): Zdd {
    return this.manager.family(value ? [[]] : []);
  }

  /** The cubes of all three families, after the first two have been given their literal of `variable`. */
  combine(variable: number, whenFalse: Zdd, whenTrue: Zdd, either: Zdd): Zdd {
    const element = 2 * (this.#placeOf.get(variable) as number);
    return this.manager.scope(() => either.union(whenTrue.toggle(element + 1)).union(whenFalse.toggle(element)));
  }

  cubeOf(elements: number[]): Cube {
    const cube: Cube = elements.map((element) => [this.#variables[element >> 1], element % 2 === 1]);
    return cube.sort(([a], [b]) => a - b);
  }
}
