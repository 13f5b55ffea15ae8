import { KeyedHeap } from "../../../binary-heap.js";
import type { Hypergraph } from "./hypergraph.js";

/** Each side keeps at least this share of the weight. */
const MIN_SHARE = 0.3;
const MAX_PASSES = 8;
const MAX_MOVES_WITHOUT_GAIN = 100;

/** A cut of a hypergraph in two, which improves by the method of Fiduccia and Mattheyses (1982). */
export class Bisection {
  /** The number of nets that have vertices on both sides. */
  cut = 0;
  readonly #weights = [0, 0];
  /** For each side, how many vertices each net has there. */
  readonly #pins: Int32Array[];
  /** For each side, the vertices that may still move, by how much the move would add to the cut. */
  #movable: KeyedHeap[] = [];

  /** `sides` has 0 or 1 for each vertex. */
  constructor(
    private readonly graph: Hypergraph,
    readonly sides: number[],
  ) {
    sides.forEach((side, vertex) => (this.#weights[side] += graph.weights[vertex]));
    this.#pins = [0, 1].map(() => new Int32Array(graph.nets.length));
    graph.nets.forEach(({ vertices, outside }, net) => {
      outside.forEach((count, side) => (this.#pins[side][net] = count));
      for (const vertex of vertices) this.#pins[sides[vertex]][net]++;
      if (this.#pins[0][net] > 0 && this.#pins[1][net] > 0) this.cut++;
    });
  }

  /** Moves the cheapest vertices to this side, until it has about half of the weight. */
  grow(side: number): this {
    this.#unlockAll();
    const other = 1 - side;
    while (this.#weights[side] + 1 < this.#weights[other]) this.#move(this.#movable[other].pop() as number);
    return this;
  }

  refine(poll: () => void): this {
    for (let pass = 0; pass < MAX_PASSES && this.#improve(); pass++) poll();
    return this;
  }

  /** One pass: moves each vertex at most once, cheapest first, and keeps the moves up to the smallest cut. */
  #improve(): boolean {
    this.#unlockAll();
    const moves: number[] = [];
    let best = { cut: this.cut, moves: 0 };
    while (moves.length - best.moves < MAX_MOVES_WITHOUT_GAIN) {
      const vertex = this.#takeCheapest();
      if (vertex === undefined) break;
      this.#move(vertex);
      moves.push(vertex);
      if (this.cut < best.cut) best = { cut: this.cut, moves: moves.length };
    }
    for (const vertex of moves.slice(best.moves)) this.#move(vertex);
    return best.moves > 0;
  }

  #unlockAll(): void {
    this.#movable = [0, 1].map(() => new KeyedHeap(this.sides.length));
    this.sides.forEach((side, vertex) => {
      let cost = 0;
      for (const net of this.graph.netsOf[vertex])
        cost += costOfLeaving(this.#pins[side][net], this.#pins[1 - side][net]);
      this.#movable[side].set(vertex, cost);
    });
  }

  #takeCheapest(): number | undefined {
    const minWeight = MIN_SHARE * (this.#weights[0] + this.#weights[1]);
    const [first, second] = this.#movable.map((heap, side) =>
      heap.first !== undefined && this.#weights[side] - this.graph.weights[heap.first] >= minWeight
        ? heap.keyOf(heap.first)
        : Infinity,
    );
    if (Math.min(first, second) === Infinity) return undefined;
    return this.#movable[first <= second ? 0 : 1].pop();
  }

  #move(vertex: number): void {
    const from = this.sides[vertex];
    const to = 1 - from;
    this.sides[vertex] = to;
    this.#weights[from] -= this.graph.weights[vertex];
    this.#weights[to] += this.graph.weights[vertex];
    for (const net of this.graph.netsOf[vertex]) {
      const here = this.#pins[from][net]--;
      const there = this.#pins[to][net]++;
      this.cut += costOfLeaving(here, there);
      const changeHere = costOfLeaving(here - 1, there + 1) - costOfLeaving(here, there);
      const changeThere = costOfLeaving(there + 1, here - 1) - costOfLeaving(there, here);
      if (changeHere === 0 && changeThere === 0) continue;
      for (const other of this.graph.nets[net].vertices) {
        const heap = this.#movable[this.sides[other]];
        if (heap.has(other))
          heap.set(other, heap.keyOf(other) + (this.sides[other] === from ? changeHere : changeThere));
      }
    }
  }
}

/** What a net adds to the cut when one of its vertices changes side, given how many it has on that side and the other. */
function costOfLeaving(here: number, there: number): number {
  return Number(there === 0) - Number(here === 1);
}
