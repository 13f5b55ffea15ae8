/**
 * A copy of the live nodes in which neighbouring levels can be swapped in place (Rudell, 1993). A swap makes nodes
 * of the upper variable only, so it hashes just that variable's nodes, afresh, and no unique table is kept.
 * A variable is named here by the level that it had in the snapshot.
 */
import type { Snapshot } from "./snapshot.js";
import type { Edge } from "../runtime/edge.js";

/** A node's fields. NEXT links the nodes of one variable, or the free ones. */
const VARIABLE = 0;
const LOW = 1;
const HIGH = 2;
const REFERENCES = 3;
const NEXT = 4;
const FIELDS = 5;

export class SwapTable {
  /** Each variable's number of nodes. */
  readonly widths: Int32Array;
  size: number;
  readonly #first: Int32Array;
  #nodes: Int32Array;
  #end: number;
  #free = 0;
  #slots = new Int32Array(0);
  #slotMask = 0;

  constructor({ roots, levels, lows, highs }: Snapshot, variableCount: number) {
    this.widths = new Int32Array(variableCount);
    this.#first = new Int32Array(variableCount);
    this.#nodes = new Int32Array(2 * FIELDS * levels.length);
    this.#nodes[VARIABLE] = -1;
    this.#end = levels.length;
    this.size = levels.length - 1;
    for (let node = 1; node < levels.length; node++) this.#write(node, levels[node], lows[node], highs[node]);
    for (const root of roots) this.#nodes[(root >> 1) * FIELDS + REFERENCES]++;
  }

  /** Puts `upper` under `lower`, which must be the next variable that it may depend on. Every node keeps its function. */
  swap(upper: number, lower: number): void {
    this.#reserve(2 * this.widths[upper]);
    const nodes = this.#nodes;
    // The list of upper nodes that have a child of the lower variable. Only they must be rewritten.
    let dependent = 0;
    for (let node = this.#takeAll(upper), next; node !== 0; node = next) {
      const at = node * FIELDS;
      next = nodes[at + NEXT];
      if (this.#variableOf(nodes[at + LOW]) === lower || this.#variableOf(nodes[at + HIGH]) === lower) {
        nodes[at + NEXT] = dependent;
        dependent = node;
      } else this.#link(node, upper);
    }
    if (dependent === 0) return;

    this.#hashAll(upper);
    const oldLower = this.#takeAll(lower);
    for (let node = dependent, next; node !== 0; node = next) {
      const low = nodes[node * FIELDS + LOW];
      const high = nodes[node * FIELDS + HIGH];
      next = nodes[node * FIELDS + NEXT];
      const newLow = this.#findOrAdd(upper, this.#cofactor(low, lower, LOW), this.#cofactor(high, lower, LOW));
      const newHigh = this.#findOrAdd(upper, this.#cofactor(low, lower, HIGH), this.#cofactor(high, lower, HIGH));
      this.#countReferences(node, -1);
      this.#write(node, lower, newLow, newHigh);
    }
    // Only nodes of the lower variable can have died: the new nodes have taken over their children.
    for (let node = oldLower, next; node !== 0; node = next) {
      next = nodes[node * FIELDS + NEXT];
      if (nodes[node * FIELDS + REFERENCES] > 0) this.#link(node, lower);
      else this.#release(node);
    }
  }

