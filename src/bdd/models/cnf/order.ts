/** Variable orders that keep each clause's variables close together. */

/** For each clause its variables, or for each variable its clauses. */
type IndexLists = readonly (readonly number[])[];

/** FORCE may visit this many literals in all, so that a huge formula gets fewer rounds. */
const FORCE_WORK = 5_000_000;
const MAX_ROUNDS = 200;
const MAX_ROUNDS_WITHOUT_GAIN = 10;

/** Orders worth trying, each with the top variable first. Only building the diagram shows which is best. */
export function* candidateOrders(clauses: IndexLists, count: number): Generator<number[]> {
  const clausesWith = Array.from({ length: count }, (): number[] => []);
  clauses.forEach((clause, index) => clause.forEach((variable) => clausesWith[variable].push(index)));
  const asGiven = [...clausesWith.keys()];
  const busiestFirst = [...asGiven].sort((a, b) => clausesWith[b].length - clausesWith[a].length);
  const walked = depthFirst(clauses, clausesWith, busiestFirst);
  yield walked;
  const forced = force(clauses, clausesWith, walked);
  yield* [forced, forced.toReversed(), asGiven];
}

/** The variables as a depth-first walk meets them, which keeps each connected component together. */
function depthFirst(clauses: IndexLists, clausesWith: IndexLists, starts: number[]): number[] {
  const visited = new Uint8Array(clausesWith.length);
  const clauseVisited = new Uint8Array(clauses.length);
  const order: number[] = [];
  for (const start of starts) {
    if (visited[start]) continue;
    const stack = [start];
    for (let variable = stack.pop(); variable !== undefined; variable = stack.pop()) {
      if (visited[variable]) continue;
      visited[variable] = 1;
      order.push(variable);
      const fresh = clausesWith[variable].filter((index) => !clauseVisited[index]);
      for (const index of fresh) clauseVisited[index] = 1;
      const neighbours = fresh.flatMap((index) => clauses[index]);
      for (const next of neighbours.sort((a, b) => clausesWith[b].length - clausesWith[a].length)) stack.push(next);
    }
  }
  return order;
}

/**
 * FORCE (Aloul, Markov and Sakallah, 2003): each variable moves to the mean of its clauses' centres, round after
 * round. Returns the order in which the clauses spanned least. Components that start apart stay apart.
 */
function force(clauses: IndexLists, clausesWith: IndexLists, start: number[]): number[] {
  const work = clauses.reduce((sum, clause) => sum + clause.length, start.length);
  const rounds = Math.min(MAX_ROUNDS, FORCE_WORK / work);
  const order = [...start];
  const place = new Float64Array(order.length);
  const centres = new Float64Array(clauses.length);
  let best = { order: start, span: Infinity, round: 0 };
  for (let round = 0; round <= rounds && round - best.round <= MAX_ROUNDS_WITHOUT_GAIN; round++) {
    order.forEach((variable, level) => (place[variable] = level));
    let span = 0;
    clauses.forEach((clause, index) => {
      centres[index] = mean(clause, place);
      span += spread(clause, place);
    });
    if (span < best.span) best = { order: [...order], span, round };
    for (const variable of order)
      if (clausesWith[variable].length > 0) place[variable] = mean(clausesWith[variable], centres);
    order.sort((a, b) => place[a] - place[b]);
  }
  return best.order;
}

function mean(indices: readonly number[], values: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < indices.length; i++) sum += values[indices[i]];
  return sum / indices.length;
}

function spread(indices: readonly number[], values: Float64Array): number {
  let least = Infinity;
  let most = -Infinity;
  for (const index of indices) {
    least = Math.min(least, values[index]);
    most = Math.max(most, values[index]);
  }
  return most - least;
}
