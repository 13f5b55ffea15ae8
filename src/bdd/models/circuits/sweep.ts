/**
 * SAT sweeping: from the inputs up, each gate is merged with an earlier signal that a proof shows it to equal. Where
 * two circuits have much in common, each proof then needs only the few gates since the last merged ones.
 */
import type { Random } from "../../../common/random.js";
import { literalAtIndex } from "../cnf/literals.js";
import { CandidateClasses } from "../sat/candidate-classes.js";
import { type Answer, SatSolver } from "../sat/solver.js";
import { AndGraph, wordOf } from "./and-graph.js";
import { FALSE_LITERAL, FIRST_INPUT, type Literal, literalOf, negate, signalOf, substitute } from "./circuit.js";

/** An assignment to the inputs, and the position of an output that it makes true. */
export interface TrueOutput {
  inputs: boolean[];
  output: number;
}

const RANDOM_WORDS = 32;
/** A proof is first tried with only this many signals nearest to the two, and then with all that they depend on. */
const WINDOWS = [40, 400, Infinity];
/** A sweep gives up on the larger windows after this many times the steps of one proof have been spent in vain. */
const FAILURES = 100;

/** Returns an output that can be true, or else the circuit with fewer gates. A proof may take `maxSteps`. */
export function sweep(circuit: AndGraph, maxSteps: number, random: Random, poll: () => void): AndGraph | TrueOutput {
  const signals = usedSignals(circuit);
  const classes = new CandidateClasses(signals);
  const words = new Int32Array(circuit.signalCount);
  // A signal may equal another's negation, so each is taken with the sign that is false when all inputs are.
  circuit.simulate(words);
  const negations = words.slice();
  let found: TrueOutput | undefined;
  const tryInputs = (): void => {
    circuit.simulate(words);
    found ??= trueOutputIn(circuit, words);
    classes.divide((signal) => words[signal] ^ negations[signal]);
    poll();
  };
  for (let round = 0; round < RANDOM_WORDS && !found; round++) {
    for (let input = FIRST_INPUT; input < circuit.firstGate; input++) words[input] = random.uint32();
    tryInputs();
  }
  // An output that is true with all inputs false is in the constant's class, and would be merged with true.
  found ??= trueOutputIn(circuit, negations);

  const prover = new Prover(circuit, maxSteps, poll);
  const copies = circuit.lefts.map((_, signal) => literalOf(signal));
  const signed = (signal: number): Literal => copies[signal] ^ (negations[signal] & 1);
  const isEqual = (a: number, b: number): boolean => {
    const answer = prover.canDiffer(signed(a), signed(b));
    if (answer !== "satisfiable") return answer === "unsatisfiable";
    // Inputs that tell two signals apart are rare, and their near neighbours often tell others apart.
    const inputs = prover.copyInputsInto(words);
    for (let bit = 1; bit < 32 && inputs.length > 0; bit++) words[random.pick(inputs)] ^= 1 << bit;
    tryInputs();
    return false;
  };
  for (const signal of signals) {
    if (found) return found;
    if (signal < circuit.firstGate) continue;
    copies[signal] = prover.and(substitute(circuit.lefts[signal], copies), substitute(circuit.rights[signal], copies));
    const equal = classes.findEqual(signal, (earlier) => isEqual(signal, earlier));
    if (equal !== undefined) copies[signal] = signed(equal) ^ (negations[signal] & 1);
  }
  prover.graph.outputs = circuit.outputs.map((output) => substitute(output, copies));
  return found ?? prover.graph;
}

/** Those that an output depends on, in ascending order and without the constant. */
function usedSignals({ lefts, rights, outputs, firstGate, signalCount }: AndGraph): number[] {
  const isUsed = new Uint8Array(signalCount);
  for (const output of outputs) isUsed[signalOf(output)] = 1;
  for (let signal = signalCount - 1; signal >= firstGate; signal--) {
    if (isUsed[signal]) isUsed[signalOf(lefts[signal])] = isUsed[signalOf(rights[signal])] = 1;
  }
  return [...isUsed.keys()].filter((signal) => signal >= FIRST_INPUT && isUsed[signal]);
}

