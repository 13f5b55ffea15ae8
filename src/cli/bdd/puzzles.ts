import { choose, type Counted, cube, parseBoard, queens, tictactoe, warmup } from "../../bdd/puzzles/index.js";
import { finalBoards } from "../../bdd/puzzles/internal.js";
import { formatCount, plural } from "../../common/format.js";
import { type BuildOptions, type CommandOutput, runBuild } from "./build.js";
import { countedText, expressionsText, tiesText, warmupText, winsText } from "./text.js";

export function runTictactoe(options: BuildOptions & { moves: number }): Promise<void> {
  return runBuild(options, (limits) => {
    const result = tictactoe(options.moves, limits);
    return {
      data: result,
      text: () => (result.ties ? `${winsText(result)}\n${tiesText(result.ties)}` : winsText(result)),
      diagram: () => finalBoards(options.moves, true, limits),
    };
  });
}

export function runWarmup(options: BuildOptions & { board?: string }): Promise<void> {
  const board = options.board === undefined ? undefined : parseBoard(options.board);
  return runBuild(options, (limits) => {
    const result = warmup(board, limits);
    return {
      data: { ties: result.ties, xWins: result.xWins, expressions: board && result.expressions },
      text: () => (board ? `${expressionsText(board, result)}\n\n${warmupText(result)}` : warmupText(result)),
      diagram: () => result.tie,
    };
  });
}

export function runChoose(k: number, n: number, options: BuildOptions): Promise<void> {
  const title = `Ways to choose ${formatCount(k)} of ${formatCount(n)}`;
  return runBuild(options, (limits) => countedOutput(title, choose(k, n, limits)));
}

export function runQueens(n: number, options: BuildOptions): Promise<void> {
  const title = `Ways to place ${plural(n, "queen")} on ${n} × ${n} cells`;
  return runBuild(options, (limits) => countedOutput(title, queens(n, limits)));
}

export function runCube(n: number, options: BuildOptions): Promise<void> {
  const title = `Ties in 4 × 4 × 4 tic-tac-toe with ${plural(n, "cross", "crosses")}`;
  return runBuild(options, (limits) => countedOutput(title, cube(n, limits)));
}

function countedOutput(title: string, { f, ...data }: Counted): CommandOutput {
  return { data, text: () => countedText(title, data), diagram: () => f };
}
