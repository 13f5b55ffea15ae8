import type { Fit } from "../../growth/index.js";

export const FIT_COLUMNS = ["law", "also fits", "exponent (95%)"];

/** Keeps −0.001 from showing as "-0.00". */
const twoPlaces = (value: number): string => (Math.round(value * 100) / 100 + 0).toFixed(2);

export function fitCells({ law, alsoFits, exponent }: Fit): string[] {
  const interval =
    exponent && `${twoPlaces(exponent.value)} (${twoPlaces(exponent.low)} to ${twoPlaces(exponent.high)})`;
  return [law, alsoFits.join(", ") || "-", interval ?? "-"];
}
