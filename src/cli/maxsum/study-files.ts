import { join } from "node:path";
import type { Run } from "../../maxsum/measure.js";
import { renderChart } from "../../report/chart.js";
import { sumsChart } from "../../report/sums-chart.js";
import { writeOutput } from "../files.js";
import type { Study } from "./study.js";

const COLUMNS = ["algorithm", "n", "result", "additions", "seconds"] as const;

function csvOf(runs: readonly Run[]): string {
  const rows = [COLUMNS, ...runs.map((run) => COLUMNS.map((column) => run[column]))];
  return rows.map((row) => `${row.join(",")}\n`).join("");
}

export async function writeStudyFiles(runs: readonly Run[], outDir: string): Promise<Pick<Study, "charts" | "files">> {
  const time = await renderChart(sumsChart(runs, "seconds"));
  const additions = await renderChart(sumsChart(runs, "additions"));
  const files = [
    await writeOutput(join(outDir, "maxsum.csv"), csvOf(runs)),
    await writeOutput(join(outDir, "maxsum-time.svg"), time),
    await writeOutput(join(outDir, "maxsum-additions.svg"), additions),
  ];
  return { charts: { time, additions }, files };
}
