/** The plot of `abax growth`: each candidate's measurements as points, and its fitted law as a line. */
import type { Growth } from "../../growth/index.js";
import { describeLaws, valueAt } from "../../growth/internal.js";
import type { Chart } from "./chart.js";
import { countAxis, type LogAxis, sizeAxis, timeAxis } from "./log-axis.js";

const LINE_STEPS = 60;

function describePoints({ source, unit }: Growth): string {
  if (source === "table") return "the table's values";
  if (unit === "operations") return "counts";
  if (unit === "instructions") return "instructions of a run, with start-up";
  if (source === "printed") return "the median of the times that the programs printed";
  return source === "programs" ? "median CPU time of a run, with start-up" : "median CPU time of warmed-up calls";
}

function valueAxis({ source, unit }: Growth, values: number[]): LogAxis {
  const suffix = source ? "" : " per call";
  if (unit === "seconds") return timeAxis(`Time${suffix}`, values);
  if (unit === "instructions") return countAxis("Instructions", values);
  return countAxis(unit === "operations" ? `Operations${suffix}` : "Value", values);
}

function legendLabel(fit: Growth["fits"][number]): string {
  if (fit.law === "none") return `${fit.name}: no law fits`;
  return `${fit.name}: ${fit.alsoFits.length > 0 ? "unclear, " : ""}${describeLaws(fit)}`;
}

export function growthChart(subject: string, growth: Growth): Chart | undefined {
  const points: Chart["points"] = [];
  const lines: Chart["points"] = [];
  for (const fit of growth.fits) {
    const label = legendLabel(fit);
    // A log scale has no place for 0.
    const own = growth.measurements.filter(({ name, value }) => name === fit.name && value > 0);
    points.push(...own.map(({ n, value }) => ({ curve: label, x: n, y: value })));
    if (!fit.curve || own.length === 0) continue;
    const first = own[0].n;
    const last = own[own.length - 1].n;
    for (let step = 0; step <= LINE_STEPS; step++) {
      const n = first * (last / first) ** (step / LINE_STEPS);
      lines.push({ curve: label, x: n, y: valueAt(fit.curve, n) });
    }
  }
  if (points.length === 0) return undefined;
  const sizes = points.map(({ x }) => x);
  const values = points.map(({ y }) => y);
  const y = valueAxis(growth, values);
  return {
    title: `Growth of ${subject}`,
    subtitle: `Points: ${describePoints(growth)}. Lines: the law, where only one fits.`,
    x: sizeAxis("Input size n", sizes),
    y,
    points,
    // A line may leave the axis by a little, into the plot's padding.
    lines: lines.filter((point) => point.y >= y.domain[0] / 1.1 && point.y <= y.domain[1] * 1.1),
    legend: "right",
  };
}
