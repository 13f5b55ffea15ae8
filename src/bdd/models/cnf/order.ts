/** Variable orders that keep each clause's variables close together. An edge is the variables of one clause. */
type Edges = readonly (readonly number[])[];

/** FORCE gets this many visits to a literal, so that a huge formula gets fewer rounds. */
const FORCE_WORK = 20_000_000;
const MAX_ROUNDS = 200;
const PATIENCE = 10;

/** Orders worth trying, each with the top variable first. Which is best shows only in building. */
export function* candidateOrders(edges: Edges, count: number): Generator<number[]> {
  const edgesAt = Array.from({ length: count }, (): number[] => []);
  edges.forEach((edge, index) => edge.forEach((variable) => edgesAt[variable].push(index)));
  const asGiven = [...edgesAt.keys()];
  const busiestFirst = [...asGiven].sort((a, b) => edgesAt[b].length - edgesAt[a].length);
  const walk = (starts: number[]): number[][] => depthFirst(edges, edgesAt, starts);
  const partOf = new Uint32Array(count);
  walk(asGiven).forEach((part, index) => part.forEach((variable) => (partOf[variable] = index)));
  const byPart = [...asGiven].sort((a, b) => partOf[a] - partOf[b]);
  const walked = walk(busiestFirst).flat();
  for (const start of [walked, byPart]) {
    yield* bothWays(start);
    yield* bothWays(force(edges, edgesAt, start));
  }
}

function bothWays(order: number[]): number[][] {
  return [order, [...order].reverse()];
}

/** The connected parts, each in the order that a depth-first walk meets its variables. */
function depthFirst(edges: Edges, edgesAt: Edges, starts: number[]): number[][] {
  const met = new Uint8Array(edgesAt.length);
  const crossed = new Uint8Array(edges.length);
  const parts: number[][] = [];
  for (const start of starts) {
    if (met[start]) continue;
    const part: number[] = [];
    const waiting = [start];
    for (let variable = waiting.pop(); variable !== undefined; variable = waiting.pop()) {
      if (met[variable]) continue;
      met[variable] = 1;
      part.push(variable);
      const fresh = edgesAt[variable].filter((index) => !crossed[index]);
      for (const index of fresh) crossed[index] = 1;
      const neighbours = fresh.flatMap((index) => edges[index]);
      for (const next of neighbours.sort((a, b) => edgesAt[b].length - edgesAt[a].length)) waiting.push(next);
    }
    parts.push(part);
  }
  return parts;
}

/**
 * FORCE (Aloul, Markov and Sakallah, 2003): each variable moves to the mean of its edges' centres, round after
 * round. Returns the order in which the edges spanned least. Parts that start apart stay apart.
 */
function force(edges: Edges, edgesAt: Edges, start: number[]): number[] {
  const work = edges.reduce((sum, edge) => sum + edge.length, start.length);
  const rounds = Math.min(MAX_ROUNDS, FORCE_WORK / work);
  const order = [...start];
  const place = new Float64Array(order.length);
  const centres = new Float64Array(edges.length);
  let best = { order: start, span: Infinity, round: 0 };
  for (let round = 0; round <= rounds && round - best.round <= PATIENCE; round++) {
    order.forEach((variable, level) => (place[variable] = level));
    let span = 0;
    edges.forEach((edge, index) => {
      centres[index] = mean(edge, place);
      span += spread(edge, place);
    });
    if (span < best.span) best = { order: [...order], span, round };
    for (const variable of order) if (edgesAt[variable].length > 0) place[variable] = mean(edgesAt[variable], centres);
    order.sort((a, b) => place[a] - place[b]);
  }
  return best.order;
}

function mean(indices: readonly number[], values: Float64Array): number {
  return indices.reduce((sum, index) => sum + values[index], 0) / indices.length;
}

function spread(indices: readonly number[], values: Float64Array): number {
  let [least, most] = [Infinity, -Infinity];
  for (const index of indices) {
    least = Math.min(least, values[index]);
    most = Math.max(most, values[index]);
  }
  return most - least;
}
