/**
 * The four algorithms in the structure of Weiss, Data Structures and Algorithm Analysis in C++, chapter 2.
 * These are what gets timed, so they neither check their input nor count their additions.
 * Each returns the largest sum of consecutive values, or 0 if no value is positive.
 */

export function max3(a: number, b: number, c: number): number {
  const larger = a > b ? a : b;
  return larger > c ? larger : c;
}

/** O(n³): for each start and each end, sums the range afresh. */
export function maxSubSum1(values: ArrayLike<number>): number {
  let best = 0;
  for (let start = 0; start < values.length; start++) {
    for (let end = start; end < values.length; end++) {
      let sum = 0;
      for (let i = start; i <= end; i++) sum += values[i];
      if (sum > best) best = sum;
    }
  }
  return best;
}

/** O(n²): for each start, one running sum grows to the right. */
export function maxSubSum2(values: ArrayLike<number>): number {
  let best = 0;
  for (let start = 0; start < values.length; start++) {
    let sum = 0;
    for (let end = start; end < values.length; end++) {
      sum += values[end];
      if (sum > best) best = sum;
    }
  }
  return best;
}

/** O(n log n): the best run lies in the left half, in the right half, or across the middle. */
export function maxSubSum3(values: ArrayLike<number>): number {
  return values.length === 0 ? 0 : bestWithin(values, 0, values.length - 1);
}

function bestWithin(values: ArrayLike<number>, left: number, right: number): number {
  if (left === right) return values[left] > 0 ? values[left] : 0;

  const middle = Math.floor((left + right) / 2);
  const bestLeft = bestWithin(values, left, middle);
  const bestRight = bestWithin(values, middle + 1, right);

  let leftBorder = 0;
  for (let i = middle, sum = 0; i >= left; i--) {
    sum += values[i];
    if (sum > leftBorder) leftBorder = sum;
  }
  let rightBorder = 0;
  for (let i = middle + 1, sum = 0; i <= right; i++) {
    sum += values[i];
    if (sum > rightBorder) rightBorder = sum;
  }
  return max3(bestLeft, bestRight, leftBorder + rightBorder);
}

/** O(n): a run with a negative sum cannot begin the best one, so a single pass drops it. */
export function maxSubSum4(values: ArrayLike<number>): number {
  let best = 0;
  let sum = 0;
  for (let i = 0; i < values.length; i++) {
    sum += values[i];
    if (sum > best) best = sum;
    else if (sum < 0) sum = 0;
  }
  return best;
}
