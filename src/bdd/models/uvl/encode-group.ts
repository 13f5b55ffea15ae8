import { literalOf } from "../cnf/literals.js";
import type { ClauseBuilder } from "./clause-builder.js";
import type { Group } from "./model.js";

/** Up to this size, "at most one" is a clause for each pair. A larger group is counted by helper variables. */
const MAX_PAIRWISE = 40;

export function encodeGroup(builder: ClauseBuilder, group: Group): void {
  const parent = literalOf(group.parent, true);
  const children = group.children.map((child) => literalOf(child, true));
  const min = group.min === "all" ? children.length : group.min;
  for (const child of children) builder.add([-child, parent]);
  if (min > children.length) return builder.add([-parent]);

  const hasMax = group.max < children.length;
  const isPairwise = group.max === 1 && children.length <= MAX_PAIRWISE;
  if (isPairwise) {
    children.forEach((child, index) => children.slice(0, index).forEach((other) => builder.add([-other, -child])));
  }
  if (group.max === 0) for (const child of children) builder.add([-child]);
  else if (min === children.length) for (const child of children) builder.add([-parent, child]);
  else if (min > 1 || (hasMax && !isPairwise)) {
    // Without the parent no child is chosen, so the maximum holds either way.
    const atLeast = totalizer(builder, children, hasMax ? group.max : min, hasMax);
    if (min > 0) builder.add([-parent, atLeast[min - 1]]);
  } else if (min === 1) builder.add([-parent, ...children]);
}

/**
 * The totalizer of Bailleux and Boufkhad (2003). Literal k − 1 of the result says that at least k of the literals are
 * true, for k up to `limit`. With `forbidMore`, no more than `limit` may be true.
 */
function totalizer(builder: ClauseBuilder, literals: number[], limit: number, forbidMore: boolean): number[] {
  if (literals.length === 1) return literals;
  const middle = literals.length >> 1;
  const left = totalizer(builder, literals.slice(0, middle), limit, forbidMore);
  const right = totalizer(builder, literals.slice(middle), limit, forbidMore);
  const sum = Array.from({ length: Math.min(literals.length, limit) }, () => builder.newHelper());
  // A clause leaves out "fewer than 0" and "more than all", which are never true.
  const fewerThan = (counter: number[], k: number): number[] => (k > 0 ? [-counter[k - 1]] : []);
  const moreThan = (counter: number[], k: number): number[] => counter.slice(k, k + 1);
  for (let i = 0; i <= left.length; i++) {
    for (let j = 0; j <= right.length && i + j <= sum.length + 1; j++) {
      const total = i + j;
      if (total > 0 && (total <= sum.length || forbidMore)) {
        builder.add([...fewerThan(left, i), ...fewerThan(right, j), ...moreThan(sum, total - 1)]);
      }
      if (total < sum.length) builder.add([...moreThan(left, i), ...moreThan(right, j), -sum[total]]);
    }
  }
  return sum;
}
