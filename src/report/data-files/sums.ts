import type { SumsStudy } from "../../maxsum/node/index.js";
import { renderChart } from "../charts/chart.js";
import { sumsChart } from "../charts/sums-chart.js";
import type { Files } from "../files.js";

const COLUMNS = ["algorithm", "n", "result", "additions", "seconds"] as const;

/** The two plots, as SVG text. */
export async function renderSumsCharts({ runs }: SumsStudy): Promise<{ time: string; additions: string }> {
  return {
    time: await renderChart(sumsChart(runs, "seconds")),
    additions: await renderChart(sumsChart(runs, "additions")),
  };
}

/** The files that `abax maxsum study` writes. */
export async function sumsStudyFiles(study: SumsStudy): Promise<Files> {
  const rows = [COLUMNS, ...study.runs.map((run) => COLUMNS.map((column) => run[column]))];
  const { time, additions } = await renderSumsCharts(study);
  return {
    "maxsum.csv": rows.map((row) => `${row.join(",")}\n`).join(""),
    "maxsum-time.svg": time,
    "maxsum-additions.svg": additions,
  };
}
