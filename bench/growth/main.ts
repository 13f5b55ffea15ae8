/**
 * How often is the true law named, with the other core busy? Beside it, a plain least-squares pick on the same timings.
 * `--runs N` for each algorithm; `--save FILE` keeps the timings, and `--load FILE` fits saved ones instead of measuring.
 */
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { formatTable } from "../../src/common/format.js";
import { fitGrowth } from "../../src/growth/fit.js";
import { type Law, LAWS, logOfShape, SHAPES } from "../../src/growth/laws.js";
import type { Measurement } from "../../src/growth/measure.js";
import { KNOWN } from "./algorithms.js";

interface Run {
  algorithm: string;
  measurements: Measurement[];
}

/** Ends by itself if the benchmark is killed. */
const SPIN = "for (const parent = process.ppid; process.ppid === parent; ) for (let i = 0; i < 1e8; i++);";

async function record(runs: number): Promise<Run[]> {
  // The candidates' processes start from built files.
  const built = new URL("../../dist/growth/index.js", import.meta.url).href;
  const { measureGrowth } = (await import(built)) as typeof import("../../src/growth/index.js");
  const busy = spawn(process.execPath, ["-e", SPIN], { stdio: "ignore" });
  const recorded = [];
  try {
    for (let seed = 1; seed <= runs; seed++) {
      for (const algorithm of Object.keys(KNOWN)) {
        process.env.ALGORITHM = algorithm;
        const { measurements, failures } = await measureGrowth("bench/growth/algorithms.ts", { seed });
        if (failures.length > 0) throw new Error(`${algorithm}: ${failures[0].message}`);
        recorded.push({ algorithm, measurements });
      }
    }
  } finally {
    busy.kill();
  }
  return recorded;
}

/** Google Benchmark's method, here with 2^n added: time = factor × law(n), and the least squared error wins. */
function leastSquares(measurements: Measurement[]): Law {
  const total = (term: (measurement: Measurement) => number): number =>
    measurements.reduce((sum, each) => sum + term(each), 0);
  const errors = LAWS.map((law) => {
    const curve = (n: number): number => Math.exp(logOfShape(SHAPES[law], n));
    const factor = total(({ n, value }) => value * curve(n)) / total(({ n }) => curve(n) ** 2);
    const error = total(({ n, value }) => (value - factor * curve(n)) ** 2);
    return Number.isNaN(error) ? Infinity : error;
  });
  return LAWS[errors.indexOf(Math.min(...errors))];
}

const { values: flags } = parseArgs({
  options: { runs: { type: "string", default: "10" }, save: { type: "string" }, load: { type: "string" } },
});
if (!/^[1-9]\d*$/.test(flags.runs)) throw new Error("--runs takes a whole number above 0");
const runs = flags.load ? (JSON.parse(readFileSync(flags.load, "utf8")) as Run[]) : await record(Number(flags.runs));
if (flags.save) writeFileSync(flags.save, JSON.stringify(runs));

const outcomes = runs.map(({ algorithm, measurements }) => {
  const truth = KNOWN[algorithm].law;
  const { law, alsoFits } = fitGrowth(measurements.flatMap(({ n, samples }) => samples.map((value) => ({ n, value }))));
  const named = [law, ...alsoFits];
  return {
    algorithm,
    marks: [law === truth, named.includes(truth), named.length <= 2, leastSquares(measurements) === truth],
  };
});
const rates = (some: typeof outcomes): string[] =>
  some[0].marks.map((_, i) => {
    const hits = some.filter(({ marks }) => marks[i]).length;
    return some === outcomes ? `${((100 * hits) / some.length).toFixed(1)}%` : `${hits}/${some.length}`;
  });
const rows = Object.entries(KNOWN).map(([name, { law }]) => [
  name,
  law,
  ...rates(outcomes.filter(({ algorithm }) => algorithm === name)),
]);
const header = ["algorithm", "law", "named first", "among those named", "at most two named", "least squares"];
console.log(
  formatTable(
    [header, ...rows, [`all ${runs.length} runs`, "", ...rates(outcomes)], ["target", "", "90%", "99%", "100%"]],
    "llrrrr",
  ),
);
