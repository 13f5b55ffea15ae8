/** `npm run bench -- maxsum [--length N] [--millions N]`: the linear algorithm beside g++ -O2, and on a stream. */
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { integer } from "../../src/cli/options.js";
import { formatCount, formatSeconds, formatTable } from "../../src/common/format.js";
import { Random } from "../../src/common/random.js";
import { maxSubSum4 } from "../../src/maxsum/index.js";
import { cpuSeconds, median } from "../measure.js";
import { BLOCK_LENGTH, stream } from "./stream.js";

const ROUNDS = 5;
const CALLS = 10;
/** The least and the greatest value. */
const SHAPES: Record<string, [number, number]> = {
  "rare resets": [-100, 110],
  "no drift": [-1000, 1000],
  "frequent resets": [-130, 70],
  "frequent resets, 31-bit values": [-(2 ** 31), 2 ** 30],
};

const { length, millions } = new Command("maxsum")
  .option("--length <n>", "values in the Int32Array", integer(10_000, 100_000_000), 10_000_000)
  .option("--millions <n>", "millions of numbers in each stream", integer(1, 1000), 100)
  .parse()
  .opts<{ length: number; millions: number }>();

function compare(name: string, program: string, file: string): string[] {
  const [least, greatest] = SHAPES[name];
  const random = new Random(name);
  const values = new Int32Array(length).map(() => least + (random.uint32() % (greatest - least + 1)));
  writeFileSync(file, values);
  const ours: number[] = [];
  const theirs: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    let best = maxSubSum4(values);
    const start = cpuSeconds();
    for (let call = 0; call < CALLS; call++) best = maxSubSum4(values);
    ours.push((cpuSeconds() - start) / CALLS);
    const [peerBest, seconds] = execFileSync(program, [file, String(CALLS)], { encoding: "utf8" })
      .split(" ")
      .map(Number);
    if (peerBest !== best) throw new Error(`${name}: ${best}, but C++ gave ${peerBest}`);
    theirs.push(seconds);
  }
  const times = [ours, theirs].map((samples) => formatSeconds(median(samples) / length));
  return [name, ...times, (median(ours) / median(theirs)).toFixed(2)];
}

// The streams go first: a child's peak memory counts that of the parent it was forked from.
const blocks = (millions * 1e6) / BLOCK_LENGTH;
const streams = [
  await stream("integers, one a line", blocks, "\n", 0),
  await stream("decimals, all on one line", blocks, ",", 2),
];
console.log(`${millions} million numbers through a pipe. The results are right. Target: under 200 MB.\n`);
console.log(formatTable([["", "CPU time", "a number", "peak memory"], ...streams], "lrrr"));

if (spawnSync("g++", ["--version"]).error) {
  console.log("\nSkipping the Int32Array: g++ is not installed (Debian package g++).");
} else {
  const folder = mkdtempSync(join(tmpdir(), "abax-bench-"));
  try {
    const program = join(folder, "linear");
    execFileSync("g++", ["-O2", "-std=c++17", "-o", program, "bench/maxsum/linear.cpp"]);
    const rows = Object.keys(SHAPES).map((name) => compare(name, program, join(folder, "values")));
    console.log(`\nAn Int32Array of ${formatCount(length)}: CPU time a value, median of ${ROUNDS} rounds.`);
    console.log("The results agree. The ratio is our time over the peer's. Target: 1.5 at most.\n");
    console.log(formatTable([["", "abax", "g++ -O2", "ratio"], ...rows], "lrrr"));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
