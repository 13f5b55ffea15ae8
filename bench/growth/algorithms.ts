/** A growth module for twelve textbook algorithms. Each has its own kind of input, so ALGORITHM names the one to load. */

export interface Algorithm {
  law: string;
  input: (n: number) => unknown;
  run: (input: never) => unknown;
}

const numbers = (n: number): number[] => Array.from({ length: n }, () => Math.floor(Math.random() * 2e6) - 1e6);
const sorted = (n: number): { values: Int32Array; key: number } => ({
  values: new Int32Array(n).map((_, i) => 2 * i),
  key: Math.floor(Math.random() * 2 * n),
});

function binarySearch({ values, key }: ReturnType<typeof sorted>): number {
  let low = 0;
  for (let high = values.length; low < high;) {
    const middle = (low + high) >> 1;
    if (values[middle] < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

function modularPower(exponent: number): number {
  let result = 1;
  for (let base = 3, left = exponent; left > 0; left >>= 1, base = (base * base) % 32749) {
    if (left & 1) result = (result * base) % 32749;
  }
  return result;
}

function bestRun(values: number[]): number {
  let best = 0;
  for (let i = 0, sum = 0; i < values.length; i++) best = Math.max(best, (sum = Math.max(0, sum + values[i])));
  return best;
}

function mergeSort(values: number[]): number[] {
  if (values.length < 2) return values;
  const left = mergeSort(values.slice(0, values.length >> 1));
  const right = mergeSort(values.slice(values.length >> 1));
  const merged = [];
  for (let i = 0, j = 0; i + j < values.length;) {
    merged.push(j === right.length || (i < left.length && left[i] <= right[j]) ? left[i++] : right[j++]);
  }
  return merged;
}

function heapSort(values: number[]): void {
  const sink = (from: number, end: number): void => {
    const value = values[from];
    let at = from;
    for (let child = 2 * at + 1; child < end; at = child, child = 2 * at + 1) {
      if (child + 1 < end && values[child + 1] > values[child]) child++;
      if (values[child] <= value) break;
      values[at] = values[child];
    }
    values[at] = value;
  };
  for (let i = (values.length >> 1) - 1; i >= 0; i--) sink(i, values.length);
  for (let end = values.length - 1; end > 0; end--) {
    [values[0], values[end]] = [values[end], values[0]];
    sink(0, end);
  }
}

function insertionSort(values: number[]): void {
  for (let i = 1; i < values.length; i++) {
    const value = values[i];
    let at = i;
    for (; at > 0 && values[at - 1] > value; at--) values[at] = values[at - 1];
    values[at] = value;
  }
}

function inversions(values: number[]): number {
  let count = 0;
  for (let i = 0; i < values.length; i++) for (let j = 0; j < i; j++) if (values[j] > values[i]) count++;
  return count;
}

function squareMatrix(rows: number[][]): number[][] {
  return rows.map((row) =>
    row.map((_, j) => {
      let sum = 0;
      for (let k = 0; k < row.length; k++) sum += row[k] * rows[k][j];
      return sum;
    }),
  );
}

function zeroSubsets(values: number[], from = 0, sum = 0): number {
  if (from === values.length) return Number(sum === 0);
  return zeroSubsets(values, from + 1, sum) + zeroSubsets(values, from + 1, sum + values[from]);
}

export const KNOWN: Record<string, Algorithm> = {
  "median of a sorted array": {
    law: "1",
    input: sorted,
    run: ({ values }: ReturnType<typeof sorted>) => values[values.length >> 1],
  },
  "binary search": { law: "log n", input: sorted, run: binarySearch },
  "modular power": { law: "log n", input: (n) => n + Math.floor(Math.random() * n), run: modularPower },
  "best run": { law: "n", input: numbers, run: bestRun },
  "reverse in place": { law: "n", input: numbers, run: (values: number[]) => values.reverse() },
  "keep the even numbers": {
    law: "n",
    input: numbers,
    run: (values: number[]) => values.filter((value) => value % 2 === 0),
  },
  "merge sort": { law: "n log n", input: numbers, run: mergeSort },
  "heap sort": { law: "n log n", input: numbers, run: heapSort },
  "insertion sort": { law: "n^2", input: numbers, run: insertionSort },
  "count inversions": { law: "n^2", input: numbers, run: inversions },
  "matrix product": {
    law: "n^3",
    input: (n) => Array.from({ length: n }, () => Array.from({ length: n }, Math.random)),
    run: squareMatrix,
  },
  "subset sum": { law: "2^n", input: numbers, run: zeroSubsets },
};

export const { input, run }: Partial<Algorithm> = KNOWN[process.env.ALGORITHM ?? ""] ?? {};
