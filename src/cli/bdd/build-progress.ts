import type { BuildProgress } from "../../bdd/models/index.js";
import { plural } from "../../common/format.js";

const SECONDS_BETWEEN_LINES = 5;

/**
 * Takes any number of reports, and prints one on standard error now and then. There is no bar, since nothing tells how
 * much work is left.
 */
export function occasionalLines<T>(
  textOf: (report: T) => string,
  now = (): number => performance.now(),
): (report: T) => void {
  const start = now();
  let lastLine = 0;
  return (report) => {
    const seconds = Math.floor((now() - start) / 1000);
    if (seconds < lastLine + SECONDS_BETWEEN_LINES) return;
    lastLine = seconds;
    console.error(`After ${seconds} s: ${textOf(report)}`);
  };
}

export function progressLines(now?: () => number): (progress: BuildProgress) => void {
  return occasionalLines(describe, now);
}

function describe({ stage, nodes }: BuildProgress): string {
  switch (stage) {
    case "ordering":
      return "choosing an order of the variables";
    case "building":
      return `looking for a single diagram of up to ${plural(nodes, "node")}`;
    case "splitting":
      return `splitting into independent parts, with ${plural(nodes, "node")} so far`;
  }
}
