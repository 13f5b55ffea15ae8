/** Says in words how a measured fit compares with the law that the analysis predicts. */
import type { Fit, Law } from "../../growth/index.js";
import { formatLaw } from "../format-law.js";

export type Agreement = "as expected" | "inconclusive" | "not as expected";

export function agreement({ law, alsoFits }: Fit, expected: Law): Agreement {
  if (law === expected) return alsoFits.length > 1 ? "inconclusive" : "as expected";
  return alsoFits.includes(expected) ? "inconclusive" : "not as expected";
}

export function worst(agreements: Agreement[]): Agreement {
  return (["not as expected", "inconclusive"] as const).find((each) => agreements.includes(each)) ?? "as expected";
}

/** The best law first. Short enough to share a line: "n (or n log n)", "n², not n". */
export function describeFit(fit: Fit, expected: Law): string {
  const { law, alsoFits } = fit;
  if (agreement(fit, expected) === "not as expected") return `${formatLaw(law)}, not ${formatLaw(expected)}`;
  if (alsoFits.length === 0) return formatLaw(law);
  return alsoFits.length === 1 ? `${formatLaw(law)} (or ${formatLaw(alsoFits[0])})` : "no single law";
}

export function describeExponent({ exponent }: Fit): string {
  const figure = (value: number): string => value.toFixed(2).replace("-", "−");
  return exponent ? `${figure(exponent.value)} ± ${figure((exponent.high - exponent.low) / 2)}` : "undetermined";
}
