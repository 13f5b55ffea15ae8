/**
 * The four algorithms in the structure of Weiss, Data Structures and Algorithm Analysis in C++, chapter 2.
 * These are what gets timed, so they neither check nor count: checked.ts and counted.ts do.
 */

export function max3(a: number, b: number, c: number): number {
  const larger = a > b ? a : b;
  return larger > c ? larger : c;
}

export function cubic(values: ArrayLike<number>): number {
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

export function quadratic(values: ArrayLike<number>): number {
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

export function divideAndConquer(values: ArrayLike<number>): number {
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

export function linear(values: ArrayLike<number>): number {
  let best = 0;
  let sum = 0;
  for (let i = 0; i < values.length; i++) {
    sum += values[i];
    if (sum > best) best = sum;
    else if (sum < 0) sum = 0;
  }
  return best;
}
