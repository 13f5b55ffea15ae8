/**
 * Counts the paths between opposite corners of a square grid that visit no point twice: `node grid-paths.mjs 10`.
 *
 * A path is a set of edges, so all the paths are a family of sets. We decide on the edges one by one, row by row.
 * What may still be chosen depends only on the frontier: the points between the decided edges and the others.
 * Choices that leave the same frontier share one node, so the diagram stays small. This is the frontier method.
 */
import { Manager } from "abax/bdd";

const size = Number(process.argv[2] ?? 10);
if (!Number.isInteger(size) || size < 2 || size > 11) throw new Error("give the points on a side, from 2 to 11");

// Points are numbered row by row. Each has an edge to the right and an edge down, unless it is on the border.
const points = Array.from({ length: size * size }, (_, point) => point);
const edges = [];
for (const point of points) {
  if (point % size < size - 1) edges.push([point, point + 1]);
  if (point + size < points.length) edges.push([point, point + size]);
}

// The chosen edges form pieces of path. The "mate" of a piece's end is its other end.
// A point with no edge is its own mate, and a point with two edges is FULL.
const FULL = points.length;
const isLooseEnd = (mates, point) => mates[point] !== point && mates[point] !== FULL;

const manager = new Manager({ variables: edges.length });
const noWay = manager.family([]);
const finished = manager.family([[]]);
const known = edges.map(() => new Map());

/** All the ways to finish the path with this edge and the later ones. */
function waysFrom(edge, mates) {
  const [from] = edges[edge];
  const frontier = String.fromCharCode(...mates.slice(from, from + size + 1));
  let ways = known[edge].get(frontier);
  if (!ways) {
    ways = manager.node(edge, waysAfter(edge, mates), waysWith(edge, mates));
    known[edge].set(frontier, ways);
  }
  return ways;
}

/** The ways to finish once this edge is decided. A point whose last edge it was must not be left as a loose end. */
function waysAfter(edge, mates) {
  if (edge === edges.length - 1) return noWay;
  const [from] = edges[edge];
  const [nextFrom] = edges[edge + 1];
  return nextFrom !== from && isLooseEnd(mates, from) ? noWay : waysFrom(edge + 1, mates);
}

/** The ways to finish if this edge is chosen. */
function waysWith(edge, mates) {
  const [from, to] = edges[edge];
  if (mates[from] === FULL || mates[to] === FULL) return noWay;
  const next = mates.slice();
  next[from] = next[to] = FULL;
  // The edge closes a loop, which is right only if no other piece is left.
  if (mates[from] === to) return points.some((point) => isLooseEnd(next, point)) ? noWay : finished;
  next[mates[from]] = mates[to];
  next[mates[to]] = mates[from];
  return waysAfter(edge, next);
}

// We pretend that a piece already joins the two corners. A path between them is then whatever closes it into a loop.
const corner = points.length - 1;
const paths = manager.scope(() => waysFrom(0, points.with(0, corner).with(corner, 0)));

console.log(`${paths.count()} paths, in ${paths.nodeCount()} nodes`);
console.log(`${paths.atMost(2 * (size - 1)).count()} of them are shortest`);
