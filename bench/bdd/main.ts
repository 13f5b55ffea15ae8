/** `npm run bench -- bdd`: the same operations on Abax, BuDDy and, if it is given, CUDD. */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { integer } from "../../src/cli/options.js";
import { formatSeconds, plural } from "../../src/common/format.js";
import { median } from "../measure.js";
import { HELD_BACK_FAMILIES } from "./held-back.js";
import { type Figures, jobTable, kindTable, type Result } from "./report.js";
import { ABAX, buddy, cudd, emptyNodeMebibytes, run, type Run, type Side } from "./sides.js";
import { circuitWorkloads, KINDS, TUNING_FAMILIES, type Workload, workloadsOf } from "./workloads.js";

const STARTS = 11;
/** The peers count in floating point. */
const ANSWER_TOLERANCE = 1e-6;
/** Abax gets this many times a peer's limit, so that a bad ratio is still measured. */
const OUR_LIMIT_FACTOR = 10;

const program = new Command("bdd")
  .option("--rounds <n>", "runs of each side", integer(1, 99), 3)
  .option("--only <names...>", `jobs, families, kinds (${KINDS.join(", ")}) or start`)
  .option("--cudd <prefix>", "where CUDD 3 is installed")
  .option("--circuits <folder>", "ISCAS'85 circuits, as c432.bench and so on", "../shared/bdd/circuits")
  .option("--limit <seconds>", "CPU time at which a peer is cut off", integer(1, 3600), 3)
  .option("--held-back", "run the families that are kept out of tuning, and no others")
  .option("--scripts <folder>", "only write each chosen script there, as NAME.bin");
const options = program.parse().opts<{
  rounds: number;
  only?: string[];
  cudd?: string;
  circuits: string;
  limit: number;
  heldBack?: true;
  scripts?: string;
}>();

function checkAgreement({ name }: Workload, runs: Run[]): void {
  for (const { answers } of runs) {
    const expected = runs[0].answers;
    const agree = expected.every((answer, i) => Math.abs(answer - answers[i]) < ANSWER_TOLERANCE);
    if (!agree) throw new Error(`the libraries disagree on ${name}: ${expected.join()} and ${answers.join()}`);
  }
}

function medians(runs: Run[]): Figures | undefined {
  if (runs.length < options.rounds) return undefined;
  const of = (figure: keyof Figures): number => median(runs.map((each) => each[figure]));
  return { seconds: of("seconds"), mebibytes: of("mebibytes"), nodes: of("nodes") };
}

/** The sides take turns, so that a change in the machine's speed affects them alike. One that is cut off runs no more. */
function measure(workload: Workload, peers: Side[], folder: string): Result {
  const file = join(folder, "script");
  writeFileSync(file, workload.script().toBytes());
  const sides = [ABAX, ...peers];
  const runs = sides.map((): Run[] => []);
  for (let round = 0; round < options.rounds; round++) {
    for (const [i, side] of sides.entries()) {
      if (runs[i].length < round) continue;
      const finished = run(side, file, workload, options.limit * (side === ABAX ? OUR_LIMIT_FACTOR : 1));
      if (finished) runs[i].push(finished);
    }
  }
  checkAgreement(workload, runs.flat());
  const [ours, ...theirs] = runs.map(medians);
  return { workload, ours, peers: new Map(peers.map(({ name }, i) => [name, theirs[i]])) };
}

function reportWorkloads(chosen: Workload[]): void {
  const folder = mkdtempSync(join(tmpdir(), "abax-bench-"));
  try {
    const peers = [buddy(folder), ...(options.cudd === undefined ? [] : [cudd(folder, options.cudd)])];
    const nodeMebibytes = emptyNodeMebibytes();
    console.log(`Medians of ${plural(options.rounds, "round")}. The counts are checked to agree.`);
    console.log("A ratio is our figure over the best of the peers that finish. BuDDy has no complement edges.");
    console.log(`"Less Node" leaves out the ${nodeMebibytes.toFixed(0)} MiB of an empty Node.`);
    const kinds = [...new Set(chosen.map(({ kind }) => kind))].map((kind) => {
      const able = peers.filter((peer) => peer.hasZdds || kind !== "zdd");
      const results = chosen.filter((job) => job.kind === kind).map((job) => measure(job, able, folder));
      console.log(`\n${jobTable(results, nodeMebibytes)}`);
      return results;
    });
    console.log(`\nGeometric means of the ratios, and the worst\n${kindTable(kinds, nodeMebibytes)}`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function writeScripts(chosen: Workload[], folder: string): void {
  mkdirSync(folder, { recursive: true });
  for (const workload of chosen) writeFileSync(join(folder, `${workload.name}.bin`), workload.script().toBytes());
}

function reportStart(): void {
  const start = (): number => Number(execFileSync(process.execPath, ["bench/bdd/start.js"], { encoding: "utf8" }));
  const seconds = median(Array.from({ length: STARTS }, start));
  console.log(`Importing abax/bdd and making a manager: ${formatSeconds(seconds)}, median of ${STARTS} processes.`);
}

function tuningWorkloads(): Workload[] {
  const circuits = circuitWorkloads(options.circuits);
  if (circuits.length === 0) console.log(`${options.circuits} has no circuits, so they are skipped. Give --circuits.`);
  return [...TUNING_FAMILIES.flatMap(workloadsOf), ...circuits];
}

const available = options.heldBack ? HELD_BACK_FAMILIES.flatMap(workloadsOf) : tuningWorkloads();
const namesOf = ({ kind, family, name }: Workload): string[] => [kind, family, name];
const known = new Set(["start", ...available.flatMap(namesOf)]);
const only = options.only ?? [...known];
if (!only.every((name) => known.has(name))) program.error(`error: --only takes ${[...known].join(", ")}`);
const chosen = available.filter((workload) => namesOf(workload).some((name) => only.includes(name)));
if (options.scripts !== undefined) writeScripts(chosen, options.scripts);
else {
  if (only.includes("start")) reportStart();
  if (chosen.length > 0) reportWorkloads(chosen);
}
