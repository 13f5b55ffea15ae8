/** Log-log line charts as SVG. Curves differ in marker and dash as well as colour, so they survive a grey printer. */
import * as vega from "vega";
import { compile, type TopLevelSpec } from "vega-lite";
import type { LogAxis } from "./log-axis.js";

export interface Chart {
  title: string;
  subtitle: string;
  x: LogAxis;
  y: LogAxis;
  /** The legend lists the curves in their order of appearance. */
  points: { curve: string; x: number; y: number }[];
  /** If given, the lines go through these and not through the points. */
  lines?: Chart["points"];
  /** Inside the plot by default. On the right it cannot hide a curve. */
  legend?: "top-left" | "right";
}

/** How a chart suits the place where it is shown. */
export interface ChartStyle {
  /** Of the plot, without its axes. */
  width: number;
  height: number;
  padding: number;
  /** False where the page has a caption of its own. */
  titled: boolean;
  /** For a plot too narrow to hold its legend. */
  legendBelow: boolean;
  curves: string[];
  ink: string;
  paper: string;
  grid: string;
  frame: string;
}

const PRINTED: ChartStyle = {
  width: 560,
  height: 380,
  padding: 16,
  titled: true,
  legendBelow: false,
  // From Okabe and Ito's palette for colour-blind readers.
  curves: ["#d55e00", "#0072b2", "#009e73", "#000000", "#cc79a7", "#e69f00"],
  ink: "#000",
  paper: "white",
  grid: "#e4e4e4",
  frame: "#888",
};

const SHAPES = ["circle", "square", "triangle-up", "diamond", "cross", "triangle-down"];
const DASHES = [
  [1, 0],
  [8, 3],
  [4, 3],
  [1.5, 2.5],
  [8, 3, 2, 3],
  [12, 6],
];

interface TextMetrics {
  width: (item: { fontSize: number }, text: string) => number;
}

// Without a canvas Vega allows 0.8 em a character, which leaves wide gaps. Helvetica's digits take 0.56.
(vega as unknown as { textMetrics: TextMetrics }).textMetrics.width = ({ fontSize }, text) =>
  0.56 * fontSize * String(text).length;

function axisEncoding(field: "x" | "y", { title, domain, ticks }: LogAxis): object {
  const values = ticks.map((tick) => tick.value);
  const labels = ticks.map((tick) => tick.label);
  const labelExpr = `${JSON.stringify(labels)}[indexof(${JSON.stringify(values)}, datum.value)]`;
  return {
    field,
    type: "quantitative",
    scale: { type: "log", domain, nice: false, padding: 12 },
    axis: { title, values, labelExpr, labelFlush: false },
  };
}

/** XML has no way to write control characters. */
const printable = (text: string): string => text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd");

function vegaLiteSpec(
  { title, subtitle, x, y, points: given, lines = given, legend = "top-left" }: Chart,
  style: ChartStyle,
): TopLevelSpec {
  const { width, height, padding, curves, ink, paper, grid, frame } = style;
  const withPrintableNames = (all: Chart["points"]): Chart["points"] =>
    all.map((point) => ({ ...point, curve: printable(point.curve) }));
  const points = withPrintableNames(given);
  const domain = [...new Set(points.map((point) => point.curve))];
  const byCurve = <T>(range: T[]): { field: string; scale: { domain: string[]; range: T[] } } => ({
    field: "curve",
    scale: { domain, range },
  });
  // Past six curves the colours repeat, so the shapes shift to keep each pair distinct.
  const shapes = domain.map((_, i) => SHAPES[(i + Math.floor(i / curves.length)) % SHAPES.length]);
  return {
    title: style.titled ? { text: printable(title), subtitle } : undefined,
    width,
    height,
    padding,
    background: paper,
    data: { values: points },
    encoding: { x: axisEncoding("x", x), y: axisEncoding("y", y), color: byCurve(curves) },
    layer: [
      {
        data: { values: withPrintableNames(lines) },
        mark: { type: "line", strokeWidth: 1.6 },
        encoding: { strokeDash: byCurve(DASHES) },
      },
      { mark: { type: "point", filled: true, size: 60, opacity: 1 }, encoding: { shape: byCurve(shapes) } },
    ],
    config: {
      font: "Helvetica, Arial, sans-serif",
      title: {
        fontSize: 17,
        subtitleFontSize: 12,
        subtitleColor: "#444",
        subtitlePadding: 6,
        offset: 12,
        anchor: "start",
        frame: "group",
      },
      axis: {
        labelFontSize: 12,
        titleFontSize: 13,
        titleFontWeight: "normal",
        titlePadding: 10,
        labelColor: ink,
        titleColor: ink,
        gridColor: grid,
      },
      legend: {
        title: null,
        symbolStrokeWidth: 0,
        orient: style.legendBelow ? "bottom" : legend,
        direction: "vertical",
        offset: 14,
        padding: 9,
        rowPadding: 5,
        labelFontSize: 12,
        labelLimit: 300,
        labelColor: ink,
        fillColor: paper,
        strokeColor: "#bbb",
      },
      view: { stroke: frame },
    },
  };
}

export async function renderChart(chart: Chart, style = PRINTED): Promise<string> {
  const view = new vega.View(vega.parse(compile(vegaLiteSpec(chart, style)).spec), { renderer: "none" });
  try {
    return await view.toSVG();
  } finally {
    view.finalize();
  }
}
