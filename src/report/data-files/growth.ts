import { stringify } from "csv-stringify/sync";
import { basename } from "node:path";
import type { Growth } from "../../growth/index.js";
import { type Chart, renderChart } from "../charts/chart.js";
import { countAxis, sizeAxis, timeAxis } from "../charts/log-axis.js";
import type { Files } from "../files.js";

const FORMAT_VERSION = 1;

function chartOf(file: string, { unit, fits, measurements }: Growth): Chart | undefined {
  // A log scale has no place for 0.
  const shown = measurements.filter(({ value }) => value > 0);
  if (shown.length === 0) return undefined;
  const curves = new Map(fits.map(({ name, law, alsoFits }) => [name, `${name}: ${[law, ...alsoFits].join(" or ")}`]));
  const values = shown.map(({ value }) => value);
  const timed = unit === "seconds";
  return {
    title: `Growth of ${basename(file)}`,
    subtitle: `${timed ? "Median CPU time of warmed-up calls" : "Counts as returned"}, with the laws that fit.`,
    x: sizeAxis(
      "Input size n",
      shown.map(({ n }) => n),
    ),
    y: timed ? timeAxis("Time per call", values) : countAxis("Operations per call", values),
    points: shown.map(({ name, n, value }) => ({ curve: curves.get(name) ?? name, x: n, y: value })),
    legend: "right",
  };
}

/** The files that `abax growth` writes. `file` names the measured module in the chart's title. */
export async function growthFiles(file: string, growth: Growth): Promise<Files> {
  const rows = [["name", "n", growth.unit], ...growth.measurements.map(({ name, n, value }) => [name, n, value])];
  const files: Files = {
    "growth.csv": stringify(rows, { escape_formulas: true }),
    "growth.json": `${JSON.stringify({ version: FORMAT_VERSION, ...growth })}\n`,
  };
  const chart = chartOf(file, growth);
  if (chart) files["growth.svg"] = await renderChart(chart);
  return files;
}
