import { join } from "node:path";
import { ALGORITHMS } from "../../maxsum/algorithms.js";
import { type Chart, renderChart } from "../../report/chart.js";
import { countAxis, sizeAxis, timeAxis } from "../../report/log-axis.js";
import { writeOutput } from "../files.js";
import type { Run } from "./measure.js";
import { STUDY_BLOCK } from "./settings.js";
import type { Study } from "./study.js";

const COLUMNS = ["algorithm", "n", "result", "additions", "seconds"] as const;
const CURVES = Object.fromEntries(ALGORITHMS.map(({ name, order }) => [name, `${name}, ${order}`]));
const INPUT = `Input: the block ${STUDY_BLOCK.join(", ").replaceAll("-", "−")}, repeated.`;

const FIGURES = {
  seconds: { title: "running time", method: "Median CPU time, warmed up.", axis: timeAxis, label: "Time per call" },
  additions: { title: "additions", method: "Counted as they happen.", axis: countAxis, label: "Additions per call" },
};

function chartOf(runs: readonly Run[], figure: keyof typeof FIGURES): Chart {
  const { title, method, axis, label } = FIGURES[figure];
  const sizes = runs.map((run) => run.n);
  const values = runs.map((run) => run[figure]);
  return {
    title: `Maximum subsequence sum: ${title}`,
    subtitle: `${INPUT} ${method}`,
    x: sizeAxis("Input size n", sizes),
    y: axis(label, values),
    points: runs.map((run) => ({ curve: CURVES[run.algorithm], x: run.n, y: run[figure] })),
  };
}

function csvOf(runs: readonly Run[]): string {
  const rows = [COLUMNS, ...runs.map((run) => COLUMNS.map((column) => run[column]))];
  return rows.map((row) => `${row.join(",")}\n`).join("");
}

export async function writeStudyFiles(runs: readonly Run[], outDir: string): Promise<Pick<Study, "charts" | "files">> {
  const time = await renderChart(chartOf(runs, "seconds"));
  const additions = await renderChart(chartOf(runs, "additions"));
  const files = [
    await writeOutput(join(outDir, "maxsum.csv"), csvOf(runs)),
    await writeOutput(join(outDir, "maxsum-time.svg"), time),
    await writeOutput(join(outDir, "maxsum-additions.svg"), additions),
  ];
  return { charts: { time, additions }, files };
}
