/** `npm run bench -- queue`: throughput with workers whose entrants only wait, and how a tournament's cost grows. */
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { Command } from "commander";
import type { MatchGame } from "../../src/arena/match/score.js";
import { integer, seconds, sizeList } from "../../src/cli/options.js";
import { formatCount, formatSeconds, formatTable } from "../../src/common/format.js";
import { Random } from "../../src/common/random.js";
import { shellEntrant } from "../../test/support/shell-entrant.js";
import { ABAX, withCluster } from "./cluster.js";

const MOVES = ["al", "bl", "cl", "ar", "br", "cr"];

const options = new Command("queue")
  .option("--workers <n>", "for the throughput", integer(1, 500), 50)
  .option("--games <n>", "for the throughput; 0 skips it", integer(0, 100_000), 1000)
  .option("--wait <seconds>", "before each move", seconds(0.01, 60), 1)
  .option("--entrants <list>", "the tournaments' sizes", sizeList(4096), [250, 1000])
  .parse()
  .opts<{ workers: number; games: number; wait: number; entrants: number[] }>();
const scratch = mkdtempSync(join(tmpdir(), "abax-bench-"));

/** A shell script for three bowls, which costs next to nothing to start. It plays the first legal one of `moves`. */
function writeEntrant(folder: string, name: string, moves: string[], wait = 0): string {
  const path = join(folder, `${name}-mancala`);
  writeFileSync(path, shellEntrant(moves.join(" "), wait > 0 ? `sleep ${wait}` : ":"));
  return path;
}

/** Runs a whole command as the coordinator. */
async function coordinate(
  url: string,
  ...args: string[]
): Promise<{ games: MatchGame[]; wall: number; cpu: number; bytes: number }> {
  const command = [process.execPath, ABAX, ...args, "--bowls", "3", "--stones", "3", "--queue", url, "--json"];
  const { stdout, stderr } = await promisify(execFile)("time", ["-f", "%e %U %S %M", ...command], {
    maxBuffer: 2 ** 28,
  });
  const [wall, user, system, kilobytes] = stderr.trim().split(/\s/).slice(-4).map(Number);
  const { games } = JSON.parse(stdout) as { games: MatchGame[] };
  if (games.some(({ forfeits }) => forfeits.length > 0)) throw new Error("an entrant forfeited");
  return { games, wall, cpu: user + system, bytes: kilobytes * 1024 };
}

async function throughput({ workers, games: count, wait }: typeof options): Promise<string> {
  const players = [
    writeEntrant(scratch, "a", MOVES, wait),
    writeEntrant(scratch, "b", MOVES.slice(0, 3).reverse(), wait),
  ];
  const { games, wall } = await withCluster(workers, 1, ({ url }) =>
    coordinate(url, "match", ...players, "--games", `${count}`),
  );
  const ideal =
    games.reduce((sum, { moves, openingLength }) => sum + (moves.length - openingLength) * wait, 0) / workers;
  const row = [
    workers,
    formatCount(count),
    formatSeconds(ideal),
    formatSeconds(wall),
    `${((100 * ideal) / wall).toFixed(1)}%`,
  ];
  return formatTable([["workers", "games", "ideal", "whole command", "throughput"], row.map(String)], "rrrrr");
}

async function tournament(size: number): Promise<string[]> {
  const folder = join(scratch, `hand-ins-${size}`);
  mkdirSync(folder);
  for (let i = 0; i < size; i++) writeEntrant(folder, `entrant${i}`, new Random(i).shuffled(MOVES));
  return withCluster(2, 2, async (cluster) => {
    const { games, wall, cpu, bytes } = await coordinate(
      cluster.url,
      "tournament",
      "run",
      folder,
      "--out",
      `${folder}-cup`,
    );
    const memory = [bytes, await cluster.peakRedisBytes()].map((peak) => `${(peak / 2 ** 20).toFixed(0)} MiB`);
    const times = [wall, wall / games.length, cpu / games.length].map(formatSeconds);
    return [formatCount(size), formatCount(games.length), ...times, ...memory];
  });
}

try {
  if (options.games > 0) console.log(`The ideal is all the waiting, shared evenly.\n\n${await throughput(options)}\n`);
  const rows = [["entrants", "games", "wall time", "a game", "coordinator's CPU a game", "its peak memory", "Redis's"]];
  for (const size of options.entrants) rows.push(await tournament(size));
  console.log(formatTable(rows, "rrrrrrr"));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
