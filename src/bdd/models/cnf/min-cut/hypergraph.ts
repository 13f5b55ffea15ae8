export interface Net {
  vertices: number[];
  /** How many vertices outside this hypergraph the net has on each side. They never move. */
  outside: [before: number, after: number];
}

export class Hypergraph {
  /** For each vertex, the indices of its nets. */
  readonly netsOf: number[][];

  /** A vertex's weight is the number of vertices that were merged into it. */
  constructor(
    readonly weights: readonly number[],
    readonly nets: readonly Net[],
  ) {
    this.netsOf = weights.map((): number[] => []);
    nets.forEach(({ vertices }, net) => vertices.forEach((vertex) => this.netsOf[vertex].push(net)));
  }

  get size(): number {
    return this.weights.length;
  }

  /** The connected components, each as its vertices. */
  components(): number[][] {
    const isVisited = new Uint8Array(this.size);
    const isNetVisited = new Uint8Array(this.nets.length);
    const components: number[][] = [];
    for (let start = 0; start < this.size; start++) {
      if (isVisited[start]) continue;
      // Iterating over a Set also visits the vertices that are added meanwhile.
      const component = new Set([start]);
      for (const vertex of component) {
        isVisited[vertex] = 1;
        for (const net of this.netsOf[vertex]) {
          if (!isNetVisited[net]) for (const other of this.nets[net].vertices) component.add(other);
          isNetVisited[net] = 1;
        }
      }
      components.push([...component]);
    }
    return components;
  }

  /** A hypergraph for each of these groups of vertices, which lie in this order. */
  divide(groups: readonly number[][]): Hypergraph[] {
    const groupOf = new Int32Array(this.size);
    const renumbered = new Int32Array(this.size);
    groups.forEach((group, index) =>
      group.forEach((vertex, place) => {
        groupOf[vertex] = index;
        renumbered[vertex] = place;
      }),
    );
    return groups.map((group, index) => {
      const nets = [...new Set(group.flatMap((vertex) => this.netsOf[vertex]))].map((old) => {
        const net: Net = { vertices: [], outside: [...this.nets[old].outside] };
        for (const vertex of this.nets[old].vertices) {
          if (groupOf[vertex] === index) net.vertices.push(renumbered[vertex]);
          else net.outside[groupOf[vertex] < index ? 0 : 1]++;
        }
        return net;
      });
      return new Hypergraph(
        group.map((vertex) => this.weights[vertex]),
        nets.filter(dependsOnSides),
      );
    });
  }

  /** The hypergraph in which each vertex has become its cluster. Clusters are numbered from 0, without gaps. */
  merge(clusterOf: readonly number[]): Hypergraph {
    const weights: number[] = [];
    clusterOf.forEach((cluster, vertex) => (weights[cluster] = (weights[cluster] ?? 0) + this.weights[vertex]));
    const nets = this.nets.map(({ vertices, outside }) => ({
      vertices: [...new Set(vertices.map((vertex) => clusterOf[vertex]))],
      outside,
    }));
    return new Hypergraph(weights, nets.filter(dependsOnSides));
  }
}

/** False for a net that is always cut, or never. */
function dependsOnSides({ vertices, outside: [before, after] }: Net): boolean {
  return (before === 0 || after === 0) && vertices.length + before + after > 1;
}
