/** The tables of results. Every ratio is Abax's figure over that of the peer which does best on that figure. */
import { formatCount, formatSeconds, formatTable } from "../../src/common/format.js";
import { geometricMean } from "../measure.js";
import type { Run } from "./sides.js";
import type { Workload } from "./workloads.js";

export type Figures = Omit<Run, "answers">;

/** A side that was cut off has no figures. */
export interface Result {
  workload: Workload;
  ours: Figures | undefined;
  peers: Map<string, Figures | undefined>;
}

/** Shorter jobs are unsteady, and mostly measure how long BuDDy clears its tables and Node compiles. */
const STEADY_SECONDS = 0.2;

function best({ peers }: Result, figure: keyof Figures): number {
  return Math.min(...[...peers.values()].map((peer) => peer?.[figure] ?? Infinity));
}

/** If Abax was cut off, this is infinite. If every peer was, there is no ratio. */
function ratio(result: Result, figure: keyof Figures, less = 0): number | undefined {
  const theirs = best(result, figure);
  return theirs === Infinity ? undefined : Math.max(0, (result.ours?.[figure] ?? Infinity) - less) / theirs;
}

const isSteady = (result: Result): boolean =>
  Math.max(result.ours?.seconds ?? Infinity, best(result, "seconds")) >= STEADY_SECONDS;
const nodeRatio = (result: Result): number | undefined =>
  result.workload.kind === "reordering" ? ratio(result, "nodes") : undefined;
const show = (value: number | undefined): string => (value === Infinity ? "cut off" : (value?.toFixed(2) ?? ""));
const table = (rows: string[][]): string => formatTable(rows, "l".padEnd(rows[0].length, "r"));

/** One row for each job of a kind. `nodeMebibytes` is the peak memory of an empty Node. */
export function jobTable(results: Result[], nodeMebibytes: number): string {
  const [{ workload, peers }] = results;
  const names = ["Abax", ...peers.keys()];
  const hasNodes = workload.kind === "reordering";
  const header = [
    ...[workload.kind, ...names, "ratio"],
    ...(hasNodes ? ["nodes: Abax", ...names.slice(1), "ratio"] : []),
    ...["MiB: Abax", ...names.slice(1), "ratio", "less Node"],
  ];
  const rows = results.map((result) => {
    const cells = (figure: keyof Figures, format: (value: number) => string): string[] => [
      ...[result.ours, ...result.peers.values()].map((side) => (side ? format(side[figure]) : "cut off")),
      show(ratio(result, figure)),
    ];
    return [
      result.workload.name,
      ...cells("seconds", formatSeconds),
      ...(hasNodes ? cells("nodes", formatCount) : []),
      ...cells("mebibytes", (mebibytes) => mebibytes.toFixed(0)),
      show(ratio(result, "mebibytes", nodeMebibytes)),
    ];
  });
  return table([header, ...rows]);
}

/** One row for each kind: each ratio's geometric mean, and its worst. */
export function kindTable(kinds: Result[][], nodeMebibytes: number): string {
  const rows = kinds.map((results) => {
    const summary = (ratioOf: (result: Result) => number | undefined, jobs = results): string[] => {
      const ratios = jobs.flatMap((job) => ratioOf(job) ?? []);
      return ratios.length > 0 ? [show(geometricMean(ratios)), show(Math.max(...ratios))] : ["", ""];
    };
    return [
      results[0].workload.kind,
      ...summary((result) => ratio(result, "seconds"), results.filter(isSteady)),
      ...summary(nodeRatio),
      ...summary((result) => ratio(result, "mebibytes")),
      ...summary((result) => ratio(result, "mebibytes", nodeMebibytes)),
    ];
  });
  const header = ["kind", ...["time", "nodes", "memory", "less Node"].flatMap((figure) => [figure, "worst"])];
  return `${table([header, ...rows])}\nThe times are of the jobs where Abax or the faster peer takes ${STEADY_SECONDS} s or more.`;
}
