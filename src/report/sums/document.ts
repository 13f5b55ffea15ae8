import type { Content } from "pdfmake/interfaces.js";
import { formatCount, formatMicroseconds } from "../../common/format.js";
import type { Fit } from "../../growth/index.js";
import type { SumsStudy } from "../../maxsum/node/index.js";
import type { Author } from "../pdf/author.js";
import { BODY_FONT } from "../pdf/fonts.js";
import { describeMachine, type Machine } from "../machine.js";
import { caption, facts, heading, paragraph, renderReport, table } from "../pdf/layout.js";
import { ANALYSES, conclusions } from "./conclusions.js";

export interface StudyWithCharts extends SumsStudy {
  /** As SVG text. */
  charts: { time: string; additions: string };
}

const PROBLEM =
  "Given a sequence of n integers, some of them perhaps negative, find the largest sum of consecutive ones, " +
  "taking it to be 0 if all are negative. This report times four algorithms for it, which should grow as " +
  "n³, n², n log n and n, and counts the additions that each makes.";

function describeExponent({ exponent }: Fit): string {
  const figure = (value: number): string => value.toFixed(2).replace("-", "−");
  return exponent ? `${figure(exponent.value)} ± ${figure((exponent.high - exponent.low) / 2)}` : "undetermined";
}

/** The curves of maxSubSum2 and maxSubSum3 usually cross, which the laws alone do not explain. */
function describeCrossing({ runs }: SumsStudy): string {
  const [quadratic, recursive] = ["maxSubSum2", "maxSubSum3"].map((name) =>
    runs.filter((run) => run.algorithm === name),
  );
  const overtakes = recursive.findIndex((run, i) => run.seconds < quadratic[i]?.seconds);
  if (overtakes < 1) return "";
  return ` Below n = ${formatCount(recursive[overtakes].n)}, maxSubSum3 is slower than maxSubSum2, as its recursive calls cost more than the additions that they save.`;
}

function resultsTable({ runs, fits }: SumsStudy): Content {
  const rows = [...new Set(runs.map((run) => run.n))].map((n) => {
    const atSize = fits.flatMap(({ algorithm }) => runs.filter((run) => run.n === n && run.algorithm === algorithm));
    const sums = [...new Set(atSize.map((run) => formatCount(run.result)))].join(" / ");
    return [
      formatCount(n),
      sums,
      ...atSize.flatMap((run) => [formatMicroseconds(run.seconds), formatCount(run.additions)]),
    ];
  });
  const headings = [
    ["", "", ...fits.flatMap(({ algorithm }) => [{ text: algorithm, colSpan: 2 }, ""])],
    ["n", "Sum", ...fits.flatMap(() => ["Time, µs", "Additions"])],
  ];
  return table(headings, rows, [26, 24, 42, 56, ...fits.slice(1).flatMap(() => ["*", 46])], "r".repeat(10));
}

export function renderSumsReport(author: Author, machine: Machine, study: StudyWithCharts): Promise<Uint8Array> {
  const plot = (svg: string): Content => ({ svg, fit: [504, 320], font: BODY_FONT, alignment: "center" });
  const slopes = study.fits.map(
    ({ algorithm, time }) => `${algorithm}\u00a0${describeExponent(time).replaceAll(" ", "\u00a0")}`,
  );
  const formulas = study.fits.map(({ algorithm }) => `${algorithm}, ${ANALYSES[algorithm].formula}`);
  return renderReport("Maximum subsequence sum", author, [
    heading("A. The problem"),
    paragraph(PROBLEM),
    heading("B. The machine"),
    facts(describeMachine(machine), 70),
    heading("C. Results"),
    plot(study.charts.time),
    caption(
      "Figure 1. Running time against n. Both axes are logarithmic, so a curve’s slope is its exponent. " +
        `The slopes over the larger sizes, with 95% intervals: ${slopes.join(", ")}.${describeCrossing(study)}`,
    ),
    { stack: [plot(study.charts.additions)], pageBreak: "before" },
    caption(
      "Figure 2. Additions of sequence values against n, counted in separate, untimed calls. " +
        `The analysis gives these formulas: ${formulas.join("; ")}.`,
    ),
    resultsTable(study),
    caption("Table 1. The largest sum, and the time in microseconds and the additions of one call."),
    { text: "Are the plots as expected?", bold: true, margin: [0, 4, 0, 3] },
    { stack: conclusions(study), fontSize: 8.5 },
  ]);
}
