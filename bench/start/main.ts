/** `npm run bench -- start`: how long `abax --help` keeps its user waiting, beside a Node that does nothing. */
import { execFileSync } from "node:child_process";
import { formatSeconds, formatTable } from "../../src/common/format.js";
import { median } from "../measure.js";

const ROUNDS = 31;
const COMMANDS = { "abax --help": ["dist/cli/main.js", "--help"], "node -e 0": ["-e", "0"] };

function wallSeconds(args: string[]): number {
  const start = performance.now();
  execFileSync(process.execPath, args);
  return (performance.now() - start) / 1e3;
}

const rounds = Array.from({ length: ROUNDS }, () => Object.values(COMMANDS).map(wallSeconds));
const rows = Object.keys(COMMANDS).map((name, i) => [name, formatSeconds(median(rounds.map((round) => round[i])))]);
console.log(formatTable([["command", `median wall time of ${ROUNDS}`], ...rows], "lr"));
