/**
 * The sets whose cost is at most, at least or exactly a bound. Many bounds select the same sets of a node, so each
 * answer is remembered for the whole interval of bounds that gives it. This is Minato's interval-memoised backtracking.
 */
import { InputError } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";
import { LimitError } from "../errors.js";
import type { Core } from "../runtime/core.js";
import { type Edge, FALSE, TRUE } from "../runtime/edge.js";
import type { Family } from "./sets.js";

export type Comparison = "atMost" | "atLeast" | "exactly";

/** Below this, a bound less any sum of costs is still exact in a double. */
export const MAX_TOTAL_COST = 1e15;
/** Answers live in JavaScript's heap, which ends the program when it is full. */
const MAX_ANSWERS = 5_000_000;
const MAX_BLOCK = 128;
const FIELDS = 3;
const ANSWERS_PER_POLL = 1024;

/** Every bound from `from` to `to` selects the same sets of a node. Their edge is at `index` in a list of roots. */
interface Answer {
  from: number;
  to: number;
  index: number;
}

/** The list of roots starts with the two terminals. */
const [NO_SET, EMPTY_SET] = [0, 1];
const NEVER = { from: -Infinity, to: Infinity, index: NO_SET };
/** The answers at the terminal 1, whose only set costs 0. */
const AT_EMPTY_SET: Record<Comparison, Answer[]> = {
  atMost: [
    { from: -Infinity, to: -1, index: NO_SET },
    { from: 0, to: Infinity, index: EMPTY_SET },
  ],
  atLeast: [
    { from: -Infinity, to: 0, index: EMPTY_SET },
    { from: 1, to: Infinity, index: NO_SET },
  ],
  exactly: [
    { from: -Infinity, to: -1, index: NO_SET },
    { from: 0, to: 0, index: EMPTY_SET },
    { from: 1, to: Infinity, index: NO_SET },
  ],
};

/** The bound and the costs are whole numbers. */
export function selectByCost(
  core: Core,
  { root, levels, lows, highs, variableAt }: Family,
  comparison: Comparison,
  bound: number,
  costOf: (variable: number) => number,
): Edge {
  const costAt = variableAt.map(costOf);
  if (costAt.reduce((total, cost) => total + Math.abs(cost), 0) > MAX_TOTAL_COST) {
    throw new InputError(`the costs add up to more than ${formatCount(MAX_TOTAL_COST)}; scale them down`);
  }
  const known = Array.from(levels, (): Blocks | undefined => undefined);
  known[0] = [fieldsOf(NEVER)];
  known[1] = [AT_EMPTY_SET[comparison].flatMap(fieldsOf)];
  const edges = [FALSE, TRUE];
  return core.roots.withRoots(edges, () => {
    let answer = findAnswer(known[root], bound);
    const path = answer ? [] : [{ node: root, left: bound }];
    while (path.length > 0) {
      const { node, left } = path[path.length - 1];
      const cost = costAt[levels[node]];
      const low = findAnswer(known[lows[node]], left);
      const high = low && findAnswer(known[highs[node]], left - cost);
      if (!low || !high) {
        path.push(low ? { node: highs[node], left: left - cost } : { node: lows[node], left });
        continue;
      }
      if (edges.length % ANSWERS_PER_POLL === 0) checkLimits(core, edges.length);
      // Making a node can move the others, so the low edge is read after it.
      const withElement = core.kernel.node(levels[node], FALSE, edges[high.index]);
      const index = edges.push(core.kernel.zddUnion(edges[low.index], withElement)) - 1;
      answer = { from: Math.max(low.from, high.from + cost), to: Math.min(low.to, high.to + cost), index };
      known[node] = addAnswer(known[node], answer);
      path.pop();
    }
    return edges[(answer as Answer).index];
  });
}

function checkLimits(core: Core, answers: number): void {
  core.checkDeadline();
  if (answers <= MAX_ANSWERS) return;
  throw new LimitError(`the bound needs over ${formatCount(MAX_ANSWERS)} partial results; try rounder costs`, {
    code: "memory-limit",
  });
}

/**
 * A node's answers, which never overlap, in ascending order. They are cut into blocks so that inserting stays cheap.
 * A block holds each answer's fields in a row, since searching millions of small objects is slow.
 */
type Blocks = number[][];

function fieldsOf({ from, to, index }: Answer): number[] {
  return [from, to, index];
}

function findAnswer(blocks: Blocks | undefined, bound: number): Answer | undefined {
  if (!blocks) return undefined;
  const block = blocks[blockFor(blocks, bound)];
  const at = offsetFor(block, bound);
  if (bound < block[at] || bound > block[at + 1]) return undefined;
  return { from: block[at], to: block[at + 1], index: block[at + 2] };
}

function addAnswer(blocks: Blocks | undefined, answer: Answer): Blocks {
  if (!blocks) return [fieldsOf(answer)];
  const place = blockFor(blocks, answer.from);
  const block = blocks[place];
  const at = offsetFor(block, answer.from);
  block.splice(block[at] < answer.from ? at + FIELDS : at, 0, ...fieldsOf(answer));
  if (block.length > FIELDS * MAX_BLOCK) blocks.splice(place + 1, 0, block.splice((FIELDS * MAX_BLOCK) / 2));
  return blocks;
}

function blockFor(blocks: Blocks, bound: number): number {
  return lastStartingBy(bound, blocks.length, (i) => blocks[i][0]);
}

function offsetFor(block: number[], bound: number): number {
  return FIELDS * lastStartingBy(bound, block.length / FIELDS, (i) => block[FIELDS * i]);
}

/** A binary search for the last index whose start is at most `bound`. It gives 0 if there is none. */
function lastStartingBy(bound: number, count: number, startOf: (index: number) => number): number {
  let [first, last] = [0, count - 1];
  while (first < last) {
    const middle = (first + last + 1) >> 1;
    if (startOf(middle) <= bound) first = middle;
    else last = middle - 1;
  }
  return first;
}
