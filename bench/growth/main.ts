/**
 * How often does `abax growth --run` decide a law on a busy machine, and how often wrongly? It measures 30 programs
 * beside two busy loops, `--jobs N` at a time. `--save FILE` adds each result to a file as it comes, and skips the programs that are in it.
 */
import { execFileSync, spawn } from "node:child_process";
import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { formatTable } from "../../src/common/format.js";
import { judgeLaw } from "../../src/growth/expectations.js";
import { describeLaws } from "../../src/growth/fit.js";
import { type CheckedGrowth, type Law, measurePrograms } from "../../src/growth/index.js";
import { LAWS } from "../../src/growth/laws.js";

const SOURCES = "bench/growth/programs";
const build = mkdtempSync(join(tmpdir(), "abax-growth-"));

const LANGUAGES: Record<string, { command: string; laws: Partial<Record<Law, string[]>> }> = {
  "C++": {
    command: join(build, "programs"),
    laws: {
      n: ["wordCounts", "breadthFirst"],
      "n log n": ["heapDrain", "orderedMap"],
      "n^2": ["bubbleSort", "eraseFront"],
      "n^2 log n": ["threeSum"],
      "n^3": ["matrixProduct"],
      "2^n": ["subsetSum"],
    },
  },
  Python: {
    command: `python3 ${SOURCES}/programs.py`,
    laws: {
      n: ["two_sum", "brackets"],
      "n log n": ["quicksort", "heap_sort"],
      "n^2": ["selection_sort", "common_items", "edit_distance"],
      "n^3": ["floyd_warshall"],
      "2^n": ["fibonacci"],
    },
  },
  Java: {
    command: `java -cp ${build} Programs`,
    laws: {
      n: ["slidingMaximum"],
      "n log n": ["treeMap", "arraySort"],
      "n^2": ["linkedListGet", "inversions"],
      "n^3": ["triangles"],
    },
  },
  JavaScript: {
    command: `node ${SOURCES}/programs.mjs`,
    laws: {
      n: ["distinct", "pipeline"],
      "n log n": ["mergeSort"],
      "n^2": ["indexOfDuplicates", "spreadReduce"],
      "2^n": ["hanoi"],
    },
  },
};

const { values: flags } = parseArgs({ options: { jobs: { type: "string", default: "1" }, save: { type: "string" } } });
if (!/^[1-9]\d*$/.test(flags.jobs)) throw new Error("--jobs takes a whole number above 0");

const saved = flags.save && existsSync(flags.save) ? readFileSync(flags.save, "utf8").split("\n").filter(Boolean) : [];
const results = saved.map((line) => JSON.parse(line) as CheckedGrowth);
const waiting = Object.entries(LANGUAGES)
  .flatMap(([language, { command, laws }]) =>
    Object.entries(laws).flatMap(([law, names = []]) =>
      names.map((name) => ({ name: `${language} ${name}`, command: `${command} ${name} {n}`, law: law as Law })),
    ),
  )
  .filter(({ name }) => !results.some(({ checks }) => checks[0].name === name));

async function work(): Promise<void> {
  for (let next = waiting.shift(); next; next = waiting.shift()) {
    const result = await measurePrograms([next], { expect: [{ law: next.law }] });
    results.push(result);
    if (flags.save) appendFileSync(flags.save, `${JSON.stringify(result)}\n`);
  }
}

// Each loop ends by itself if this process is killed.
const loops = [1, 2].map(() => spawn("bash", ["-c", `while kill -0 ${process.pid}; do :; done`], { stdio: "ignore" }));
try {
  execFileSync("g++", ["-O2", "-o", join(build, "programs"), `${SOURCES}/programs.cpp`]);
  execFileSync("javac", ["-d", build, `${SOURCES}/Programs.java`]);
  await Promise.all(Array.from({ length: Number(flags.jobs) }, work));
} finally {
  for (const loop of loops) loop.kill();
  rmSync(build, { recursive: true });
}

const outcomes = results.map(({ fits: [fit], checks: [{ name, expected, verdict }] }) => {
  const passesAnother = LAWS.some((law) => law !== expected && judgeLaw(fit, law, true) === "pass");
  return {
    row: [name, expected, describeLaws(fit), fit.basis ?? "", verdict],
    decided: verdict !== "unclear",
    "wrong verdicts": verdict === "fail" || passesAnother,
    "wrong laws": !["unclear", "none", expected].includes(fit.law),
  };
});
console.log(
  formatTable([["program", "true law", "found", "from", "verdict"], ...outcomes.map(({ row }) => row).sort()], "lllll"),
);
for (const mark of ["decided", "wrong verdicts", "wrong laws"] as const) {
  console.log(`${mark}: ${outcomes.filter((outcome) => outcome[mark]).length} of ${outcomes.length}`);
}
