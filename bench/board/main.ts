/** `npm run bench -- board [--players N] [--rounds N]`: the board beside the same board on std::map and sorted-btree. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { integer } from "../../src/cli/options.js";
import { formatCount, formatSeconds, formatTable, plural } from "../../src/common/format.js";
import { median } from "../measure.js";
import { makeWorkload, type Measurement, OPERATIONS, SIZE } from "./workload.js";

interface Side {
  name: string;
  command: string[];
  runs: Measurement[];
}

function nodeSide(name: string, workload: string): Side {
  const command = [process.execPath, ...process.execArgv, "--expose-gc", "bench/board/side.ts", name, workload];
  return { name, command, runs: [] };
}

function mapSide(folder: string, workload: string): Side[] {
  const program = join(folder, "map-board");
  try {
    execFileSync("g++", ["-O2", "-std=c++17", "-o", program, "bench/board/map-board.cpp"]);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    console.log("Skipping std::map: g++ is not installed (Debian package g++).");
    return [];
  }
  console.log("Built the std::map board with g++ -O2.");
  return [{ name: "std::map", command: [program, workload, String(SIZE)], runs: [] }];
}

function report([ours, ...peers]: Side[], players: number): string {
  const row = (label: string, read: (run: Measurement) => number, show: (value: number) => string): string[] => {
    const figure = (side: Side): number => median(side.runs.map(read)) / players;
    const compare = (peer: Side): string[] =>
      figure(peer) > 0 ? [show(figure(peer)), (figure(peer) / figure(ours)).toFixed(2)] : ["not reported", ""];
    return [label, show(figure(ours)), ...peers.flatMap(compare)];
  };
  const rows = [
    ["", ours.name, ...peers.flatMap(({ name }) => [name, "ratio"])],
    ...OPERATIONS.map((operation, i) => row(operation, (run) => run.seconds[i], formatSeconds)),
    row(
      "bytes a player",
      (run) => run.bytes,
      (bytes) => bytes.toFixed(1),
    ),
  ];
  return formatTable(rows, "lrrrrr");
}

const { players, rounds } = new Command("board")
  .option("--players <n>", "players on the board", integer(1000, 10_000_000), 1_000_000)
  .option("--rounds <n>", "runs of each side", integer(1, 99), 3)
  .parse()
  .opts<{ players: number; rounds: number }>();

const folder = mkdtempSync(join(tmpdir(), "abax-bench-"));
try {
  const workload = join(folder, "workload");
  writeFileSync(workload, makeWorkload(players));
  const sides = [nodeSide("abax", workload), ...mapSide(folder, workload), nodeSide("sorted-btree", workload)];
  for (let round = 0; round < rounds; round++) {
    for (const { name, command, runs } of sides) {
      const run = JSON.parse(execFileSync(command[0], command.slice(1), { encoding: "utf8" })) as Measurement;
      runs.push(run);
      if (String(run.checksums) !== String(sides[0].runs[0].checksums)) throw new Error(`${name} gave other answers`);
    }
  }
  console.log(
    `${formatCount(players)} players in random order; CPU time a call, median of ${plural(rounds, "round")}.`,
  );
  console.log(`Each ratio is the peer's figure over ours. The checksums agree.\n\n${report(sides, players)}`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
