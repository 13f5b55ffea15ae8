/** A tree decomposition of a formula, which tells both what to decide first and how to order a diagram. */
import { KeyedHeap } from "../../binary-heap.js";
import { type Clauses, variableOf } from "./literals.js";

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
const MAX_STEPS = 300_000_000;
const BAGS_PER_POLL = 64;
const PRIORITY_FACTOR = 100;
const MAX_PRIORITY = 10_000_000;

/** Each bag hangs from that of its first neighbour to be removed, so children come before their parent. */
export class TreeDecomposition {
  readonly #bags: Bag[];
  /** By a bag's place. A root's parent is Infinity, and a size counts the bags of a subtree. */
  readonly #parents: number[];
  readonly #sizes: number[];

  constructor(
    clauses: Clauses,
    private readonly variableCount: number,
    poll: () => void,
  ) {
    const bags = (this.#bags = eliminate(neighboursIn(clauses, variableCount), poll));
    const placeOf = new Int32Array(bags.length);
    bags.forEach(({ vertex }, place) => (placeOf[vertex] = place));
    this.#parents = bags.map(({ around }) =>
      around.reduce((first, other) => Math.min(first, placeOf[other]), Infinity),
    );
    this.#sizes = bags.map(() => 1);
    this.#parents.forEach((parent, place) => {
      if (parent < bags.length) this.#sizes[parent] += this.#sizes[place];
    });
  }

  /**
   * A variable's priority falls with its depth. The narrower the tree, the more this weighs against the variable's
   * occurrences and conflicts (Korhonen and Järvisalo, 2021).
   */
  decisionPriorities(): Int32Array {
    const depths = this.#depthsFromTheCentre();
    const deepest = depths.reduce((a, b) => Math.max(a, b), 1);
    const size = Math.max(1, this.#bags.filter(({ around }) => around.length > 0).length);
    const width = this.#bags.reduce((widest, { around }) => Math.max(widest, around.length), 1);
    const weight = Math.min(MAX_PRIORITY, (PRIORITY_FACTOR * Math.exp(size / width)) / size);
    return depths.subarray(0, this.variableCount).map((depth) => weight * (1 - depth / deepest));
  }

  /** Each variable before those below it. The largest subtree is last, so few variables are remembered for long. */
  diagramOrder(): number[] {
    const largestFirst = [...this.#bags.keys()].sort((a, b) => this.#sizes[b] - this.#sizes[a]);
    const pending: number[] = [];
    const children = this.#bags.map((): number[] => []);
    for (const place of largestFirst) (children[this.#parents[place]] ?? pending).push(place);
    const order: number[] = [];
    for (let place = pending.pop(); place !== undefined; place = pending.pop()) {
      order.push(this.#bags[place].vertex);
      for (const child of children[place]) pending.push(child);
    }
    return order.filter((vertex) => vertex < this.variableCount);
  }

  /** The root may lie at one end of the formula, and a start at the centre makes the first parts at most half as large. */
  #depthsFromTheCentre(): Int32Array {
    const bags = this.#bags;
    const depths = new Int32Array(bags.length).fill(-1);
    const visit = ({ vertex, around }: Bag): void => {
      const depth = 1 + around.reduce((deepest, other) => Math.max(deepest, depths[other]), depths[vertex]);
      for (const member of [vertex, ...around]) if (depths[member] < 0) depths[member] = depth;
    };
    const largest = this.#sizes.reduce((a, b) => Math.max(a, b), 0);
    const centre = this.#sizes.findIndex((size) => 2 * size > largest);
    for (let place = centre; bags[place]; place = this.#parents[place]) visit(bags[place]);
    for (const bag of bags.toReversed()) visit(bag);
    return depths;
  }
}

/** Variables that share a clause are neighbours. */
function neighboursIn(clauses: Clauses, count: number): number[][] {
  const neighbours = Array.from({ length: count }, (): number[] => []);
  let pairs = 0;
  for (const clause of clauses) {
    const variables = clause.map(variableOf);
    if (variables.length > (pairs < MAX_PAIRS ? MAX_CLIQUE : 2)) {
      for (const variable of variables) neighbours[variable].push(neighbours.length);
      neighbours.push(variables);
    } else {
      for (const a of variables) for (const b of variables) if (a !== b) neighbours[a].push(b);
      pairs += variables.length * (variables.length - 1);
    }
  }
  return neighbours.map((others) => (others.length > 1 ? [...new Set(others)] : others));
}

/** The min-fill heuristic removes the vertex whose neighbours lack the fewest edges, and adds those edges. */
function eliminate(neighbours: number[][], poll: () => void): Bag[] {
  const size = neighbours.length;
  /** For each vertex, the number of edges between its neighbours. */
  const triangles = new Float64Array(size);
  /** Lists keep their removed vertices until they are next marked, since a search for each could take quadratic time. */
  const degrees = Int32Array.from(neighbours, ({ length }) => length);
  const isRemoved = new Uint8Array(size);
  const markedBy = new Int32Array(size).fill(-1);
  const queue = new KeyedHeap(size);
  const changed = new Set<number>();
  let steps = 0;

  const markNeighbours = (vertex: number): number[] => {
    steps += neighbours[vertex].length;
    if (neighbours[vertex].length > degrees[vertex]) {
      neighbours[vertex] = neighbours[vertex].filter((other) => !isRemoved[other]);
    }
    for (const other of neighbours[vertex]) markedBy[other] = vertex;
    return neighbours[vertex];
  };
  /** Adds the edge to the triangles of the common neighbours, and counts those. The neighbours of `a` must be marked. */
  const countCommon = (a: number, b: number): number => {
    const others = neighbours[b];
    let common = 0;
    for (let i = 0; i < others.length; i++) {
      if (markedBy[others[i]] !== a || isRemoved[others[i]]) continue;
      triangles[others[i]]++;
      common++;
    }
    steps += others.length;
    return common;
  };
  const missingEdges = (vertex: number): number => (degrees[vertex] * (degrees[vertex] - 1)) / 2 - triangles[vertex];
  // The fraction breaks ties in favour of the lower degree.
  const enqueue = (vertex: number): void => queue.set(vertex, missingEdges(vertex) + degrees[vertex] / size);
  const joinAll = (around: number[]): void => {
    const busiestFirst = around.toSorted((a, b) => degrees[b] - degrees[a]);
    busiestFirst.forEach((a, i) => {
      if (steps > MAX_STEPS || i + 1 === around.length) return;
      const before = markNeighbours(a).length;
      for (let k = i + 1; k < around.length; k++) {
        const b = busiestFirst[k];
        if (markedBy[b] === a) continue;
        const common = countCommon(a, b);
        triangles[a] += common;
        triangles[b] += common;
        degrees[a]++;
        degrees[b]++;
        neighbours[a].push(b);
        neighbours[b].push(a);
        markedBy[b] = a;
      }
      if (neighbours[a].length === before) return;
      for (const other of neighbours[a]) if (queue.keyOf(other) >= missingEdges(other) + 1) changed.add(other);
    });
  };

  for (let a = 0; a < size && steps < MAX_STEPS; a++) {
    for (const b of markNeighbours(a))
      if (degrees[b] < degrees[a] || (degrees[b] === degrees[a] && b < a)) countCommon(a, b);
  }
  for (let vertex = 0; vertex < size; vertex++) enqueue(vertex);
  const bags: Bag[] = [];
  for (let vertex = queue.pop(); vertex !== undefined; vertex = queue.pop()) {
    if (bags.length % BAGS_PER_POLL === 0) poll();
    const around = markNeighbours(vertex);
    if (missingEdges(vertex) > 0) joinAll(around);
    isRemoved[vertex] = 1;
    for (const other of around) {
      degrees[other]--;
      triangles[other] -= around.length - 1;
      changed.add(other);
    }
    for (const other of changed) if (!isRemoved[other]) enqueue(other);
    changed.clear();
    bags.push({ vertex, around });
  }
  return bags;
}
