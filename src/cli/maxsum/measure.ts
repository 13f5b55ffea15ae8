import { formatCount, formatSeconds, formatTable } from "../../common/format.js";
import type { Run } from "../../maxsum/measure.js";

export function formatRuns(runs: readonly Run[]): string {
  const rows = runs.map(({ algorithm, n, result, additions, seconds }) => [
    algorithm,
    formatCount(n),
    String(result),
    formatCount(additions),
    formatSeconds(seconds),
  ]);
  return formatTable([["algorithm", "n", "result", "additions", "time"], ...rows], "lrrrr");
}
