import { InputError } from "../../common/errors.js";
import { formatSeconds, formatTable, plural } from "../../common/format.js";
import type { Verdict } from "../../mancala/engine/deepening.js";
import { Engine } from "../../mancala/engine/engine.js";
import type { SearchOptions, SearchResult } from "../../mancala/engine/search.js";
import { formatMove } from "../../mancala/notation.js";
import type { Player } from "../../mancala/position.js";
import { printResult } from "../output.js";
import { formatScore } from "./describe.js";
import type { PositionOptions } from "./options.js";
import { readPosition } from "./setup.js";

export interface MoveOptions extends PositionOptions {
  time?: number;
  depth?: number;
  threads: number;
  bestOnly?: boolean;
}

const MAX_FORECAST_SECONDS = 3600;
const TABLE_MEGABYTES = 64;
const SHOWN_LINE = 18;

export async function move(options: MoveOptions): Promise<void> {
  const { rules, position } = await readPosition(options);
  const { time, depth, threads, bestOnly } = options;
  const limits: SearchOptions = {
    seconds: time,
    depth,
    everyMove: !bestOnly,
    onDepth: time === undefined && depth !== undefined ? refuseIfHopeless(depth) : undefined,
  };
  const result =
    threads === 1
      ? new Engine({ rules, tableMegabytes: TABLE_MEGABYTES }).search(position, limits)
      : await (
          await import("../../mancala/node/team.js")
        ).searchAsTeam(rules, position, limits, threads, TABLE_MEGABYTES);
  const data = { ...result, ...inNotation(result), moves: result.moves?.map(inNotation) };
  printResult(options, data, () => describe(result, position.player));
}

function inNotation({ move, line, score, depth, exact }: Verdict): object {
  return { move: formatMove(move), score, depth, exact, line: line.map(formatMove) };
}

function describe(result: SearchResult, player: Player): string {
  const rows = (result.moves ?? [result]).map(({ move, score, exact, line }) => [
    formatMove(move),
    formatScore(score, exact),
    line
      .slice(1, SHOWN_LINE + 1)
      .map(formatMove)
      .join(" ") + (line.length > SHOWN_LINE + 1 ? " ..." : ""),
  ]);
  return [
    `Best move for player ${player}: ${formatMove(result.move)}${result.decided ? ` (the game is decided: a ${result.decided})` : ""}\n`,
    formatTable([["move", "margin", "then"], ...rows], "lrl"),
    `\nA margin is player ${player}'s final store less the other's. Whole numbers are exact.`,
    `Depth ${result.depth}, ${plural(result.nodes, "node")} in ${formatSeconds(result.seconds)}`,
  ].join("\n");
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