function trueOutputIn({ inputs, outputs }: AndGraph, words: Int32Array): TrueOutput | undefined {
  const output = outputs.findIndex((literal) => wordOf(literal, words) !== 0);
  if (output < 0) return undefined;
  const word = wordOf(outputs[output], words);
  return { inputs: inputs.map((_, i) => (words[FIRST_INPUT + i] & word & -word) !== 0), output };
}

/** The merged circuit as it grows, with a solver that has a variable for each of its signals. */
class Prover {
  readonly graph: AndGraph;
  readonly #solver: SatSolver;
  /** The signals of the last proof, and for each signal the last window that had it. */
  #window: number[] = [];
  readonly #lastWindows: Int32Array;
  #windowCount = 0;
  #failures = 0;

  constructor(
    { inputs, signalCount }: AndGraph,
    private readonly maxSteps: number,
    poll: () => void,
  ) {
    this.graph = new AndGraph(inputs);
    this.#solver = new SatSolver(signalCount, [[-literalAtIndex(FALSE_LITERAL)]], poll);
    this.#lastWindows = new Int32Array(signalCount);
  }

  and(a: Literal, b: Literal): Literal {
    const before = this.graph.signalCount;
    const gate = this.graph.and(a, b);
    if (this.graph.signalCount > before) {
      this.#addClause(negate(gate), a);
      this.#addClause(negate(gate), b);
      this.#addClause(gate, negate(a), negate(b));
    }
    return gate;
  }

  canDiffer(a: Literal, b: Literal): Answer {
    if (a === b) return "unsatisfiable";
    const oneWay = this.#canBothHold(a, negate(b));
    return oneWay === "unsatisfiable" ? this.#canBothHold(negate(a), b) : oneWay;
  }

  /** After "satisfiable", sets the words of the inputs that play a part, and returns those inputs. */
  copyInputsInto(words: Int32Array): number[] {
    const solution = this.#solver.solution();
    const inputs = this.#window.filter((signal) => signal >= FIRST_INPUT && signal < this.graph.firstGate);
    for (const input of inputs) words[input] = solution[input] > 0 ? ~0 : 0;
    return inputs;
  }

  #canBothHold(a: Literal, b: Literal): Answer {
    for (const size of this.#failures < FAILURES ? WINDOWS : WINDOWS.slice(0, 1)) {
      const isWhole = this.#openWindow([signalOf(a), signalOf(b)], size);
      const answer = this.#solver.solve([a, b].map(literalAtIndex), this.maxSteps);
      if (answer === "unsatisfiable") this.#addClause(negate(a), negate(b));
      if (answer === "unknown") this.#failures++;
      if (answer !== "satisfiable" || isWhole) return answer;
    }
    return "unknown";
  }

  /** Lets the solver decide the signals nearest to the roots. Returns whether these are all that the roots depend on. */
  #openWindow(roots: number[], size: number): boolean {
    const { lefts, rights, firstGate } = this.graph;
    const window: number[] = (this.#window = []);
    const mark = ++this.#windowCount;
    const add = (signal: number): void => {
      if (this.#lastWindows[signal] !== mark) window.push(signal);
      this.#lastWindows[signal] = mark;
    };
    roots.forEach(add);
    let next = 0;
    for (; next < window.length && window.length < size; next++) {
      if (window[next] < firstGate) continue;
      add(signalOf(lefts[window[next]]));
      add(signalOf(rights[window[next]]));
    }
    this.#solver.setScope(window);
    return next === window.length;
  }

  #addClause(...literals: Literal[]): void {
    this.#solver.addClause(literals.map(literalAtIndex));
  }
}
