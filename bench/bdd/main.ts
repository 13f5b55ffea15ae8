/** `npm run bench -- bdd [--rounds N] [--only NAME]`: whole processes of Abax and of BuDDy, in turn. */
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command, Option } from "commander";
import { integer } from "../../src/cli/options.js";
import { formatSeconds, formatTable, plural } from "../../src/common/format.js";
import { median } from "../measure.js";

/** `table` and `cache` are the best sizes found for BuDDy on each problem. Abax gets no settings. */
const PROBLEMS = [
  { puzzle: "queens", n: 11, count: 2680, nodes: 94_822, table: 2_500_000, cache: 32_000 },
  { puzzle: "queens", n: 12, count: 14_200, nodes: 435_170, table: 12_000_000, cache: 130_000 },
  { puzzle: "cube", n: 19, count: 0, nodes: 0, table: 2_000_000, cache: 130_000 },
  { puzzle: "cube", n: 20, count: 304, nodes: 8179, table: 8_000_000, cache: 1_000_000 },
].map((problem) => ({ ...problem, name: `${problem.puzzle}${problem.n}` }));
const STARTS = 11;

type Problem = (typeof PROBLEMS)[number];

interface Usage {
  seconds: number;
  mebibytes: number;
}

/** The driver's path, or null if something that the comparison needs is missing. */
function buildDriver(folder: string): string | null {
  const succeeds = (program: string, ...args: string[]): boolean =>
    spawnSync(program, args, { stdio: ["ignore", "ignore", "inherit"] }).status === 0;
  const driver = join(folder, "buddy");
  const built = succeeds("cc", "-O2", "-o", driver, "bench/bdd/buddy.c", "-lbdd", "-lm");
  return built && succeeds("time", "--version") ? driver : null;
}

function measure(command: string[], { name, count, nodes }: Problem, folder: string): Usage {
  const report = join(folder, "usage");
  const answer = execFileSync("time", ["-f", "%U %S %M", "-o", report, ...command], { encoding: "utf8" }).trim();
  if (answer !== `${count} ${nodes}`) throw new Error(`${command[0]} gave ${answer} on ${name}, not ${count} ${nodes}`);
  const [user, system, kibibytes] = readFileSync(report, "utf8").split(" ").map(Number);
  return { seconds: user + system, mebibytes: kibibytes / 1024 };
}

function compare(problem: Problem, driver: string, rounds: number, folder: string): string[] {
  const { puzzle, n, table, cache } = problem;
  const commands = [
    [process.execPath, "bench/bdd/puzzle.js", puzzle, String(n)],
    [driver, puzzle, ...[n, table, cache].map(String)],
  ];
  const runs = Array.from({ length: rounds }, () => commands.map((command) => measure(command, problem, folder)));
  const columns = (figure: keyof Usage, show: (value: number) => string): string[] => {
    const [ours, theirs] = commands.map((_, side) => median(runs.map((round) => round[side][figure])));
    return [show(ours), show(theirs), (ours / theirs).toFixed(2)];
  };
  return [problem.name, ...columns("seconds", formatSeconds), ...columns("mebibytes", (m) => `${m.toFixed(0)} MiB`)];
}

function reportStart(): void {
  const start = (): number => Number(execFileSync(process.execPath, ["bench/bdd/start.js"], { encoding: "utf8" }));
  const seconds = median(Array.from({ length: STARTS }, start));
  console.log(`Importing abax/bdd and making a manager: ${formatSeconds(seconds)}, median of ${STARTS} processes.`);
}

function reportProblems(problems: Problem[], rounds: number): void {
  const folder = mkdtempSync(join(tmpdir(), "abax-bench-"));
  try {
    const driver = buildDriver(folder);
    if (driver === null) {
      console.log("Skipping BuDDy: it needs a C compiler, the library and GNU time (apt install gcc libbdd-dev time).");
      return;
    }
    const rows = problems.map((problem) => compare(problem, driver, rounds, folder));
    const header = ["", "abax CPU", "BuDDy CPU", "ratio", "abax peak", "BuDDy peak", "ratio"];
    console.log(`Whole processes, median of ${plural(rounds, "round")}. Each ratio is our figure over BuDDy's.`);
    console.log(`Both gave the right counts and node counts.\n\n${formatTable([header, ...rows], "lrrrrrr")}`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const { rounds, only } = new Command("bdd")
  .option("--rounds <n>", "runs of each side", integer(1, 99), 3)
  .addOption(new Option("--only <name>", "one measurement").choices([...PROBLEMS.map(({ name }) => name), "start"]))
  .parse()
  .opts<{ rounds: number; only?: string }>();

const chosen = PROBLEMS.filter(({ name }) => (only ?? name) === name);
if ((only ?? "start") === "start") reportStart();
if (chosen.length > 0) reportProblems(chosen, rounds);
