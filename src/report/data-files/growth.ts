import { stringify } from "csv-stringify/sync";
import { basename } from "node:path";
import type { Growth } from "../../growth/index.js";
import { renderChart } from "../charts/chart.js";
import { growthChart } from "../charts/growth-chart.js";
import type { Files } from "../files.js";

const FORMAT_VERSION = 2;

/** The files that `abax growth` writes. `file` names what was measured in the chart's title. */
export async function growthFiles(file: string, growth: Growth): Promise<Files> {
  const heading = ["name", "n", growth.unit === "unknown" ? "value" : growth.unit];
  const rows = [heading, ...growth.measurements.map(({ name, n, value }) => [name, n, value])];
  const files: Files = {
    "growth.csv": stringify(rows, { escape_formulas: true }),
    "growth.json": `${JSON.stringify({ version: FORMAT_VERSION, ...growth })}\n`,
  };
  const chart = growthChart(basename(file), growth);
  if (chart) files["growth.svg"] = await renderChart(chart);
  return files;
}
