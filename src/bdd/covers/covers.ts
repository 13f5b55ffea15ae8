/** Two-level forms of a function: an irredundant sum of products, and all the prime implicants. */
import { Bdd } from "../runtime/bdd.js";
import type { Zdd } from "../zdd/zdd.js";
import { Cover } from "./cover.js";
import { Literals } from "./literals.js";
import { recurse } from "./recursion.js";

/** Every cube that implies `f` and has no literal to spare, by Coudert and Madre's recursion (DAC 1992). */
export function primeImplicants(f: Bdd): Cover {
  function* primesOf(literals: Literals, [g]: [Bdd]): Generator<[Bdd], Zdd, Zdd> {
    const variable = g.topVariable();
    if (variable === null) return literals.constant(g.isTrue);
    const low = g.low();
    const high = g.high();
    const either = yield [low.and(high)];
    const whenFalse = (yield [low]).difference(either);
    const whenTrue = (yield [high]).difference(either);
    return literals.combine(variable, whenFalse, whenTrue, either);
  }
  return coverOf(f, (literals) => recurse((functions: [Bdd]) => primesOf(literals, functions), [f]));
}

/** A cover must include `lower`, and stay within `upper`. */
type Bounds = [lower: Bdd, upper: Bdd];

interface Sum {
  cubes: Zdd;
  /** Their disjunction. */
  covered: Bdd;
}

/**
 * Prime implicants that cover `f`, of which none can be left out, by the Minato–Morreale algorithm (SASIMI 1992).
 * Another such cover may be shorter.
 */
export function sumOfProducts(f: Bdd): Cover {
  function* sumWithin(literals: Literals, [lower, upper]: Bounds): Generator<Bounds, Sum, Sum> {
    if (lower.isFalse) return { cubes: literals.constant(false), covered: lower };
    if (upper.isTrue) return { cubes: literals.constant(true), covered: upper };
    const top = Bdd.placeOf(lower).level < Bdd.placeOf(upper).level ? lower : upper;
    const variable = top.topVariable() as number;
    const [lower0, lower1] = cofactors(lower, variable);
    const [upper0, upper1] = cofactors(upper, variable);
    // A cube needs the variable only if it covers something that the other side forbids.
    const whenFalse = yield [lower0.andNot(upper1), upper0];
    const whenTrue = yield [lower1.andNot(upper0), upper1];
    const uncovered = lower0.andNot(whenFalse.covered).or(lower1.andNot(whenTrue.covered));
    const either = yield [uncovered, upper0.and(upper1)];
    return {
      cubes: literals.combine(variable, whenFalse.cubes, whenTrue.cubes, either.cubes),
      covered: f.manager.variable(variable).ite(whenTrue.covered, whenFalse.covered).or(either.covered),
    };
  }
  return coverOf(f, (literals) => recurse((bounds: Bounds) => sumWithin(literals, bounds), [f, f]).cubes);
}

function cofactors(f: Bdd, variable: number): [Bdd, Bdd] {
  return f.topVariable() === variable ? [f.low(), f.high()] : [f, f];
}

function coverOf(f: Bdd, build: (literals: Literals) => Zdd): Cover {
  Bdd.check(f);
  const literals = new Literals(f);
  // The scopes free all that the recursion made, in both managers.
  return f.manager.scope(() => literals.manager.scope(() => new Cover(build(literals).keep(), literals)));
}
