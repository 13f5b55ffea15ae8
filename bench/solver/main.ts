/**
 * `npm run bench -- solver [--peer COMMAND] [--stones N] [--rules PRESET] [--threads N] [--runs N]`: Kalah from an empty
 * cache. COMMAND is run by the shell in an empty folder, and should build its own table and solve the same game.
 */
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { integer } from "../../src/cli/options.js";
import { formatSeconds, formatTable } from "../../src/common/format.js";
import { median } from "../measure.js";

interface Run {
  cpu: number;
  wall: number;
  output: string;
}

/** Both sides are timed alike, by the shell's `times`, whose last line is the user and system time of its children. */
function timed(command: string, args: string[] = []): Run {
  const folder = mkdtempSync(join(tmpdir(), "abax-bench-"));
  try {
    const start = performance.now();
    const { status, stdout } = spawnSync("sh", ["-c", `(${command}) && echo && times`, "sh", ...args], {
      cwd: folder,
      encoding: "utf8",
      stdio: ["ignore", "pipe", "inherit"],
    });
    const wall = (performance.now() - start) / 1e3;
    if (status !== 0) throw new Error(`this command failed: ${command} ${args.join(" ")}`);
    const lines = stdout.trimEnd().split("\n");
    const [user, system] = [...lines[lines.length - 1].matchAll(/(\d+)m([\d.]+)s/g)].map(
      ([, minutes, seconds]) => 60 * Number(minutes) + Number(seconds),
    );
    return { cpu: user + system, wall, output: lines.slice(0, -2).join("\n").trim() };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const { peer, rules, stones, threads, runs } = new Command()
  .option("--peer <command>", "a shell command that solves the same game")
  .option("--rules <preset>", "the rules", "kalah-empty-capture")
  .option("--stones <n>", "stones in each bowl", integer(1, 6), 4)
  .option("--threads <n>", "Abax's threads", integer(1, 64), 1)
  .option("--runs <n>", "runs of each side, taken in turn", integer(1, 100), 3)
  .parse()
  .opts<{ peer?: string; rules: string; stones: number; threads: number; runs: number }>();

const flags = ["--rules", rules, "--stones", String(stones), "--threads", String(threads), "--cache", "."];
const abax = [process.execPath, resolve("dist/cli/main.js"), "mancala", "solve", ...flags];
const sides = [{ name: "Abax", run: () => timed('"$@"', abax), results: [] as Run[] }];
if (peer !== undefined) sides.push({ name: "Peer", run: () => timed(peer), results: [] });
for (let run = 0; run < runs; run++) for (const side of sides) side.results.push(side.run());

for (const { name, results } of sides) console.log(`${name} says:\n${results[0].output}\n`);
const medians = sides.map(({ name, results }) => ({
  name,
  cpu: median(results.map(({ cpu }) => cpu)),
  wall: median(results.map(({ wall }) => wall)),
}));
const rows = medians.map(({ name, cpu, wall }) => [name, formatSeconds(cpu), formatSeconds(wall)]);
console.log(formatTable([[`Median of ${runs}`, "CPU", "Wall"], ...rows], "lrr"));
if (peer !== undefined)
  console.log(`Abax takes ${(medians[0].cpu / medians[1].cpu).toFixed(2)} of the peer's CPU time.`);
