import { plural } from "../../common/format.js";
import { describePlace } from "../../games/internal.js";
import { type AppliedMoves, applyMoves, checkGame, type GameCheck, perft } from "../../games/node/index.js";
import type { CommonOptions } from "../options.js";
import { printResult, warn } from "../output.js";
import { readSettings } from "./read-settings.js";

export interface GameFlags extends CommonOptions {
  rules?: string;
}

export async function apply(game: string, words: string[], flags: GameFlags): Promise<void> {
  // A pasted line of moves arrives as one word.
  const moves = words.flatMap((word) => word.match(/\S+/g) ?? []);
  const applied = await applyMoves(game, moves, { seed: flags.seed, rules: await readSettings(game, flags) });
  printResult(flags, applied, () => `${applied.drawing}\n\n${describeStatus(applied)}`);
}

function describeStatus({ next, winner, scores, legalMoves }: AppliedMoves): string {
  const score = `The score is ${scores[0]} to ${scores[1]}.`;
  if (next !== null) return `Player ${next} moves: ${legalMoves.join(" ")}\n${score}`;
  return `${winner === null ? "It is a draw" : `Player ${winner} wins`}. ${score}`;
}

export async function count(game: string, depth: number, flags: GameFlags): Promise<void> {
  const nodes = await perft(game, depth, { seed: flags.seed, rules: await readSettings(game, flags) });
  printResult(flags, { depth, nodes }, () => `${plural(nodes, "sequence")} of ${plural(depth, "move")}`);
}

export async function check(game: string, flags: GameFlags & { games: number }): Promise<void> {
  const { games, seed } = flags;
  const result = await checkGame(game, { games, seed, rules: await readSettings(game, flags) });
  for (const warning of result.warnings) warn(warning);
  printResult(flags, result, () => describeCheck(result));
  if (result.problems.length > 0) process.exitCode = 2;
}

function describeCheck({ problems, games, longestGame }: GameCheck): string {
  if (problems.length === 0) {
    return `No problems in ${plural(games, "random game")}. The longest had ${plural(longestGame, "move")}.`;
  }
  return problems.map(({ message, moves }) => `Problem ${describePlace(moves)}:\n  ${message}`).join("\n");
}
