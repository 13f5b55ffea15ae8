import type { BuildProgress } from "../../bdd/models/index.js";
import { plural } from "../../common/format.js";

const SECONDS_BETWEEN_LINES = 5;

/** A line on standard error now and then. There is no bar, since nothing tells how much work is left. */
export function progressLines(now = (): number => performance.now()): (progress: BuildProgress) => void {
  const start = now();
  let lastLine = 0;
  return (progress) => {
    const seconds = Math.floor((now() - start) / 1000);
    if (seconds < lastLine + SECONDS_BETWEEN_LINES) return;
    lastLine = seconds;
    console.error(`After ${seconds} s: ${describe(progress)}`);
  };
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
