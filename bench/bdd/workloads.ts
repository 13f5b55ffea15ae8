/**
 * The families of work, each at three sizes. Sizes are chosen by the peers' times alone, so that the faster peer takes
 * about 0.1, 0.3 and 1 s.
 */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { lifePredecessors } from "./automata.js";
import { type BuildOptions, circuit, multiplier, randomLogic, threeWordAdder } from "./circuits.js";
import { cube, queens, queensFamily } from "./puzzles.js";
import { randomQbf } from "./quantified.js";
import type { Script } from "./script.js";
import { siftLiveFunctions, smallAdders } from "./small-functions.js";
import { buffers, burnsMutex, counters, milner, philosophers, slidingPuzzle } from "./systems.js";

type Tables = [nodes: number, cache: number];

/** For each kind of work, BuDDy's first nodes and cache entries. Abax and CUDD size their own tables. BuDDy has no ZDDs. */
const BUDDY_TABLES = {
  puzzles: [2_500_000, 130_000],
  reachability: [1_000_000, 250_000],
  automata: [1_000_000, 250_000],
  quantified: [1_000_000, 250_000],
  "fixed-order": [1_000_000, 250_000],
  reordering: [10_000, 50_000],
  "small-operations": [100_000, 30_000],
  zdd: undefined,
} satisfies Record<string, Tables | undefined>;
const LARGE_TABLES: Tables = [4_000_000, 1_000_000];

export type Kind = keyof typeof BUDDY_TABLES;
export const KINDS = Object.keys(BUDDY_TABLES) as Kind[];

export interface Family {
  kind: Kind;
  name: string;
  sizes: number[];
  script: (size: number) => Script;
  /** BuDDy's tables for each size, where those of the kind would suit it badly. */
  buddy?: Tables[];
}

/** One job: a family at one size, or a circuit from a file. */
export interface Workload {
  kind: Kind;
  family: string;
  name: string;
  script(): Script;
  buddy?: Tables;
}

function generated(
  netlist: (size: number) => string,
  gates: BuildOptions["gates"],
  autoSift: boolean,
): Family["script"] {
  return (size) => circuit(netlist(size), { gates, inputs: "as-declared", autoSift });
}

export const TUNING_FAMILIES: Family[] = [
  {
    kind: "puzzles",
    name: "queens",
    sizes: [9, 10, 11],
    script: queens,
    buddy: [
      [250_000, 32_000],
      [600_000, 32_000],
      [2_500_000, 32_000],
    ],
  },
  {
    kind: "puzzles",
    name: "cube",
    sizes: [17, 18, 19],
    script: cube,
    buddy: [
      [250_000, 32_000],
      [500_000, 65_000],
      [2_000_000, 130_000],
    ],
  },
  { kind: "reachability", name: "milner", sizes: [60, 100, 160], script: milner },
  { kind: "reachability", name: "philosophers", sizes: [60, 100, 140], script: philosophers },
  {
    kind: "reachability",
    name: "sliding",
    sizes: [5, 6, 7],
    script: slidingPuzzle,
    buddy: [
      [1_000_000, 250_000],
      [1_000_000, 250_000],
      [2_000_000, 1_000_000],
    ],
  },
  { kind: "reachability", name: "buffers", sizes: [42, 45, 60], script: buffers },
  { kind: "reachability", name: "counters", sizes: [16, 20, 24], script: counters },
  { kind: "reachability", name: "mutex", sizes: [6, 7, 8], script: burnsMutex },
  { kind: "automata", name: "life", sizes: [1, 2, 3], script: lifePredecessors },
  { kind: "quantified", name: "qbf", sizes: [35, 38, 42], script: randomQbf },
  {
    kind: "fixed-order",
    name: "multiplier-depth",
    sizes: [18, 20, 22],
    script: generated(multiplier, "depth-first", false),
  },
  {
    kind: "fixed-order",
    name: "multiplier-level",
    sizes: [18, 20, 22],
    script: generated(multiplier, "by-level", false),
  },
  { kind: "reordering", name: "sum", sizes: [48, 72, 110], script: generated(threeWordAdder, "depth-first", true) },
  {
    kind: "reordering",
    name: "logic-depth",
    sizes: [64, 140, 320],
    script: generated(randomLogic, "depth-first", true),
  },
  { kind: "reordering", name: "logic-level", sizes: [64, 140, 320], script: generated(randomLogic, "by-level", true) },
  { kind: "reordering", name: "live", sizes: [5_000, 15_000, 50_000], script: siftLiveFunctions },
  { kind: "small-operations", name: "adders", sizes: [15_000, 50_000, 150_000], script: smallAdders },
  { kind: "zdd", name: "zdd-below", sizes: [9, 10, 11], script: (n) => queensFamily(n, "below") },
  { kind: "zdd", name: "zdd-on-top", sizes: [9, 10, 11], script: (n) => queensFamily(n, "on-top") },
];

export function workloadsOf({ kind, name, sizes, script, buddy }: Family): Workload[] {
  return sizes.map((size, i) => ({
    kind,
    family: name,
    name: `${name}${size}`,
    script: () => script(size),
    buddy: buddy?.[i] ?? BUDDY_TABLES[kind],
  }));
}

/** ISCAS'85 also has c17, which is too small to time, and the multiplier c6288, which no order makes small. */
const REORDERED = ["c432", "c499", "c880", "c1355", "c1908", "c2670", "c3540", "c5315", "c7552"];
/** Without reordering, the others are too quick to time, or take both peers several seconds. */
const IN_FIXED_ORDER = ["c880", "c1355", "c1908"];

/** Circuits that the folder lacks are left out. */
export function circuitWorkloads(folder: string): Workload[] {
  const circuits = (names: string[], kind: Kind, ending: string): Workload[] =>
    names
      .map((name) => ({ name, path: join(folder, `${name}.bench`) }))
      .filter(({ path }) => existsSync(path))
      .map(({ name, path }) => ({
        kind,
        family: `iscas-${ending}`,
        name: `${name}-${ending}`,
        script: () =>
          circuit(readFileSync(path, "utf8"), {
            gates: "depth-first",
            inputs: "depth-first",
            autoSift: kind === "reordering",
          }),
        buddy: kind === "fixed-order" && name === "c880" ? LARGE_TABLES : BUDDY_TABLES[kind],
      }));
  return [...circuits(IN_FIXED_ORDER, "fixed-order", "fixed"), ...circuits(REORDERED, "reordering", "sifted")];
}
