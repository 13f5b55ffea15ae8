/** `npm run bench -- bdd`: the same operations on Abax, BuDDy and, if it is given, CUDD. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { integer } from "../../src/cli/options.js";
import { formatCount, formatSeconds, formatTable, plural } from "../../src/common/format.js";
import { geometricMean, median } from "../measure.js";
import { ABAX, buddy, cudd, run, type Run, type Side } from "./sides.js";
import { KINDS, type Workload, workloads } from "./workloads.js";

const STARTS = 11;
/** The peers count in floating point. */
const ANSWER_TOLERANCE = 1e-6;

type Medians = Omit<Run, "answers">;

const program = new Command("bdd")
  .option("--rounds <n>", "runs of each side", integer(1, 99), 3)
  .option("--only <names...>", `workloads, kinds (${KINDS.join(", ")}) or start`)
  .option("--cudd <prefix>", "where CUDD 3 is installed")
  .option("--circuits <folder>", "ISCAS'85 circuits, as c432.bench and so on", "../shared/bdd/circuits");
const options = program.parse().opts<{ rounds: number; only?: string[]; cudd?: string; circuits: string }>();

/** The sides take turns, so that a change in the machine's speed affects them alike. */
function measure(workload: Workload, sides: Side[], folder: string): Medians[] {
  const file = join(folder, "script");
  writeFileSync(file, workload.script().toBytes());
  const rounds = Array.from({ length: options.rounds }, () => sides.map((side) => run(side, file, workload)));
  const expected = rounds[0][0].answers;
  for (const { answers } of rounds.flat()) {
    const agree = expected.every((answer, i) => Math.abs(answer - answers[i]) < ANSWER_TOLERANCE);
    if (!agree) throw new Error(`the libraries disagree on ${workload.name}: ${expected.join()} and ${answers.join()}`);
  }
  return sides.map((_, side) => {
    const of = (figure: keyof Medians): number => median(rounds.map((round) => round[side][figure]));
    return { seconds: of("seconds"), mebibytes: of("mebibytes"), nodes: of("nodes") };
  });
}

/** Our figure, and then each peer's with the ratio of ours to it. */
function comparison(names: string[], sides: Side[], figures: number[][], show: (value: number) => string): string {
  const peers = sides.slice(1);
  const ratios = peers.map((_, peer) => figures.map((row) => row[0] / row[peer + 1]));
  const summary = (title: string, summarise: (values: number[]) => number): string[] => [
    title,
    "",
    ...ratios.flatMap((values) => ["", summarise(values).toFixed(2)]),
  ];
  const rows = figures.map(([ours, ...theirs], row) => [
    names[row],
    show(ours),
    ...theirs.flatMap((value, peer) => [show(value), ratios[peer][row].toFixed(2)]),
  ]);
  const table = [
    ["", ABAX.name, ...peers.flatMap(({ name }) => [name, "ratio"])],
    ...rows,
    summary("geometric mean", geometricMean),
    summary("worst", (values) => Math.max(...values)),
  ];
  return formatTable(table, "l".padEnd(table[0].length, "r"));
}

function reportKind(chosen: Workload[], sides: Side[], folder: string): void {
  const { kind } = chosen[0];
  const results = chosen.map((workload) => measure(workload, sides, folder));
  const report = (title: string, figure: keyof Medians, show: (value: number) => string): void => {
    const names = chosen.map(({ name }) => name);
    const figures = results.map((row) => row.map((medians) => medians[figure]));
    console.log(`\n${kind}: ${title}\n${comparison(names, sides, figures, show)}`);
  };
  report("CPU time", "seconds", formatSeconds);
  report("peak memory of the process", "mebibytes", (mebibytes) => `${mebibytes.toFixed(0)} MiB`);
  if (kind === "reordering") report("final nodes (BuDDy has no complement edges)", "nodes", formatCount);
}

function reportWorkloads(chosen: Workload[]): void {
  const folder = mkdtempSync(join(tmpdir(), "abax-bench-"));
  try {
    const sides = [ABAX, buddy(folder), ...(options.cudd === undefined ? [] : [cudd(folder, options.cudd)])];
    console.log(
      `Medians of ${plural(options.rounds, "round")}. A ratio is our figure over the peer's. The counts are checked to agree.`,
    );
    for (const kind of KINDS) {
      const ofKind = chosen.filter((workload) => workload.kind === kind);
      const able = sides.filter((side) => side.hasZdds || kind !== "zdd");
      if (ofKind.length > 0) reportKind(ofKind, able, folder);
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function reportStart(): void {
  const start = (): number => Number(execFileSync(process.execPath, ["bench/bdd/start.js"], { encoding: "utf8" }));
  const seconds = median(Array.from({ length: STARTS }, start));
  console.log(`Importing abax/bdd and making a manager: ${formatSeconds(seconds)}, median of ${STARTS} processes.`);
}

const available = workloads(options.circuits);
const known = new Set(["start", ...available.flatMap(({ kind, name }) => [kind, name])]);
const only = options.only ?? [...known];
if (!only.every((name) => known.has(name))) program.error(`error: --only takes ${[...known].join(", ")}`);
if (!known.has("reordering")) console.log(`${options.circuits} has no circuits, so they are skipped. Give --circuits.`);
if (only.includes("start")) reportStart();
const chosen = available.filter(({ kind, name }) => only.includes(kind) || only.includes(name));
if (chosen.length > 0) reportWorkloads(chosen);
