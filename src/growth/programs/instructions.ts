/** Counts a command's instructions with valgrind. The count does not depend on how fast or how busy the machine is. */
import { spawnSync } from "node:child_process";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fitGrowth, type Point, VISIBLE_WORK } from "../fit.js";
import { FEW_SIZES } from "../fit/formula.js";
import { type CommandResult, runCommand } from "./run-command.js";

/** Under valgrind, and without a JIT compiler, a program takes about this many times longer. */
export const SLOWDOWN = 30;
/** Sizes rise until the work equals start-up, and is at least this, which takes valgrind as long as its own start. */
const ENOUGH_INSTRUCTIONS = 2e8;
/** While the law is unclear, they rise until the work is this many times more. */
const PATIENCE = 8;

export const hasValgrind = (): boolean => spawnSync("valgrind", ["--version"]).status === 0;

/**
 * A JIT compiler makes steps cheaper at a moment that depends on the clock, and random hash seeds change the count in
 * each run. Node takes its seeds only as arguments. With a large young generation, its collector does not set in midway.
 */
const STEADY_RUNTIMES = `
export PYTHONHASHSEED=0 JAVA_TOOL_OPTIONS="-Xint -XX:+NeverActAsServerClassMachine -XX:-UsePerfData $JAVA_TOOL_OPTIONS"
node() { command node --jitless --single-threaded --hash-seed=1 --random-seed=1 --min-semi-space-size=128 "$@"; }
export -f node
`;

/** The count covers every process that the command starts. */
export async function countInstructions(command: string, timeout: number): Promise<CommandResult & { count: number }> {
  const folder = await mkdtemp(join(tmpdir(), "abax-instructions-"));
  try {
    const valgrind = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--trace-children=yes", "--vgdb=no"];
    const files = ["--cachegrind-out-file=/dev/null", `--log-file=${join(folder, "%p")}`];
    const run = await runCommand(STEADY_RUNTIMES + command, timeout, [...valgrind, ...files]);
    let count = 0;
    for (const name of await readdir(folder)) {
      const log = await readFile(join(folder, name), "utf8");
      count += Number(/ I +refs: +([\d,]+)/.exec(log)?.[1].replaceAll(",", "") ?? 0);
    }
    if (run.status !== "finished" || count > 0) return { ...run, count };
    return { status: "failed", message: "valgrind gave no count", wallSeconds: run.wallSeconds, count };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/**
 * The size to count next, after the smallest, which shows start-up. Each step about doubles the work. For a linear
 * program it doubles n, so that a table which grows by doubling is equally full at every size.
 * `largest` is the largest size that was timed. A program that did not get far is steep, and takes small steps.
 */
export function nextCountedSize(counts: readonly Point[], largest: number): number | undefined {
  const [{ value: startup }, last] = [counts[0], counts[counts.length - 1]];
  // Work is rarely visible below the square root of the size that took a second.
  if (counts.length === 1) return Math.max(last.n + 1, 2 ** Math.round(Math.log2(largest) / 2));
  const work = counts
    .map(({ n, value }) => ({ n, value: value - startup }))
    .filter(({ value }) => value >= startup * VISIBLE_WORK.counts);
  const enough = Math.max(startup, ENOUGH_INSTRUCTIONS);
  const done = last.value - startup;
  const isNamed = (): boolean => fitGrowth(counts, { exact: true, startup: true }).law !== "unclear";
  if (done >= PATIENCE * enough || (done >= enough && work.length >= FEW_SIZES && isNamed())) return undefined;

  let step = done < (startup * VISIBLE_WORK.counts) / 16 && largest > 10_000 ? 4 : 2;
  const before = counts[counts.length - 2];
  if (work.length > 0 && before.value - startup > (startup * VISIBLE_WORK.counts) / 16) {
    const power = Math.log(done / (before.value - startup)) / Math.log(last.n / before.n);
    step = 2 ** (1 / Math.max(1, Math.round(power) || 1));
  }
  const next = Math.max(last.n + 1, Math.round(last.n * (largest < 100 ? Math.min(step, 1.25) : step)));
  // A size that was not timed may be more than the program can take.
  return next <= largest ? next : undefined;
}