  /** `order` lists all the variables as they now stand, top first. */
  toSnapshot(roots: readonly Edge[], order: readonly number[]): Snapshot {
    const [levels, lows, highs] = [0, 1, 2].map(() => new Uint32Array(this.size + 1));
    const copyOf = new Uint32Array(this.#end);
    const copy = (edge: Edge): Edge => (copyOf[edge >> 1] << 1) | (edge & 1);
    let count = 1;
    for (let level = order.length - 1; level >= 0; level--) {
      for (let node = this.#first[order[level]]; node !== 0; node = this.#nodes[node * FIELDS + NEXT]) {
        levels[count] = level;
        lows[count] = copy(this.#nodes[node * FIELDS + LOW]);
        highs[count] = copy(this.#nodes[node * FIELDS + HIGH]);
        copyOf[node] = count++;
      }
    }
    return { roots: roots.map(copy), levels, lows, highs };
  }

  #variableOf(edge: Edge): number {
    return this.#nodes[(edge >> 1) * FIELDS + VARIABLE];
  }

  #cofactor(edge: Edge, variable: number, side: number): Edge {
    return this.#variableOf(edge) === variable ? this.#nodes[(edge >> 1) * FIELDS + side] ^ (edge & 1) : edge;
  }

  #findOrAdd(variable: number, low: Edge, high: Edge): Edge {
    if (low === high) return low;
    const complement = low & 1;
    const slot = this.#slotOf(low ^ complement, high ^ complement);
    if (this.#slots[slot] === 0) {
      const node = this.#free === 0 ? this.#end++ : this.#free;
      this.#free = this.#nodes[node * FIELDS + NEXT];
      this.#write(node, variable, low ^ complement, high ^ complement);
      this.#slots[slot] = node;
      this.size++;
    }
    return (this.#slots[slot] << 1) | complement;
  }

  /** The slot that holds the node with these children, or the empty one where it belongs. */
  #slotOf(low: Edge, high: Edge): number {
    const hash = Math.imul(Math.imul(low, 0x9e3779b1) + high, 0x85ebca6b);
    for (let slot = hash ^ (hash >>> 15); ; slot++) {
      const at = this.#slots[slot & this.#slotMask] * FIELDS;
      if (at === 0 || (this.#nodes[at + LOW] === low && this.#nodes[at + HIGH] === high)) return slot & this.#slotMask;
    }
  }

  #hashAll(variable: number): void {
    const nodes = this.#nodes;
    this.#slots.fill(0, 0, this.#slotMask + 1);
    for (let node = this.#first[variable]; node !== 0; node = nodes[node * FIELDS + NEXT]) {
      this.#slots[this.#slotOf(nodes[node * FIELDS + LOW], nodes[node * FIELDS + HIGH])] = node;
    }
  }

  /** Makes room for this many more nodes, and in the hash table for this many in all. */
  #reserve(count: number): void {
    this.#slotMask = -1 >>> Math.clz32(count + (count >> 1) + 1);
    if (this.#slots.length <= this.#slotMask) this.#slots = new Int32Array(this.#slotMask + 1);
    if ((this.size + 1 + count) * FIELDS <= this.#nodes.length) return;
    const larger = new Int32Array(Math.ceil(1.5 * (this.size + 1 + count)) * FIELDS);
    larger.set(this.#nodes);
    this.#nodes = larger;
  }

  #write(node: number, variable: number, low: Edge, high: Edge): void {
    this.#nodes[node * FIELDS + VARIABLE] = variable;
    this.#nodes[node * FIELDS + LOW] = low;
    this.#nodes[node * FIELDS + HIGH] = high;
    this.#countReferences(node, 1);
    this.#link(node, variable);
  }

  #release(node: number): void {
    this.#countReferences(node, -1);
    this.#nodes[node * FIELDS + NEXT] = this.#free;
    this.#free = node;
    this.size--;
  }

  #countReferences(parent: number, change: number): void {
    const nodes = this.#nodes;
    nodes[(nodes[parent * FIELDS + LOW] >> 1) * FIELDS + REFERENCES] += change;
    nodes[(nodes[parent * FIELDS + HIGH] >> 1) * FIELDS + REFERENCES] += change;
  }

  #link(node: number, variable: number): void {
    this.#nodes[node * FIELDS + NEXT] = this.#first[variable];
    this.#first[variable] = node;
    this.widths[variable]++;
  }

  /** Empties a variable's list, and returns its first node. */
  #takeAll(variable: number): number {
    const first = this.#first[variable];
    this.#first[variable] = this.widths[variable] = 0;
    return first;
  }
}
