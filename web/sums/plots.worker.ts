/** Vega compiles its expressions with eval, which the page forbids and a worker does not. */
import { expose } from "comlink";
import type { Run } from "../../src/maxsum/measure.js";
import { type Look, renderChart } from "../../src/report/chart.js";
import { sumsChart } from "../../src/report/sums-chart.js";

/** The SVG stands in the page, so its colours can follow the theme. */
const WIDE: Look = {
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
const NARROW: Look = { ...WIDE, width: 230, height: 260, legendBelow: true };

const api = {
  /** As SVG text, in two widths. */
  async draw(runs: Run[], figure: "seconds" | "additions"): Promise<{ wide: string; narrow: string }> {
    const chart = sumsChart(runs, figure);
    return { wide: await renderChart(chart, WIDE), narrow: await renderChart(chart, NARROW) };
  },
};

export type PlotsApi = typeof api;
expose(api);
