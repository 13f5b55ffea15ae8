/** The five lines that end the report: whether the plots are as the analysis predicts, and why or why not. */
import { formatCount } from "../../common/format.js";
import type { Law } from "../../growth/index.js";
import type { AlgorithmName } from "../../maxsum/index.js";
import type { SumsStudy } from "../../maxsum/node/index.js";
import { formatLaw } from "../format-law.js";

interface Analysis {
  law: Law;
  /** Why the algorithm has that law. It shares one printed line with a remark on the times. */
  reason: string;
  formula: string;
  additions: (n: number) => number;
}

export const ANALYSES: Record<AlgorithmName, Analysis> = {
  maxSubSum1: {
    law: "n^3",
    reason: "three nested loops sum each range anew",
    formula: "n(n+1)(n+2)/6",
    additions: (n) => (n * (n + 1) * (n + 2)) / 6,
  },
  maxSubSum2: {
    law: "n^2",
    reason: "two nested loops add once per range",
    formula: "n(n+1)/2",
    additions: (n) => (n * (n + 1)) / 2,
  },
  maxSubSum3: {
    law: "n log n",
    reason: "log n levels each add n values",
    formula: "n log₂n + n − 1 where n is a power of 2",
    additions: (n) => {
      const levels = Math.ceil(Math.log2(n));
      return n * levels - 2 ** levels + 2 * n - 1;
    },
  },
  maxSubSum4: { law: "n", reason: "one loop adds each value once", formula: "n", additions: (n) => n },
};

interface Finding {
  text: string;
  /** What contradicts the analysis, if anything does. */
  against?: "additions" | "times";
}

/** Additions are exact, so they are held to their formula and settle the law. Times can only agree with it or not. */
function findingOn({ algorithm, time, additions }: SumsStudy["fits"][number], runs: SumsStudy["runs"]): Finding {
  const { law, reason, additions: predicted } = ANALYSES[algorithm];
  const wrong = runs.find((run) => run.algorithm === algorithm && run.additions !== predicted(run.n));
  if (wrong) {
    const counts = `${formatCount(wrong.additions)} additions, where its analysis gives ${formatCount(predicted(wrong.n))}`;
    return {
      text: `${algorithm} is not as expected: at n = ${formatCount(wrong.n)} it made ${counts}.`,
      against: "additions",
    };
  }
  const claim = `${algorithm} is ${formatLaw(law)} because ${reason}.`;
  const possible = [time.law, ...time.alsoFits].filter((each) => !["none", "unclear"].includes(each));
  if (possible.includes(law)) {
    // A fitted power such as n^1.97 is the same law, measured.
    const others = possible.filter((each) => each !== law && !each.includes("."));
    if (others.length === 0) return { text: `${claim} Its times grow the same way.` };
    const rivals = others.length === 1 ? formatLaw(others[0]) : "other laws";
    return { text: `${claim} Times fit ${rivals} too, so the counts decide.` };
  }
  if (possible.length === 0 || !time.exponent || !additions.exponent) {
    return { text: `${claim} Times fit no law, so the counts decide.` };
  }
  const remark =
    time.exponent.value < additions.exponent.value
      ? "Times rise less, likely from a call’s fixed cost."
      : "Times rise more, likely from caches or load.";
  return { text: `${claim} ${remark}`, against: "times" };
}

function overall(findings: Finding[], runs: SumsStudy["runs"]): string {
  const disputed = runs.find((run) => runs.some((other) => other.n === run.n && other.result !== run.result));
  if (disputed)
    return `No: the algorithms give different sums at n = ${formatCount(disputed.n)}, so one of them is faulty.`;
  if (findings.some(({ against }) => against === "additions")) {
    return "No: the algorithms give the same sum, but not all make the additions that their analysis predicts.";
  }
  const agreed = "the algorithms give the same sum, each count equals its formula";
  return findings.some(({ against }) => against === "times")
    ? `Partly: ${agreed}, but some times depart from the counts.`
    : `Yes: ${agreed}, and no times contradict the counts.`;
}

/** The answer, and then a line for each algorithm. */
export function conclusions({ runs, fits }: SumsStudy): string[] {
  const findings = fits.map((fit) => findingOn(fit, runs));
  return [overall(findings, runs), ...findings.map(({ text }) => text)];
}
