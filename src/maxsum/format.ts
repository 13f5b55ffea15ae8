import { formatCount, formatSeconds, formatTable } from "../common/format.js";
import type { AlgorithmRun } from "./measure.js";

export function formatRuns(runs: readonly AlgorithmRun[], formatTime = formatSeconds): string {
  const rows = runs.map(({ algorithm, n, result, additions, seconds }) => [
    algorithm,
    formatCount(n),
    String(result),
    formatCount(additions),
    formatTime(seconds),
  ]);
  return formatTable([["algorithm", "n", "result", "additions", "time"], ...rows], "lrrrr");
}
