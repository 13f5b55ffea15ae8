/** Vega compiles its expressions with eval, which the page forbids and a worker does not. */
import { expose } from "comlink";
import type { AlgorithmRun } from "../../src/maxsum/internal.js";
import { type ChartStyle, renderChart, sumsChart } from "../../src/report/charts/internal.js";

/** The SVG stands in the page, so its colours can follow the theme. */
const WIDE: ChartStyle = {
  width: 440,
  height: 340,
  padding: 4,
  titled: false,
  legendBelow: false,
  curves: ["var(--player-0)", "var(--player-1)", "var(--accent)", "var(--ink)"],
  ink: "var(--ink)",
  paper: "var(--surface)",
  grid: "var(--line)",
  frame: "var(--line-strong)",
};
const NARROW: ChartStyle = { ...WIDE, width: 230, height: 260, legendBelow: true };

const api = {
  /** As SVG text, in two widths. */
  async draw(runs: AlgorithmRun[], figure: "seconds" | "additions"): Promise<{ wide: string; narrow: string }> {
    const chart = sumsChart(runs, figure);
    return { wide: await renderChart(chart, WIDE), narrow: await renderChart(chart, NARROW) };
  },
};

export type PlotsApi = typeof api;
expose(api);
