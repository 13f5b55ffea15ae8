/**
 * A growth module for a second set of algorithms, some outside the named laws. Each returns the steps that it took, so it serves for
 * times and for counts. ALGORITHM names the one to load.
 */
import type { Algorithm } from "./algorithms.js";

const numbers = (n: number): Int32Array => Int32Array.from({ length: n }, () => Math.random() * 2e6);
const digits = (n: number): Int32Array => numbers(n).map((value) => value % 4);
const itself = (n: number): number => n;

function swap(values: Int32Array, i: number, j: number): void {
  const value = values[i];
  values[i] = values[j];
  values[j] = value;
}

function countDivisors(n: number): number {
  let steps = 0;
  for (let divisor = 1; divisor * divisor <= n; divisor++) steps += n % divisor === 0 ? 2 : 1;
  return steps;
}

function buildHeap(values: Int32Array): number {
  let steps = 0;
  for (let from = (values.length >> 1) - 1; from >= 0; from--) {
    for (let at = from, child = 2 * at + 1; child < values.length; at = child, child = 2 * at + 1) {
      steps++;
      if (child + 1 < values.length && values[child + 1] > values[child]) child++;
      if (values[child] <= values[at]) break;
      swap(values, at, child);
    }
  }
  return steps;
}

function prefixFunction(text: Int32Array): number {
  const border = new Int32Array(text.length);
  let steps = 0;
  for (let i = 1, length = 0; i < text.length; i++, steps++) {
    for (; length > 0 && text[i] !== text[length]; steps++) length = border[length - 1];
    if (text[i] === text[length]) length++;
    border[i] = length;
  }
  return steps;
}

function partition(values: Int32Array, low: number, high: number): number {
  let split = low;
  for (let i = low; i < high - 1; i++) if (values[i] < values[high - 1]) swap(values, i, split++);
  swap(values, split, high - 1);
  return split;
}

function quickselect(values: Int32Array): number {
  const middle = values.length >> 1;
  let steps = 0;
  for (let low = 0, high = values.length; high - low > 1;) {
    steps += high - low - 1;
    const split = partition(values, low, high);
    if (split >= middle) high = split;
    if (split <= middle) low = split + 1;
  }
  return steps;
}

function quicksort(values: Int32Array, low = 0, high = values.length): number {
  if (high - low < 2) return 0;
  const split = partition(values, low, high);
  return high - low - 1 + quicksort(values, low, split) + quicksort(values, split + 1, high);
}

function fenwickTree(values: Int32Array): number {
  const tree = new Int32Array(values.length + 1);
  let steps = 0;
  for (let i = 1; i < tree.length; i++)
    for (let at = i; at < tree.length; at += at & -at, steps++) tree[at] += values[i - 1];
  return steps;
}

function editDistance(text: Int32Array): number {
  const row = Int32Array.from({ length: text.length + 1 }, (_, i) => i);
  let steps = 0;
  for (let i = 1; i < row.length; i++) {
    let diagonal = row[0]++;
    for (let j = 1; j < row.length; j++, steps++) {
      const replaced = diagonal + Number(text[i - 1] !== text[text.length - j]);
      diagonal = row[j];
      row[j] = Math.min(replaced, row[j] + 1, row[j - 1] + 1);
    }
  }
  return steps;
}

function threeSum(sorted: Int32Array): number {
  let steps = 0;
  for (const first of sorted) {
    for (const second of sorted) {
      for (let low = 0, high = sorted.length; low < high; steps++) {
        const middle = (low + high) >> 1;
        if (sorted[middle] < 3e6 - first - second) low = middle + 1;
        else high = middle;
      }
    }
  }
  return steps;
}

function floydWarshall(lengths: Int32Array): number {
  const n = Math.sqrt(lengths.length);
  let steps = 0;
  for (let via = 0; via < n; via++) {
    for (let i = 0; i < n; i++) {
      for (let j = 0; j < n; j++, steps++) {
        lengths[i * n + j] = Math.min(lengths[i * n + j], lengths[i * n + via] + lengths[via * n + j]);
      }
    }
  }
  return steps;
}

function fourSum(values: Int32Array, from = 0, left = 4, total = 0): number {
  if (left === 0) return total === 4e6 ? 2 : 1;
  let steps = 0;
  for (let i = from; i < values.length; i++) steps += fourSum(values, i + 1, left - 1, total + values[i]);
  return steps;
}

