// Try: abax growth examples/growth-sorts.ts

export function input(n: number): number[] {
  return Array.from({ length: n }, () => Math.floor(Math.random() * 1_000_000));
}

/** Sorts in place, so each call is given a fresh input. */
export function insertionSort(values: number[]): number[] {
  for (let i = 1; i < values.length; i++) {
    for (let j = i; j > 0 && values[j - 1] > values[j]; j--) [values[j - 1], values[j]] = [values[j], values[j - 1]];
  }
  return values;
}

export function mergeSort(values: number[]): number[] {
  if (values.length < 2) return values;
  const middle = Math.floor(values.length / 2);
  const low = mergeSort(values.slice(0, middle));
  const high = mergeSort(values.slice(middle));
  let i = 0;
  let j = 0;
  return values.map(() => (j === high.length || (i < low.length && low[i] <= high[j]) ? low[i++] : high[j++]));
}

export function builtInSort(values: number[]): number[] {
  return values.toSorted((a, b) => a - b);
}
