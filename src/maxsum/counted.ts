/**
 * textbook.js line for line, with every addition of sequence values made by a tally. The copy is deliberate:
 * a counter, a flag or a callback in the timed code would be timed too.
 */
import { max3 } from "./textbook.js";

export class Tally {
  additions = 0;

  add(a: number, b: number): number {
    this.additions++;
    return a + b;
  }
}

export function maxSubSum1(values: ArrayLike<number>, tally: Tally): number {
  let best = 0;
  for (let start = 0; start < values.length; start++) {
    for (let end = start; end < values.length; end++) {
      let sum = 0;
      for (let i = start; i <= end; i++) sum = tally.add(sum, values[i]);
      if (sum > best) best = sum;
    }
  }
  return best;
}

export function maxSubSum2(values: ArrayLike<number>, tally: Tally): number {
  let best = 0;
  for (let start = 0; start < values.length; start++) {
    let sum = 0;
    for (let end = start; end < values.length; end++) {
      sum = tally.add(sum, values[end]);
      if (sum > best) best = sum;
    }
  }
  return best;
}

export function maxSubSum3(values: ArrayLike<number>, tally: Tally): number {
  return values.length === 0 ? 0 : bestWithin(values, tally, 0, values.length - 1);
}

function bestWithin(values: ArrayLike<number>, tally: Tally, left: number, right: number): number {
  if (left === right) return values[left] > 0 ? values[left] : 0;

  const middle = Math.floor((left + right) / 2);
  const bestLeft = bestWithin(values, tally, left, middle);
  const bestRight = bestWithin(values, tally, middle + 1, right);

  let leftBorder = 0;
  for (let i = middle, sum = 0; i >= left; i--) {
    sum = tally.add(sum, values[i]);
    if (sum > leftBorder) leftBorder = sum;
  }
  let rightBorder = 0;
  for (let i = middle + 1, sum = 0; i <= right; i++) {
    sum = tally.add(sum, values[i]);
    if (sum > rightBorder) rightBorder = sum;
  }
  return max3(bestLeft, bestRight, tally.add(leftBorder, rightBorder));
}

export function maxSubSum4(values: ArrayLike<number>, tally: Tally): number {
  let best = 0;
  let sum = 0;
  for (let i = 0; i < values.length; i++) {
    sum = tally.add(sum, values[i]);
    if (sum > best) best = sum;
    else if (sum < 0) sum = 0;
  }
  return best;
}
