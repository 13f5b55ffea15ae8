/** What a second thread gains: wall time to reach one depth, since CPU time is not what threads save. */
import { execFileSync } from "node:child_process";
import { formatSeconds, formatTable } from "../../src/common/format.js";
import { formatBoard, type Position } from "../../src/mancala/index.js";
import { samplePositions } from "../engine/positions.js";

const DEPTHS = { "best move": ["--best-only", "--depth", "22"], "every move": ["--depth", "16"] };

function secondsFor({ board, player }: Position, args: string[], threads: number): number {
  const position = ["--board", formatBoard(board), "--player", String(player)];
  const command = ["dist/cli/main.js", "mancala", "move", ...position, ...args, "--threads", String(threads)];
  const start = performance.now();
  execFileSync(process.execPath, command);
  return (performance.now() - start) / 1e3;
}

const positions = samplePositions().slice(0, 4);
const rows = Object.entries(DEPTHS).map(([name, args]) => {
  const runs = positions.map((position) => [1, 2].map((threads) => secondsFor(position, args, threads)));
  const [alone, together] = [0, 1].map((side) => runs.reduce((total, run) => total + run[side], 0));
  return [
    `${name}, depth ${args.at(-1)}`,
    formatSeconds(alone),
    formatSeconds(together),
    (alone / together).toFixed(2),
  ];
});
console.log(`${positions.length} positions, wall time of the whole command`);
console.log(formatTable([["", "1 thread", "2 threads", "gain"], ...rows], "lrrr"));
