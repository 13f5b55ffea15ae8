import { plural } from "../../common/format.js";
import { perft } from "../../mancala/engine/internal.js";
import { printResult } from "../output.js";
import type { PositionOptions } from "./options.js";
import { readPosition } from "./setup.js";

export async function count(depth: number, options: PositionOptions): Promise<void> {
  const { rules, position } = await readPosition(options);
  const nodes = perft(rules, position, depth);
  printResult(options, { depth, nodes }, () => `${plural(nodes, "sequence")} of ${plural(depth, "sowing")}`);
}
