/** Slowest growth first. */
export const LAWS = ["1", "log n", "n", "n log n", "n^2", "n^3", "2^n"] as const;

export type Law = (typeof LAWS)[number];

/** The natural logarithm of a law's value at n, which cannot overflow. `base` is that of the exponential law. */
export function logOfLaw(law: Law, n: number, base = 2): number {
  const logN = Math.log(n);
  const logLogN = Math.log(Math.log2(Math.max(n, 2)));
  const logs: Record<Law, number> = {
    "1": 0,
    "log n": logLogN,
    n: logN,
    "n log n": logN + logLogN,
    "n^2": 2 * logN,
    "n^3": 3 * logN,
    "2^n": n * Math.log(base),
  };
  return logs[law];
}
