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
  /** Null if no law was found, or the value is too large for a number. */
  value: number | null;
}

export interface Growth {
  /** Unknown only for a table whose headings name no unit. */
  unit: "seconds" | "operations" | "unknown";
  /** Whole runs of programs, the figures that programs printed, or a table. Absent for a module. */
  source?: "programs" | "printed" | "table";
  fits: (Fit & { name: string })[];
  measurements: Measurement[];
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

export function predict(fits: Growth["fits"], sizes: readonly number[] = []): Prediction[] {
  return fits.flatMap(({ name, curve }) =>
    sizes.map((n) => {
      const value = curve ? valueAt(curve, n) : NaN;
      return { name, n, value: Number.isFinite(value) ? value : null };
    }),
  );
}
