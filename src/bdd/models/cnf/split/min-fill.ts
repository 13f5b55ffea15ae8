/** The order in which to split on variables, so that a formula soon falls into independent parts. */
import { type Clauses, variableOf } from "../literals.js";
import { KeyedHeap } from "../../../binary-heap.js";

/** A vertex, and its neighbours when it was removed. */
interface Bag {
  vertex: number;
  around: number[];
}

/** A longer clause becomes a vertex of its own, since joining all its variables would take quadratic time. */
const MAX_CLIQUE = 100;
/** So does every long clause once this many pairs of variables have been joined. */
const MAX_PAIRS = 4_000_000;
/** After this many steps, no more edges are added, which leaves a rougher order. */
const MAX_STEPS = 60_000_000;

/**
 * Each variable's rank, where the lowest is to be split on first. Variables that share a clause are neighbours. The
 * min-fill heuristic removes the vertex whose neighbours lack the fewest edges, and adds those edges. The vertices
 * that are removed last separate the others, so they rank first.
 */
export function minFillRanks(clauses: Clauses, count: number): Int32Array {
  const graph = new EliminationGraph(neighboursIn(clauses, count));
  const bags: Bag[] = [];
  for (let bag = graph.removeNext(); bag; bag = graph.removeNext()) bags.push(bag);
  const lastFirst = bags.map(({ vertex }) => vertex).reverse();
  const order = [...new Set([...fromTheCentre(bags), ...lastFirst])].filter((vertex) => vertex < count);
  const ranks = new Int32Array(count);
  order.forEach((variable, rank) => (ranks[variable] = rank));
  return ranks;
}

/**
 * The bags form a tree, whose root may lie at one end of the formula. A start at its centre makes the first parts
 * at most half as large. Returns the vertices of the bags from there to the root.
 */
function fromTheCentre(bags: readonly Bag[]): number[] {
  const placeOf = new Int32Array(bags.length);
  bags.forEach(({ vertex }, place) => (placeOf[vertex] = place));
  const parents = bags.map(({ around }) => around.reduce((first, other) => Math.min(first, placeOf[other]), Infinity));
  const sizes = bags.map(() => 1);
  parents.forEach((parent, place) => {
    if (parent < bags.length) sizes[parent] += sizes[place];
  });
  const largest = sizes.reduce((a, b) => Math.max(a, b), 0);
  const path: Bag[] = [];
  for (let place = sizes.findIndex((size) => 2 * size > largest); bags[place]; place = parents[place]) {
    path.push(bags[place]);
  }
  return path.flatMap(({ vertex, around }) => [...around.toSorted((a, b) => placeOf[b] - placeOf[a]), vertex]);
}

function neighboursIn(clauses: Clauses, count: number): Set<number>[] {
  const neighbours = Array.from({ length: count }, () => new Set<number>());
  let pairs = 0;
  for (const clause of clauses) {
    const variables = clause.map(variableOf);
    if (variables.length > (pairs < MAX_PAIRS ? MAX_CLIQUE : 2)) {
      for (const variable of variables) neighbours[variable].add(neighbours.length);
      neighbours.push(new Set(variables));
    } else {
      for (const a of variables) for (const b of variables) if (a !== b) neighbours[a].add(b);
      pairs += variables.length * (variables.length - 1);
    }
  }
  return neighbours;
}

class EliminationGraph {
  /** For each vertex, the number of edges between its neighbours. */
  readonly #triangles: Float64Array;
  readonly #queue: KeyedHeap;
  #steps = 0;

  constructor(private readonly neighbours: Set<number>[]) {
    this.#triangles = new Float64Array(neighbours.length);
    this.#queue = new KeyedHeap(neighbours.length);
    neighbours.forEach((others, a) => {
      for (const b of others) {
        if (a < b && this.#steps < MAX_STEPS) for (const c of this.#common(a, b)) this.#triangles[c]++;
      }
    });
    for (const vertex of neighbours.keys()) this.#enqueue(vertex);
  }

  removeNext(): Bag | undefined {
    const vertex = this.#queue.pop();
    if (vertex === undefined) return undefined;
    const around = [...this.neighbours[vertex]];
    const changed = new Set(around);
    for (const a of this.#missingEdges(vertex) > 0 ? around : []) {
      if (this.#steps >= MAX_STEPS) break;
      this.#steps += around.length;
      for (const b of around) if (a < b && !this.neighbours[a].has(b)) this.#addEdge(a, b, changed);
    }
    for (const other of around) {
      this.neighbours[other].delete(vertex);
      this.#triangles[other] -= around.length - 1;
    }
    changed.delete(vertex);
    for (const other of changed) this.#enqueue(other);
    return { vertex, around };
  }

  #addEdge(a: number, b: number, changed: Set<number>): void {
    const common = this.#common(a, b);
    for (const c of common) {
      this.#triangles[c]++;
      changed.add(c);
    }
    this.#triangles[a] += common.length;
    this.#triangles[b] += common.length;
    this.neighbours[a].add(b);
    this.neighbours[b].add(a);
  }

  #common(a: number, b: number): number[] {
    if (this.neighbours[a].size > this.neighbours[b].size) return this.#common(b, a);
    const common: number[] = [];
    for (const c of this.neighbours[a]) if (this.neighbours[b].has(c)) common.push(c);
    this.#steps += this.neighbours[a].size;
    return common;
  }

  #missingEdges(vertex: number): number {
    const degree = this.neighbours[vertex].size;
    return (degree * (degree - 1)) / 2 - this.#triangles[vertex];
  }

  /** The fraction breaks ties in favour of the lower degree. */
  #enqueue(vertex: number): void {
    this.#queue.set(vertex, this.#missingEdges(vertex) + this.neighbours[vertex].size / this.neighbours.length);
  }
}
