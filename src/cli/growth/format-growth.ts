/** The tables that `abax growth` prints. */
import { escapeControlCharacters } from "../../common/control-characters.js";
import { formatCount, formatSeconds, formatTable } from "../../common/format.js";
import type { Growth } from "../../growth/index.js";
import { describeLaws } from "../../growth/internal.js";
import { FIT_COLUMNS, fitCells } from "./fit-table.js";

const VALUE_HEADINGS = { seconds: "time", operations: "count", instructions: "instructions", unknown: "value" };
const DAY = 86_400;
const YEAR = 365.25 * DAY;

function threeFigures(value: number): string {
  if (value >= 1e15 || (value > 0 && value < 1e-4)) return value.toExponential(2);
  return value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

function formatValue(value: number, unit: Growth["unit"]): string {
  if (unit !== "seconds") return Number.isSafeInteger(value) ? formatCount(value) : threeFigures(value);
  if (value >= 2 * YEAR) return `${threeFigures(value / YEAR)} years`;
  return value >= 2 * DAY ? `${threeFigures(value / DAY)} days` : formatSeconds(value);
}

function formatFits({ unit, fits, measurements, startup = [] }: Growth): string {
  const hasMemory = measurements.some(({ peakBytes }) => peakBytes !== undefined);
  const headings = ["candidate", ...FIT_COLUMNS, "largest n", VALUE_HEADINGS[unit]];
  if (startup.length > 0) headings.push("start-up");
  if (hasMemory) headings.push("memory");
  const showsBasis = unit === "seconds" && fits.some(({ basis }) => basis !== undefined);
  if (showsBasis) headings.push("law from");
  const rows = fits.map((fit) => {
    const own = measurements.filter(({ name }) => name === fit.name);
    const { n, value, peakBytes = 0 } = own[own.length - 1];
    const row = [escapeControlCharacters(fit.name), ...fitCells(fit), formatCount(n), formatValue(value, unit)];
    row.push(...startup.filter(({ name }) => name === fit.name).map(({ seconds }) => formatSeconds(seconds)));
    if (hasMemory) row.push(`${threeFigures(peakBytes / 1e6)} MB`);
    if (showsBasis) row.push(fit.basis ?? "");
    return row;
  });
  return formatTable([headings, ...rows], "llllrrrrr");
}

function formatPredictions({ unit, fits, predictions = [] }: Growth): string {
  const sizes = predictions.filter(({ name }) => name === fits[0].name).map(({ n }) => `n = ${formatCount(n)}`);
  const format = (value: number | null): string => {
    if (value === null) return "over 1e308";
    return unit === "seconds" ? formatValue(value, unit) : threeFigures(value);
  };
  const rows = fits.map((fit) => {
    const ranges = predictions
      .filter(({ name }) => name === fit.name)
      .map(({ low, high }) => (fit.range ? [...new Set([format(low), format(high)])].join(" to ") : "-"));
    return [escapeControlCharacters(fit.name), fit.range ? describeLaws(fit) : "-", ...ranges];
  });
  return formatTable([["predicted", "by the law", ...sizes], ...rows], `ll${"r".repeat(sizes.length)}`);
}

export function formatGrowth(growth: Growth): string {
  return growth.predictions?.length ? `${formatFits(growth)}\n\n${formatPredictions(growth)}` : formatFits(growth);
}
