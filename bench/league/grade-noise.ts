/** How far a grade moves between two seeds, and whether its margin says so. Twelve C programs really play Kalah. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execFileSync } from "node:child_process";
import type { GradesReport } from "../../src/arena/index.js";
import { mean } from "../measure.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const SEEDS = 6;
/** Each program's depth, and its weight for the stones in the bowls. Three of them differ only in a comment. */
// prettier-ignore
const PROGRAMS = [[1, 0], [2, 0], [3, 0], [4, 0], [4, 0], [4, 0], [3, 2], [4, 1], [4, 2], [5, 0], [5, 1], [6, 0]];

function sourceOf(name: string, [depth, weight]: number[]): string {
  return `/* ${name} */
#include "abax/mancala.h"
static int search(AbaxPosition p, int me, int depth, int *chosen) {
  if (p.player < 0 || !depth) {
    int value = 8 * (p.stores[me] - p.stores[1 - me]);
    for (int i = 0; i < 6; i++) value += ${weight} * (p.bowls[me][i] - p.bowls[1 - me][i]);
    return value;
  }
  AbaxMove moves[ABAX_MAX_MOVES];
  int count = abax_legal_moves(p, moves), sign = p.player == me ? 1 : -1, best = -9999, unused;
  for (int i = 0; i < count; i++) {
    int value = sign * search(abax_play(p, moves[i]), me, depth - 1, &unused);
    if (value > best) best = value, *chosen = i;
  }
  return sign * best;
}
AbaxMove getmove(AbaxPosition p) {
  AbaxMove moves[ABAX_MAX_MOVES];
  int chosen;
  abax_legal_moves(p, moves);
  search(p, p.player, ${depth}, &chosen);
  return moves[chosen];
}
`;
}

/** For each seed from 1, the grades in the gradebook's order, with the default settings. */
function gradeUnderEachSeed(): GradesReport["grades"][] {
  const cwd = mkdtempSync(join(tmpdir(), "abax-bench-"));
  const abax = (command: string): string =>
    execFileSync(process.execPath, [MAIN, ...command.split(" ")], { cwd, encoding: "utf8", stdio: "pipe" });
  try {
    mkdirSync(join(cwd, "class"));
    const names = PROGRAMS.map((_, i) => `s${String(i + 1).padStart(2, "0")}`);
    names.forEach((name, i) => writeFileSync(join(cwd, "class", `${name}-mancala.c`), sourceOf(name, PROGRAMS[i])));
    writeFileSync(join(cwd, "book.csv"), `Name,Mark\n${names.join(",\n")},\n`);
    return Array.from({ length: SEEDS }, (_, i) => {
      abax(`league run class --out league${i} --rules kalah --time 1 --seed ${i + 1}`);
      const report = abax(`grades league${i} --gradebook book.csv --column Mark --scale 60,100 --out up.csv --json`);
      return (JSON.parse(report) as GradesReport).grades;
    });
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

export function gradeNoiseTable(): string[][] {
  const runs = gradeUnderEachSeed();
  const movements = (some: typeof runs): number[] =>
    some.flatMap((a, i) => some.slice(i + 1).map((b) => mean(a.map(({ grade }, j) => Math.abs(grade - b[j].grade)))));
  const usual = PROGRAMS.map((_, j) => mean(runs.map((run) => run[j].unrounded)));
  const holds = runs.flatMap((run) => run.map(({ grade, margin }, j) => Number(Math.abs(grade - usual[j]) <= margin)));
  return [
    ["mean movement of a grade, seeds 1 to 3", mean(movements(runs.slice(0, 3))).toFixed(2)],
    [`mean movement of a grade, seeds 1 to ${SEEDS}`, mean(movements(runs)).toFixed(2)],
    ["the same for the two seeds that differ most", Math.max(...movements(runs)).toFixed(2)],
    ["mean margin", mean(runs.flat().map(({ margin }) => margin)).toFixed(1)],
    ["margins that hold the mean grade of all the seeds", `${(100 * mean(holds)).toFixed(1)}%`],
  ];
}
