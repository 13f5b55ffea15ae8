import { InputError, quote } from "../../../common/errors.js";
import { formatCount, plural } from "../../../common/format.js";
import { Random } from "../../../common/random.js";
import { checkOptions } from "../../../common/arguments.js";
import { LimitError } from "../../errors.js";
import type { Limits } from "../../runtime/manager.js";
import { Effort } from "../cnf/effort.js";
import { AndGraph } from "./and-graph.js";
import { type Circuit, FALSE_LITERAL, literalsOf } from "./circuit.js";
import { CircuitDiagrams } from "./diagrams.js";
import { matchPorts, type PortMatching } from "./match-ports.js";
import { findReachableStates } from "./reach.js";
import { type CircuitSource, toCircuit } from "./read.js";
import { sweep, type TrueOutput } from "./sweep.js";
import { cutLatches, miterOf } from "./transform.js";

export interface EquivalenceOptions extends Limits {
  /** For the random inputs that are tried first. */
  seed?: number;
  /** By default, circuits with the same names are matched by name, and others by position unless a name speaks against it. */
  match?: PortMatching;
}

export interface Equivalence {
  equivalent: boolean;
  /** A value for each input, on which an output differs. */
  counterexample: boolean[] | null;
  /** That output's position, from 0. */
  differingOutput: number | null;
  /** The inputs at each step from the reset to the counterexample. Without latches, there are none. */
  earlierInputs: boolean[][];
  /** The positions above are those of the first circuit. */
  matchedBy: PortMatching;
}

type Verdict = Omit<Equivalence, "matchedBy">;

const FIRST_PROOF_STEPS = 200_000;
const FIRST_NODES = 20_000;
const BUDGET_GROWTH = 5;

/** Whether two circuits give the same outputs on every input, or with latches on every sequence of inputs. */
export function checkEquivalence(
  firstSource: CircuitSource,
  secondSource: CircuitSource,
  options: EquivalenceOptions = {},
): Equivalence {
  checkOptions(options, ["maxNodes", "timeout", "seed", "match"], "{ maxNodes: 1e6, timeout: 10 }");
  const { match } = options;
  if (![undefined, "name", "position"].includes(match)) {
    throw new InputError(`match must be "name" or "position", not ${quote(String(match))}`);
  }
  const first = toCircuit(firstSource);
  const second = toCircuit(secondSource);
  checkComparable(first, second);
  const { matched, matchedBy } = matchPorts(first, second, match);
  return { ...compareByPosition(first, matched, options), matchedBy };
}

function compareByPosition(first: Circuit, second: Circuit, options: EquivalenceOptions): Verdict {
  const { seed = 1, maxNodes, timeout } = options;
  const effort = new Effort({ maxNodes, timeout }, "the circuits were not compared");

  // If the latches start alike and the logic between them is the same, they stay alike, and no search is needed.
  if (haveSameResets(first, second)) {
    const miter = miterOf(cutLatches(first), cutLatches(second));
    const found = findTrueOutput(miter, new Random(seed), effort);
    if (!found) return equivalent();
    if (first.latches.length === 0) return different([found.inputs], found.output);
  }

  const miter = miterOf(first, second);
  const badStates = miter.badStates.map(({ literal }, position) => ({ name: String(position), literal }));
  const { trace, badState } = findReachableStates(
    { ...miter, badStates },
    { maxNodes, timeout: effort.secondsLeft(), stopAtBad: true },
  );
  if (!trace) return equivalent();
  const steps = trace.map(({ inputs }) => inputs);
  return different(steps, Number(badState));
}

function equivalent(): Verdict {
  return { equivalent: true, counterexample: null, differingOutput: null, earlierInputs: [] };
}

function different(steps: boolean[][], differingOutput: number): Verdict {
  return {
    equivalent: false,
    counterexample: steps[steps.length - 1],
    differingOutput,
    earlierInputs: steps.slice(0, -1),
  };
}

function checkComparable(first: Circuit, second: Circuit): void {
  const refusal = (message: string): InputError => new InputError(message, { code: "incomparable-circuits" });
  for (const [noun, inFirst, inSecond] of [
    ["input", first.inputs.length, second.inputs.length],
    ["output", first.outputs.length, second.outputs.length],
  ] as const) {
    if (inFirst === inSecond) continue;
    throw refusal(`the first circuit has ${plural(inFirst, noun)}, but the second has ${formatCount(inSecond)}`);
  }
  if (first.outputs.length === 0) throw refusal("the circuits have no outputs to compare");
  if (first.constraints.length + second.constraints.length > 0) {
    throw refusal("circuits with invariant constraints cannot be compared");
  }
  const latch = [...first.latches, ...second.latches].find(({ reset }) => reset === null);
  if (latch)
    throw refusal(`the latch ${quote(latch.name)} has no reset value, so the inputs do not decide the outputs`);
}

function haveSameResets({ latches: first }: Circuit, { latches: second }: Circuit): boolean {
  return first.length === second.length && first.every(({ reset }, i) => reset === second[i].reset);
}

/**
 * Null proves that every output is always false. Sweeping suits circuits that are built alike, and diagrams suit those
 * that are not, so the two take turns with growing budgets.
 */
function findTrueOutput(miter: Circuit, random: Random, effort: Effort): TrueOutput | null {
  let graph = AndGraph.of(miter);
  for (let scale = 1; ; scale *= BUDGET_GROWTH) {
    const swept = sweep(graph, FIRST_PROOF_STEPS * scale, random, () => effort.checkDeadline());
    if (!(swept instanceof AndGraph)) return swept;
    if (swept.outputs.every((output) => output === FALSE_LITERAL)) return null;
    graph = swept;
    const maxNodes = Math.min(FIRST_NODES * scale, effort.maxNodes);
    try {
      return findTrueOutputByDiagrams(graph.toCircuit(), { maxNodes, timeout: effort.secondsLeft() });
    } catch (error) {
      effort.checkDeadline();
      if (!(error instanceof LimitError) || error.code !== "node-limit" || maxNodes === effort.maxNodes) throw error;
    }
  }
}

function findTrueOutputByDiagrams(circuit: Circuit, limits: Limits): TrueOutput | null {
  const roots = literalsOf(circuit.outputs);
  const diagrams = new CircuitDiagrams(circuit, roots, limits);
  return diagrams.manager.scope(() => {
    let output = 0;
    for (const f of diagrams.build(roots)) {
      if (!f.isFalse) return { inputs: f.solution(diagrams.inputVariables) as boolean[], output };
      output++;
    }
    return null;
  });
}
