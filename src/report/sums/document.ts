import type { Content } from "pdfmake/interfaces.js";
import { formatCount, formatSeconds } from "../../common/format.js";
import type { Law } from "../../growth/index.js";
import type { AlgorithmName } from "../../maxsum/index.js";
import type { SumsStudy } from "../../maxsum/node/index.js";
import type { Author } from "../pdf/author.js";
import { BODY_FONT } from "../pdf/fonts.js";
import { describeMachine, type Machine } from "../machine.js";
import { caption, facts, heading, paragraph, renderReport, table } from "../pdf/layout.js";
import { agreement, describeExponent, describeFit, worst } from "./verdict.js";

export interface StudyWithCharts extends SumsStudy {
  /** As SVG text. */
  charts: { time: string; additions: string };
}

const EXPECTED: Record<AlgorithmName, Law> = {
  maxSubSum1: "n^3",
  maxSubSum2: "n^2",
  maxSubSum3: "n log n",
  maxSubSum4: "n",
};

const PROBLEM =
  "Given a sequence of n integers, some of them perhaps negative, find the largest sum of consecutive ones, " +
  "taking it to be 0 if all are negative. This report times four algorithms for it, which should grow as " +
  "n³, n², n log n and n, and counts the additions that each makes.";

/** One line on the results, and one for each algorithm. */
function conclusions({ runs, fits }: SumsStudy): string[] {
  const disputed = runs.find((run) => runs.some((other) => other.n === run.n && other.result !== run.result));
  const lines = fits.map(({ algorithm, time, additions }) => {
    const law = EXPECTED[algorithm];
    const verdict = worst([agreement(time, law), agreement(additions, law)]);
    return `${algorithm}: ${verdict}. Times fit ${describeFit(time, law)}; additions fit ${describeFit(additions, law)}.`;
  });
  return [
    disputed
      ? `Not as expected: the algorithms give different sums at n = ${formatCount(disputed.n)}.`
      : "All four algorithms give the same sum at every size.",
    ...lines,
  ];
}

function resultsTable({ runs, fits }: SumsStudy): Content {
  const rows = [...new Set(runs.map((run) => run.n))].map((n) => {
    const atSize = fits.flatMap(({ algorithm }) => runs.filter((run) => run.n === n && run.algorithm === algorithm));
    const sums = [...new Set(atSize.map((run) => formatCount(run.result)))].join(" / ");
    return [formatCount(n), sums, ...atSize.flatMap((run) => [formatSeconds(run.seconds), formatCount(run.additions)])];
  });
  const headings = [
    ["", "", ...fits.flatMap(({ algorithm }) => [{ text: algorithm, colSpan: 2 }, ""])],
    ["n", "Sum", ...fits.flatMap(() => ["Time", "Additions"])],
  ];
  return table(headings, rows, [26, 24, 42, 56, ...fits.slice(1).flatMap(() => ["*", 46])], "r".repeat(10));
}

export function renderSumsReport(author: Author, machine: Machine, study: StudyWithCharts): Promise<Uint8Array> {
  const plot = (svg: string): Content => ({ svg, fit: [504, 320], font: BODY_FONT, alignment: "center" });
  const slopes = study.fits.map(
    ({ algorithm, time }) => `${algorithm}\u00a0${describeExponent(time).replaceAll(" ", "\u00a0")}`,
  );
  return renderReport("Maximum subsequence sum", author, [
    heading("A. The problem"),
    paragraph(PROBLEM),
    heading("B. The machine"),
    facts(describeMachine(machine), 70),
    heading("C. Results"),
    plot(study.charts.time),
    caption(
      "Figure 1. Running time against n. Both axes are logarithmic, so a curve’s slope is its exponent. " +
        `The slopes over the larger sizes, with 95% intervals: ${slopes.join(", ")}.`,
    ),
    { stack: [plot(study.charts.additions)], pageBreak: "before" },
    caption("Figure 2. Additions of sequence values against n. They are counted in separate, untimed calls."),
    resultsTable(study),
    caption("Table 1. The largest sum, and the time and additions of one call."),
    { text: "Are the results as expected?", bold: true, margin: [0, 4, 0, 3] },
    { stack: conclusions(study), fontSize: 9 },
  ]);
}
