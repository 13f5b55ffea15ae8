/** What a measurement gives, whether of a module, of programs or from a table. */
import type { Disagreement } from "./agreement.js";
import type { Failure } from "./candidate.js";
import { type Fit, fitGrowth } from "./fit.js";
import { valueAt } from "./laws.js";

export interface Measurement {
  name: string;
  n: number;
  /** The median of the samples: seconds a call, or a count. */
  value: number;
  samples: number[];
  /** The most resident memory that one of a program's processes held. */
  peakBytes?: number;
}

export interface Prediction {
  name: string;
  n: number;
  /** By the law. Null if no law is named, or the value is too large for a number. */
  value: number | null;
  /** The range over all laws that fit. Null where there is no bound, or it is too large for a number. */
  low: number | null;
  high: number | null;
}

export interface Growth {
  /** Unknown only for a table whose headings name no unit. */
  unit: "seconds" | "operations" | "instructions" | "unknown";
  /** Whole runs of programs, the figures that programs printed, or a table. Absent for a module. */
  source?: "programs" | "printed" | "table";
  /** `basis` says which figure the law of a whole program comes from. */
  fits: (Fit & { name: string; basis?: "times" | "instructions" })[];
  measurements: Measurement[];
  /** The instructions of those programs whose instructions were counted. */
  instructions?: Measurement[];
  /** The CPU time of each program at the smallest size, when Abax chose the sizes. */
  startup?: { name: string; seconds: number }[];
  predictions?: Prediction[];
  failures: Failure[];
  disagreements: Disagreement[];
  warnings: string[];
}

export function fitMeasurements(measurements: readonly Measurement[], exact = false): Growth["fits"] {
  return [...new Set(measurements.map(({ name }) => name))].map((name) => {
    const own = measurements.filter((measurement) => measurement.name === name);
    const points = own.flatMap(({ n, samples }) => samples.map((value) => ({ n, value })));
    return { name, ...fitGrowth(points, { exact }) };
  });
}

const finite = (value: number): number | null => (Number.isFinite(value) ? Math.max(0, value) : null);

export function predict(fits: Growth["fits"], sizes: readonly number[] = []): Prediction[] {
  return fits.flatMap(({ name, curve, range }) =>
    sizes.map((n) => {
      const { curves = [], margin = 1 } = range ?? {};
      // Terms that overflow may cancel to NaN.
      const values = curves.map((each) => finite(valueAt(each, n)) ?? Infinity);
      const [low, high] = [Math.min(...values) / margin, Math.max(...values) * margin].map(finite);
      return { name, n, value: curve && finite(valueAt(curve, n)), low, high };
    }),
  );
}