function hanoi(discs: number): number {
  return discs === 0 ? 0 : hanoi(discs - 1) + 1 + hanoi(discs - 1);
}

/** Squares a polynomial, and counts the products. */
function karatsuba(values: Int32Array, square = new Int32Array(2 * values.length + 2)): number {
  if (values.length === 1) {
    square[0] = values[0] ** 2;
    return 1;
  }
  const half = Math.ceil(values.length / 2);
  const [low, high] = [values.slice(0, half), values.slice(half)];
  const parts = [low, high, low.map((value, i) => value + (high.at(i) ?? 0))];
  const squares = parts.map(() => new Int32Array(2 * half + 2));
  const steps = parts.reduce((total, part, i) => total + karatsuba(part, squares[i]), 0);
  for (let i = 0; i < 2 * half - 1; i++) {
    square[i] += squares[0][i];
    square[i + half] += squares[2][i] - squares[0][i] - squares[1][i];
    square[i + 2 * half] += squares[1][i];
  }
  return steps;
}

function allDivisorCounts(n: number): number {
  let steps = 0;
  for (let each = 1; each <= n; each++) steps += countDivisors(each);
  return steps;
}

function stoogeSort(values: Int32Array, low = 0, high = values.length): number {
  if (values[low] > values[high - 1]) swap(values, low, high - 1);
  const third = Math.floor((high - low) / 3);
  if (third === 0) return 1;
  return (
    1 +
    stoogeSort(values, low, high - third) +
    stoogeSort(values, low + third, high) +
    stoogeSort(values, low, high - third)
  );
}

/** Shellsort with Pratt's gaps, for each of which one pass is enough. */
function prattSort(values: Int32Array): number {
  const gaps = [];
  for (let twos = 1; twos < values.length; twos *= 2)
    for (let gap = twos; gap < values.length; gap *= 3) gaps.push(gap);
  let steps = 0;
  for (const gap of gaps.sort((a, b) => b - a)) {
    for (let i = gap; i < values.length; i++, steps++) if (values[i - gap] > values[i]) swap(values, i - gap, i);
  }
  return steps;
}

function sieve(n: number): number {
  const isComposite = new Uint8Array(n + 1);
  let steps = 0;
  for (let prime = 2; prime * prime <= n; prime++) {
    if (isComposite[prime]) continue;
    for (let multiple = prime * prime; multiple <= n; multiple += prime, steps++) isComposite[multiple] = 1;
  }
  return steps;
}

function permutations(values: Int32Array, from = 0): number {
  let steps = 1;
  for (let i = from; i < values.length; i++) {
    swap(values, from, i);
    steps += permutations(values, from + 1);
    swap(values, from, i);
  }
  return steps;
}

export const HELD_OUT: Record<string, Algorithm> = {
  "count divisors": { law: "sqrt n", input: itself, run: countDivisors },
  "build a heap": { law: "n", input: numbers, run: buildHeap },
  "prefix function": { law: "n", input: digits, run: prefixFunction },
  quickselect: { law: "n", input: numbers, run: quickselect },
  quicksort: { law: "n log n", input: numbers, run: quicksort },
  "Fenwick tree": { law: "n log n", input: numbers, run: fenwickTree },
  "edit distance": { law: "n^2", input: digits, run: editDistance },
  "three-sum": { law: "n^2 log n", input: (n) => numbers(n).sort(), run: threeSum },
  "Floyd–Warshall": { law: "n^3", input: (n) => numbers(n * n), run: floydWarshall },
  "four-sum": { law: "n^4", input: numbers, run: fourSum },
  "towers of Hanoi": { law: "2^n", input: itself, run: hanoi },
  "all divisor counts": { law: "n^1.5", input: itself, run: allDivisorCounts },
  Karatsuba: { law: "n^1.585", input: digits, run: karatsuba },
  "stooge sort": { law: "n^2.71", input: numbers, run: stoogeSort },
  "Pratt's Shellsort": { law: "n log^2 n", input: numbers, run: prattSort },
  sieve: { law: "n log log n", input: itself, run: sieve },
  permutations: { law: "n!", input: numbers, run: permutations },
};

export const { input, run }: Partial<Algorithm> = HELD_OUT[process.env.ALGORITHM ?? ""] ?? {};
