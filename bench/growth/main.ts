/**
 * How often is a wrong law named alone? `--tuning` takes the algorithms on which the fitter's constants were set.
 * `--runs N` for each algorithm; `--counts` fits their steps; `--save FILE` keeps the measurements, and `--load FILE` fits saved ones.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { formatTable } from "../../src/common/format.js";
import { fitGrowth } from "../../src/growth/fit.js";
import { judgeLaw } from "../../src/growth/fit/judge-law.js";
import { isNamedLaw, type Law, LAWS, powerOf } from "../../src/growth/laws.js";
import type { Measurement } from "../../src/growth/measure.js";
import { KNOWN } from "./algorithms.js";
import { HELD_OUT } from "./held-out.js";

interface Run {
  algorithm: string;
  measurements: Measurement[];
}

/** A fitted exponent this near to the true one is right. */
const POWER_TOLERANCE = 0.1;
/** The fastest named law that is slower than each of those outside. */
const NEXT_NAMED: Record<string, Law | undefined> = { "n log log n": "n log n", "n log^2 n": "n^2" };

const { values: flags } = parseArgs({
  options: {
    runs: { type: "string", default: "6" },
    counts: { type: "boolean", default: false },
    tuning: { type: "boolean", default: false },
    save: { type: "string" },
    load: { type: "string" },
  },
});
if (!/^[1-9]\d*$/.test(flags.runs)) throw new Error("--runs takes a whole number above 0");
if (flags.tuning && flags.counts) throw new Error("the tuning algorithms do not count their steps");
const algorithms = flags.tuning ? KNOWN : HELD_OUT;

async function record(runs: number): Promise<Run[]> {
  // The candidates' processes start from built files.
  const built = new URL("../../dist/growth/index.js", import.meta.url).href;
  const { measureGrowth } = (await import(built)) as typeof import("../../src/growth/index.js");
  const file = `bench/growth/${flags.tuning ? "algorithms" : "held-out"}.ts`;
  const recorded = [];
  for (let seed = 1; seed <= runs; seed++) {
    for (const algorithm of Object.keys(algorithms)) {
      process.env.ALGORITHM = algorithm;
      const { measurements, failures } = await measureGrowth(file, { seed, counts: flags.counts });
      if (failures.length > 0) console.warn(`${algorithm}: ${failures[0].message}`);
      recorded.push({ algorithm, measurements });
    }
  }
  return recorded;
}

function isRight(law: Law, truth: string): boolean {
  return (
    law === truth ||
    (!isNamedLaw(law) && !isNamedLaw(truth) && Math.abs(powerOf(law) - powerOf(truth)) <= POWER_TOLERANCE)
  );
}

/** The named laws that promise more speed than the true one. */
function fasterLaws(truth: string): readonly Law[] {
  const next =
    NEXT_NAMED[truth] ?? LAWS.find((law) => law === truth) ?? LAWS.find((law) => powerOf(law) > powerOf(truth));
  return LAWS.filter((_, i) => i < LAWS.findIndex((law) => law === next));
}

function judge({ algorithm, measurements }: Run): { algorithm: string; marks: boolean[] } {
  const truth = algorithms[algorithm].law;
  const points = measurements.flatMap(({ n, samples }) => samples.map((value) => ({ n, value })));
  const fit = fitGrowth(points, { exact: flags.counts });
  const { law, alsoFits } = fit;
  const marks = [
    isRight(law, truth),
    [law, ...alsoFits].some((each) => isRight(each, truth)),
    law === "none",
    law !== "none" && alsoFits.length === 0 && !isRight(law, truth),
    judgeLaw(fit, truth as Law, flags.counts).ok,
    fasterLaws(truth).some((faster) => judgeLaw(fit, faster, flags.counts).ok),
  ];
  return { algorithm, marks };
}

const runs = flags.load ? (JSON.parse(readFileSync(flags.load, "utf8")) as Run[]) : await record(Number(flags.runs));
if (flags.save) writeFileSync(flags.save, JSON.stringify(runs));

const outcomes = runs.map(judge);
const tallies = (some: typeof outcomes): string[] => [
  String(some.length),
  ...some[0].marks.map((_, i) => String(some.filter(({ marks }) => marks[i]).length)),
];
const rows = Object.entries(algorithms).map(([name, { law }]) => [
  name,
  law,
  ...tallies(outcomes.filter(({ algorithm }) => algorithm === name)),
]);
const header = ["algorithm", "law", "runs", "first", "named", "none", "wrong alone", "true passes", "faster passes"];
console.log(formatTable([header, ...rows, ["all", "", ...tallies(outcomes)]], "llrrrrrrr"));
