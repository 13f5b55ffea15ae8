import { InputError } from "../../common/errors.js";
import { formatSeconds, plural } from "../../common/format.js";
import { Engine, type SearchResult } from "../../mancala/engine/engine.js";
import { formatMove } from "../../mancala/notation.js";
import { printResult } from "../output.js";
import { formatScore } from "./describe.js";
import type { PositionOptions } from "./options.js";
import { readPosition } from "./setup.js";

export interface MoveOptions extends PositionOptions {
  time?: number;
  depth?: number;
}

const MAX_FORECAST_SECONDS = 3600;

export async function move(options: MoveOptions): Promise<void> {
  const { rules, position } = await readPosition(options);
  const { time, depth } = options;
  const result = new Engine({ rules, tableMegabytes: 64 }).search(position, {
    seconds: time,
    depth,
    onDepth: time === undefined && depth !== undefined ? refuseIfHopeless(depth) : undefined,
  });
  const line = result.line.map(formatMove);
  printResult(options, { ...result, move: line[0], line }, () =>
    [
      `Best move for player ${position.player}: ${line[0]}`,
      `${result.exact ? "Exact" : "Expected"} final margin: ${formatScore(result.score, result.exact)}`,
      `Line: ${line.join(" ")}`,
      `Depth ${result.depth}, ${plural(result.nodes, "node")} in ${formatSeconds(result.seconds)}`,
    ].join("\n"),
  );
}

/** A depth alone sets no end, so the growth of the last four depths forecasts the rest. */
function refuseIfHopeless(target: number): (result: SearchResult) => void {
  const nodesByDepth: number[] = [];
  return ({ depth, nodes, seconds, exact }) => {
    nodesByDepth[depth] = nodes;
    if (exact || seconds < 1 || depth <= 4) return;
    const growth = (nodes / nodesByDepth[depth - 4]) ** (1 / 4);
    if (seconds * growth ** (target - depth) <= MAX_FORECAST_SECONDS) return;
    throw new InputError(
      `--depth ${target} would take hours (depth ${depth} took ${formatSeconds(seconds)}); lower it, or add --time`,
    );
  };
}
