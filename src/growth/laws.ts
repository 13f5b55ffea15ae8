/** Slowest growth first. */
export const LAWS = ["1", "log n", "n", "n log n", "n^2", "n^3", "2^n"] as const;

export type Law = (typeof LAWS)[number];

/** The natural logarithm of a law's value at n, which cannot overflow. `base` is that of the exponential law. */
export function logOfLaw(law: Law, n: number, base = 2): number {
  const logN = Math.log(n);
  const logLogN = Math.log(Math.log2(Math.max(n, 2)));
  return [0, logLogN, logN, logN + logLogN, 2 * logN, 3 * logN, n * Math.log(base)][LAWS.indexOf(law)];
}
