import { choose } from "../../bdd/puzzles/choose.js";
import { cube } from "../../bdd/puzzles/cube.js";
import { queens } from "../../bdd/puzzles/queens.js";
import { ties, wins } from "../../bdd/puzzles/tictactoe.js";
import { parseBoard, warmup } from "../../bdd/puzzles/warmup.js";
import { formatCount, plural } from "../../common/format.js";
import type { CommonOptions } from "../options.js";
import { printResult } from "../output.js";
import { countedText, expressionsText, tiesText, warmupText, winsText } from "./text.js";

export function runTictactoe(options: CommonOptions & { moves: number }): void {
  const won = wins(options.moves);
  if (options.moves < 9) return printResult(options, won, () => winsText(won));
  const tied = ties();
  printResult(options, { ...won, ties: tied }, () => `${winsText(won)}\n${tiesText(tied)}`);
}

export function runWarmup(options: CommonOptions & { board?: string }): void {
  const board = options.board === undefined ? undefined : parseBoard(options.board);
  const result = warmup(board);
  const { ties, xWins, expressions } = result;
  if (!board) return printResult(options, { ties, xWins }, () => warmupText(result));
  printResult(
    options,
    { ties, xWins, expressions },
    () => `${expressionsText(board, result)}\n\n${warmupText(result)}`,
  );
}

export function runChoose(k: number, n: number, options: CommonOptions): void {
  const result = choose(k, n);
  printResult(options, result, () => countedText(`Ways to choose ${formatCount(k)} of ${formatCount(n)}`, result));
}

export function runQueens(n: number, options: CommonOptions): void {
  const result = queens(n);
  printResult(options, result, () => countedText(`Ways to place ${plural(n, "queen")} on ${n} × ${n} cells`, result));
}

export function runCube(n: number, options: CommonOptions): void {
  const result = cube(n);
  const title = `Ties in 4 × 4 × 4 tic-tac-toe with ${plural(n, "cross", "crosses")}`;
  printResult(options, result, () => countedText(title, result));
}
