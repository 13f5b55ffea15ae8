import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { circuit, smallAdders } from "./circuits.js";
import { cube, queens, queensFamily } from "./puzzles.js";
import type { Script } from "./script.js";
import { milner, philosophers, slidingPuzzle } from "./systems.js";

export const KINDS = ["puzzles", "reachability", "fixed-order", "reordering", "small-operations", "zdd"] as const;

export interface Workload {
  kind: (typeof KINDS)[number];
  name: string;
  script(): Script;
  /** BuDDy's first nodes and cache entries. Abax and CUDD size their own tables. BuDDy has no ZDDs. */
  buddy?: [nodes: number, cache: number];
}

const REACHABILITY_TABLES: Workload["buddy"] = [1_000_000, 250_000];
/** ISCAS'85 also has c17, which is too small to time, and the multiplier c6288, which no order makes small. */
const REORDERED = ["c432", "c499", "c880", "c1355", "c1908", "c2670", "c3540", "c5315", "c7552"];
const IN_FIXED_ORDER = ["c880", "c1355", "c1908", "c2670", "c3540"];

/** Circuits that `circuitFolder` lacks are left out. */
export function workloads(circuitFolder: string): Workload[] {
  const circuits = (kind: Workload["kind"], names: string[], buddy: Workload["buddy"]): Workload[] =>
    names
      .map((name) => ({ name, path: join(circuitFolder, `${name}.bench`) }))
      .filter(({ path }) => existsSync(path))
      .map(({ name, path }) => ({
        kind,
        name,
        script: () => circuit(readFileSync(path, "utf8"), kind === "reordering"),
        buddy,
      }));
  return [
    { kind: "puzzles", name: "queens11", script: () => queens(11), buddy: [2_500_000, 32_000] },
    { kind: "puzzles", name: "queens12", script: () => queens(12), buddy: [12_000_000, 130_000] },
    { kind: "puzzles", name: "cube19", script: () => cube(19), buddy: [2_000_000, 130_000] },
    { kind: "puzzles", name: "cube20", script: () => cube(20), buddy: [8_000_000, 1_000_000] },
    ...[60, 100, 150].map((cyclers): Workload => ({
      kind: "reachability",
      name: `milner${cyclers}`,
      script: () => milner(cyclers),
      buddy: REACHABILITY_TABLES,
    })),
    { kind: "reachability", name: "philosophers60", script: () => philosophers(60), buddy: REACHABILITY_TABLES },
    { kind: "reachability", name: "sliding", script: slidingPuzzle, buddy: REACHABILITY_TABLES },
    ...circuits("fixed-order", IN_FIXED_ORDER, [1_000_000, 250_000]),
    ...circuits("reordering", REORDERED, [10_000, 50_000]),
    { kind: "small-operations", name: "adders", script: () => smallAdders(100_000), buddy: [100_000, 30_000] },
    ...(["below", "on-top"] as const).flatMap((newRows) =>
      [10, 11, 12].map((n): Workload => ({
        kind: "zdd",
        name: `zdd-queens${n}-${newRows}`,
        script: () => queensFamily(n, newRows),
      })),
    ),
  ];
}
