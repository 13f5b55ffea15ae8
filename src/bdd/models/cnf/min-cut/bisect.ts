/** Multilevel bisection, as in hMETIS (Karypis and others, 1997): merge neighbours, cut the small result, and refine. */
import type { Random } from "../../../../common/random.js";
import { Bisection } from "./bisection.js";
import type { Hypergraph } from "./hypergraph.js";

/** Merging stops at this many vertices, or when a step leaves more than this share of them. */
const SMALL_SIZE = 30;
const MAX_SHARE_LEFT = 0.9;
const MAX_CLUSTER_SHARE = 0.1;
/** A larger net says little about which two vertices belong together, and would take quadratic time. */
const MAX_RATED_NET = 50;
const TRIES = 4;

/** Two sides with few nets between them. There must be two vertices or more. */
export function bisect(graph: Hypergraph, random: Random, poll: () => void): Bisection {
  poll();
  if (graph.size > SMALL_SIZE) {
    const clusterOf = cluster(graph, random);
    const coarse = graph.merge(clusterOf);
    if (coarse.size <= MAX_SHARE_LEFT * graph.size) {
      const { sides } = bisect(coarse, random, poll);
      return new Bisection(
        graph,
        clusterOf.map((cluster) => sides[cluster]),
      ).refine(poll);
    }
  }
  const results = Array.from({ length: Math.min(TRIES, graph.size) }, () => {
    const start = random.below(graph.size);
    const side = random.below(2);
    const sides = graph.weights.map((_, vertex) => (vertex === start ? side : 1 - side));
    return new Bisection(graph, sides).grow(side).refine(poll);
  });
  return results.reduce((best, other) => (other.cut < best.cut ? other : best));
}

/** Each vertex that is still alone joins the neighbour's cluster with which it shares most, by weight. */
function cluster({ weights, nets, netsOf }: Hypergraph, random: Random): number[] {
  const maxWeight = MAX_CLUSTER_SHARE * weights.reduce((sum, weight) => sum + weight);
  const clusterOf = weights.map(() => -1);
  const clusterWeights: number[] = [];
  const weightAround = (vertex: number): number => clusterWeights[clusterOf[vertex]] ?? weights[vertex];
  for (const vertex of random.shuffled([...weights.keys()])) {
    if (clusterOf[vertex] >= 0) continue;
    const ratings = new Map<number, number>();
    let best = { partner: vertex, rating: 0 };
    for (const { vertices } of netsOf[vertex].map((net) => nets[net])) {
      for (const other of vertices.length <= MAX_RATED_NET ? vertices : []) {
        if (other === vertex || weights[vertex] + weightAround(other) > maxWeight) continue;
        const rating = (ratings.get(other) ?? 0) + 1 / (vertices.length - 1) / weightAround(other);
        ratings.set(other, rating);
        if (rating > best.rating) best = { partner: other, rating };
      }
    }
    const { partner } = best;
    if (clusterOf[partner] < 0) clusterOf[partner] = clusterWeights.push(weights[partner]) - 1;
    if (partner !== vertex) clusterWeights[clusterOf[partner]] += weights[vertex];
    clusterOf[vertex] = clusterOf[partner];
  }
  return clusterOf;
}
