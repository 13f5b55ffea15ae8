import type { Command } from "commander";
import { integer, seconds } from "../options.js";

/** The defaults for a user's own formula or file, whose size nobody knows beforehand. */
export const FILE_LIMITS = { maxNodes: 10_000_000, timeout: 60 };

export function addLimitOptions(command: Command, defaults: { maxNodes?: number; timeout: number }): Command {
  return command
    .option("--max-nodes <n>", "stop if more nodes than this are needed at once", integer(1, 1e9), defaults.maxNodes)
    .option("--timeout <seconds>", "stop if building takes longer", seconds(0.001, 1e6), defaults.timeout);
}
