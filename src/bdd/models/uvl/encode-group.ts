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
    const atLeast = sequentialCounter(builder, children, hasMax ? group.max : min, hasMax);
    if (min > 0) builder.add([-parent, atLeast[min - 1]]);
  } else if (min === 1) builder.add([-parent, ...children]);
}

/**
 * The sequential counter of Sinz (2005). Literal k − 1 of the result says that at least k of the literals are true, for
 * k up to `limit`. With `forbidMore`, no more than `limit` may be true. It counts one literal at a time, as a diagram
 * does, and so builds several times faster than a tree of counters.
 */
function sequentialCounter(builder: ClauseBuilder, literals: number[], limit: number, forbidMore: boolean): number[] {
  let counter = literals.slice(0, 1);
  for (const literal of literals.slice(1)) {
    const before = counter;
    if (forbidMore && before.length === limit) builder.add([-before[limit - 1], -literal]);
    counter = Array.from({ length: Math.min(before.length + 1, limit) }, () => builder.newHelper());
    counter.forEach((reached, index) => {
      // A count is reached if it was already, or if the count below it was and this literal is true.
      const already = before.slice(index, index + 1);
      const below = index > 0 ? [before[index - 1]] : [];
      for (const earlier of already) builder.add([-earlier, reached]);
      builder.add([...below.map((earlier) => -earlier), -literal, reached]);
      builder.add([...already, literal, -reached]);
      for (const earlier of below) builder.add([earlier, -reached]);
    });
  }
  return counter;
}
