/** A variable order by recursive minimum cut. */
import { Random } from "../../../../common/random.js";
import { variableOf } from "../literals.js";
import type { Simplified } from "../simplify.js";
import { bisect } from "./bisect.js";
import { Hypergraph, type Net } from "./hypergraph.js";

/**
 * Cuts the clauses in two so that the halves share few variables, and arranges each half likewise. The variables then
 * come as the clauses first use them, each followed by its equivalents. `poll` is called often, and may throw.
 */
export function minCutOrder({ clauses, equivalences }: Simplified, count: number, poll: () => void): number[] {
  const nets = Array.from({ length: count }, (): Net => ({ vertices: [], outside: [0, 0] }));
  clauses.forEach((clause, index) => clause.forEach((literal) => nets[variableOf(literal)].vertices.push(index)));
  const graph = new Hypergraph(
    clauses.map(() => 1),
    nets.filter(({ vertices }) => vertices.length > 1),
  );
  const firstUse = new Int32Array(count).fill(-1);
  const lastUse = new Int32Array(count);
  arrange(graph, new Random("min-cut"), poll).forEach((index, place) => {
    for (const variable of clauses[index].map(variableOf)) {
      if (firstUse[variable] < 0) firstUse[variable] = place;
      lastUse[variable] = place;
    }
  });
  const followers = nets.map((): number[] => []);
  for (const [replaced, kept] of equivalences) followers[variableOf(kept)].push(variableOf(replaced));
  const replaced = new Set(followers.flat());
  return [...nets.keys()]
    .filter((variable) => !replaced.has(variable))
    .sort((a, b) => firstUse[a] - firstUse[b] || lastUse[b] - lastUse[a])
    .flatMap((variable) => [variable, ...followers[variable]]);
}

/** The vertices, in an order in which few nets pass any one place. */
function arrange(graph: Hypergraph, random: Random, poll: () => void): number[] {
  if (graph.size < 2 || graph.nets.length === 0) return [...graph.weights.keys()];
  const components = graph.components();
  const groups = components.length > 1 ? byPull(graph, components) : halves(graph, random, poll);
  return graph
    .divide(groups)
    .flatMap((part, index) => arrange(part, random, poll).map((place) => groups[index][place]));
}

/** The components whose nets lead to earlier vertices come first, and those whose nets lead to later ones last. */
function byPull({ nets, netsOf }: Hypergraph, components: number[][]): number[][] {
  const pullOn = (component: number[]): number =>
    [...new Set(component.flatMap((vertex) => netsOf[vertex]))]
      .map((net) => nets[net].outside)
      .reduce((sum, [before, after]) => sum + Math.sign(after - before), 0);
  return components
    .map((component) => ({ component, pull: pullOn(component) / component.length }))
    .sort((a, b) => a.pull - b.pull)
    .map(({ component }) => component);
}

function halves(graph: Hypergraph, random: Random, poll: () => void): number[][] {
  const { sides } = bisect(graph, random, poll);
  return [0, 1].map((side) => [...sides.keys()].filter((vertex) => sides[vertex] === side));
}
