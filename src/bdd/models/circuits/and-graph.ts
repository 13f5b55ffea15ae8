/** A circuit without latches as and gates of two operands (an AIG), with no two gates alike. */
import {
  type Circuit,
  FALSE_LITERAL,
  FIRST_INPUT,
  foldTable,
  type Gate,
  type Literal,
  literalOf,
  negate,
  substitute,
  TRUE_LITERAL,
} from "./circuit.js";

export class AndGraph {
  /** Each signal's operands. Those of the constant and the inputs are never read. */
  readonly lefts: Literal[];
  readonly rights: Literal[];
  readonly firstGate: number;
  outputs: Literal[] = [];
  /** For each signal, the gates whose later operand it is, by their operands. */
  readonly #gatesAbove: (Map<number, Literal> | undefined)[] = [];

  constructor(readonly inputs: string[]) {
    this.firstGate = FIRST_INPUT + inputs.length;
    this.lefts = Array<Literal>(this.firstGate).fill(FALSE_LITERAL);
    this.rights = [...this.lefts];
  }

  static of(circuit: Circuit): AndGraph {
    const graph = new AndGraph(circuit.inputs);
    const literals = graph.lefts.map((_, signal) => literalOf(signal));
    for (const gate of circuit.gates) {
      literals.push(graph.#add({ ...gate, operands: gate.operands.map((operand) => substitute(operand, literals)) }));
    }
    graph.outputs = circuit.outputs.map(({ literal }) => substitute(literal, literals));
    return graph;
  }

  get signalCount(): number {
    return this.lefts.length;
  }

  and(a: Literal, b: Literal): Literal {
    const left = Math.min(a, b);
    const right = Math.max(a, b);
    if (left === FALSE_LITERAL || left === negate(right)) return FALSE_LITERAL;
    if (left === TRUE_LITERAL || left === right) return right;
    const gates = (this.#gatesAbove[right >> 1] ??= new Map());
    const key = 2 * left + (right & 1);
    if (!gates.has(key)) {
      gates.set(key, literalOf(this.signalCount));
      this.lefts.push(left);
      this.rights.push(right);
    }
    return gates.get(key) as Literal;
  }

  /** Given a word for each input, fills in those of the gates: 32 assignments at once, one in each bit. */
  simulate(words: Int32Array): void {
    const { lefts, rights } = this;
    for (let signal = this.firstGate; signal < lefts.length; signal++) {
      words[signal] = wordOf(lefts[signal], words) & wordOf(rights[signal], words);
    }
  }

  toCircuit(): Circuit {
    const gates = this.lefts.slice(this.firstGate).map((left, i): Gate => ({
      operation: "and",
      operands: [left, this.rights[this.firstGate + i]],
      negated: false,
    }));
    const outputs = this.outputs.map((literal) => ({ name: "", literal }));
    return { inputs: this.inputs, latches: [], gates, outputs, badStates: [], constraints: [] };
  }

  #add(gate: Gate): Literal {
    const or = (a: Literal, b: Literal): Literal => negate(this.and(negate(a), negate(b)));
    const ifThenElse = (condition: Literal, whenTrue: Literal, whenFalse: Literal): Literal =>
      whenTrue === whenFalse ? whenTrue : or(this.and(condition, whenTrue), this.and(negate(condition), whenFalse));
    if (gate.operation === "table") {
      const rows = gate.table.map((value) => (value ? TRUE_LITERAL : FALSE_LITERAL));
      return foldTable(rows, gate.operands, ifThenElse);
    }
    const { operation, operands, negated } = gate;
    const result =
      operation === "and"
        ? operands.reduce((a, b) => this.and(a, b), TRUE_LITERAL)
        : operands.reduce((a, b) => (operation === "or" ? or(a, b) : ifThenElse(a, negate(b), b)), FALSE_LITERAL);
    return negated ? negate(result) : result;
  }
}

export function wordOf(literal: Literal, words: Int32Array): number {
  return words[literal >> 1] ^ -(literal & 1);
}
