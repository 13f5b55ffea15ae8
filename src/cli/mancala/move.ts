import { InputError } from "../../common/errors.js";
import { formatSeconds, formatTable, plural } from "../../common/format.js";
import { formatMove, type Player, type ScoredMove, type SearchResult } from "../../mancala/internal.js";
import { searchWithThreads } from "../../mancala/node/index.js";
import type { EntrantFlags } from "../arena/options.js";
import { printResult } from "../output.js";
import { formatScore } from "./describe.js";
import type { PositionOptions, WeightsOptions } from "./options.js";
import { readPosition, readWeights } from "./setup.js";

export interface MoveOptions extends PositionOptions, WeightsOptions, EntrantFlags {
  entrant?: string;
  time?: number;
  depth?: number;
  threads: number;
  bestOnly?: boolean;
}

const MAX_FORECAST_SECONDS = 3600;
const MAX_MOVES_SHOWN = 18;

export async function move(options: MoveOptions): Promise<void> {
  const { rules, position } = await readPosition(options);
  const { time, depth, threads, bestOnly } = options;
  const result = await searchWithThreads(rules, position, {
    seconds: time,
    depth,
    threads,
    weights: await readWeights(options, rules),
    everyMove: !bestOnly,
    onDepth: time === undefined && depth !== undefined ? refuseIfTooSlow(depth) : undefined,
  });
  const data = { ...result, ...inNotation(result), moves: result.moves?.map(inNotation) };
  printResult(options, data, () => describe(result, position.player));
}

function inNotation({ move, line, score, depth, exact }: ScoredMove): object {
  return { move: formatMove(move), score, depth, exact, line: line.map(formatMove) };
}

function describe(result: SearchResult, player: Player): string {
  const rows = (result.moves ?? [result]).map(({ move, score, exact, line }) => [
    formatMove(move),
    formatScore(score, exact),
    line
      .slice(1, MAX_MOVES_SHOWN + 1)
      .map(formatMove)
      .join(" ") + (line.length > MAX_MOVES_SHOWN + 1 ? " ..." : ""),
  ]);
  return [
    `Best move for player ${player}: ${formatMove(result.move)}${result.decided ? ` (the game is decided: a ${result.decided})` : ""}\n`,
    formatTable([["move", "margin", "then"], ...rows], "lrl"),
    `\nA margin is player ${player}'s final store less the other's. One with a decimal point is an estimate.`,
    `Depth ${result.depth}, ${plural(result.nodes, "node")} in ${formatSeconds(result.seconds)}`,
  ].join("\n");
}

/** A search to a given depth has no time limit. This forecasts its time from the growth of the last four depths. */
function refuseIfTooSlow(target: number): (result: SearchResult) => void {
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
