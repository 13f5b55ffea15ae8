/** The two plots of the maximum subsequence sum's study. */
import { STUDY_BLOCK } from "../../maxsum/defaults.js";
import { type AlgorithmRun, ALGORITHMS } from "../../maxsum/internal.js";
import type { Chart } from "./chart.js";
import { countAxis, microsecondAxis, sizeAxis } from "./log-axis.js";

const CURVES = Object.fromEntries(ALGORITHMS.map(({ name, order }) => [name, `${name}, ${order}`]));
const INPUT = `Input: the block ${STUDY_BLOCK.join(", ").replaceAll("-", "−")}, repeated.`;

const FIGURES = {
  seconds: {
    title: "running time",
    method: "Median CPU time, warmed up.",
    axis: microsecondAxis,
    label: "Time per call",
  },
  additions: { title: "additions", method: "Counted as they happen.", axis: countAxis, label: "Additions per call" },
};

export function sumsChart(runs: readonly AlgorithmRun[], figure: keyof typeof FIGURES): Chart {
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
