/** Collects a file's definitions in any order, then checks them and numbers the signals. */
import { quote } from "../../../common/errors.js";
import { formatCount } from "../../../common/format.js";
import { type Line, lineError } from "../../formats/lines.js";
import { DepthFirstWalk } from "../depth-first.js";
import {
  type Circuit,
  FIRST_INPUT,
  type Gate,
  type Literal,
  literalOf,
  type Port,
  signalOf,
  substitute,
} from "./circuit.js";

export const MAX_SIGNALS = 2_000_000;
export const MAX_PORTS = 100_000;
const MAX_OPERANDS = 10_000_000;
const MAX_NAMES_IN_MESSAGE = 10;

export type Place = Pick<Line, "number">;

interface Signal {
  /** A name, or an AIGER literal. */
  key: string | number;
  firstUse: Place;
  definition?: Place;
  gate?: Gate;
}

/** Signal 0, which no line defines. */
const CONSTANT: Signal = { key: 0, firstUse: { number: 0 }, definition: { number: 0 } };

/** The parts of a circuit other than its gates, with the literals that a netlist gave out. */
export type CircuitParts = Omit<Circuit, "gates">;

export class Netlist {
  readonly #signals: Signal[] = [CONSTANT];
  readonly #numbers = new Map<string | number, number>();
  readonly #inputs: number[] = [];
  readonly #latches: number[] = [];
  #operands = 0;

  /** A literal for the signal, which may be defined later. */
  use(key: string | number, place: Place): Literal {
    let number = this.#numbers.get(key);
    if (number === undefined) {
      checkLimit(place, this.#numbers.size + 1, MAX_SIGNALS, "signals");
      number = this.#signals.length;
      this.#numbers.set(key, number);
      this.#signals.push({ key, firstUse: { number: place.number } });
    }
    return literalOf(number);
  }

  isUndefined(key: string): boolean {
    const number = this.#numbers.get(key);
    return number !== undefined && !this.#signals[number].definition;
  }

  addInput(key: string | number, place: Place): void {
    this.#inputs.push(this.#define(key, place));
    checkLimit(place, this.#inputs.length, MAX_PORTS, "inputs");
  }

  addLatch(key: string | number, place: Place): void {
    this.#latches.push(this.#define(key, place));
    checkLimit(place, this.#latches.length, MAX_PORTS, "latches");
  }

  addGate(key: string | number, place: Place, gate: Gate): void {
    this.#signals[this.#define(key, place)].gate = gate;
    this.#operands += gate.operation === "table" ? gate.table.length : gate.operands.length;
    checkLimit(place, this.#operands, MAX_OPERANDS, "operands and table rows");
  }

  /** Gates that nothing depends on are dropped. They may use undefined signals, as some published circuits do. */
  toCircuit(parts: CircuitParts, warn: (message: string) => void): Circuit {
    const { inputs, latches, outputs, badStates, constraints } = parts;
    const ports = [...outputs, ...badStates, ...constraints];
    const roots = [...ports.map(({ literal }) => literal), ...latches.map(({ next }) => next)];
    const walk = new DepthFirstWalk(
      (number: number) => this.#signals[number].gate?.operands.map(signalOf) ?? [],
      (cycle) => cycleError(cycle.map((number) => this.#signals[number])),
    );
    const used = walk.childrenFirst(roots.map(signalOf));
    const unused = walk.childrenFirst(this.#signals.keys());
    const missing = this.#findUndefined(used);
    if (missing) throw lineError(missing.firstUse, `${describe(missing)} is used but never defined`);
    const unneeded = this.#findUndefined(unused);
    if (unneeded) {
      warn(`line ${unneeded.firstUse.number}: ${describe(unneeded)} is never defined, but only unused gates read it`);
    }

    const gates = used.filter((number) => this.#signals[number].gate);
    const renumbered = new Int32Array(this.#signals.length);
    [...this.#inputs, ...this.#latches, ...gates].forEach((number, i) => {
      renumbered[number] = literalOf(FIRST_INPUT + i);
    });
    const renumber = (literal: Literal): Literal => substitute(literal, renumbered);
    const renumberPorts = (list: Port[]): Port[] =>
      list.map(({ name, literal }) => ({ name, literal: renumber(literal) }));
    return {
      inputs,
      latches: latches.map((latch) => ({ ...latch, next: renumber(latch.next) })),
      gates: gates.map((number) => {
        const gate = this.#signals[number].gate as Gate;
        return { ...gate, operands: gate.operands.map(renumber) };
      }),
      outputs: renumberPorts(outputs),
      badStates: renumberPorts(badStates),
      constraints: renumberPorts(constraints),
    };
  }

  #define(key: string | number, place: Place): number {
    const number = signalOf(this.use(key, place));
    const signal = this.#signals[number];
    if (signal.definition) {
      throw lineError(place, `${describe(signal)} is already defined on line ${signal.definition.number}`);
    }
    signal.definition = { number: place.number };
    return number;
  }

  #findUndefined(numbers: number[]): Signal | undefined {
    return numbers.map((number) => this.#signals[number]).find(({ definition }) => !definition);
  }
}

export function checkLimit(place: Place, count: number, limit: number, what: string): void {
  if (count > limit) throw lineError(place, `the circuit is over the limit of ${formatCount(limit)} ${what}`);
}

function describe({ key }: Signal): string {
  return typeof key === "string" ? quote(key) : `literal ${key}`;
}

function cycleError(cycle: Signal[]): Error {
  const names = cycle.slice(0, MAX_NAMES_IN_MESSAGE).map(describe);
  if (cycle.length > names.length) names.push(`${formatCount(cycle.length - names.length)} more`);
  const chain = [...names.slice(1), names[0]].join(", which reads ");
  return lineError(cycle[0].definition as Place, `the gates form a cycle with no latch: ${names[0]} reads ${chain}`);
}
