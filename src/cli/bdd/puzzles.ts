import type { Counted } from "../../bdd/puzzles/helpers.js";
import { choose } from "../../bdd/puzzles/choose.js";
import { cube } from "../../bdd/puzzles/cube.js";
import { queens } from "../../bdd/puzzles/queens.js";
import { finalBoards, ties, wins } from "../../bdd/puzzles/tictactoe.js";
import { parseBoard, warmup } from "../../bdd/puzzles/warmup.js";
import { formatCount, plural } from "../../common/format.js";
import { type BuildOptions, type Built, runBuild } from "./build.js";
import { countedText, expressionsText, tiesText, warmupText, winsText } from "./text.js";

export function runTictactoe(options: BuildOptions & { moves: number }): Promise<void> {
  return runBuild(options, (limits) => {
    const won = wins(options.moves, limits);
    const tied = options.moves === 9 ? ties(limits) : undefined;
    return {
      data: { ...won, ties: tied },
      text: () => (tied ? `${winsText(won)}\n${tiesText(tied)}` : winsText(won)),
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
  return runBuild(options, (limits) => built(title, choose(k, n, limits)));
}

export function runQueens(n: number, options: BuildOptions): Promise<void> {
  const title = `Ways to place ${plural(n, "queen")} on ${n} × ${n} cells`;
  return runBuild(options, (limits) => built(title, queens(n, limits)));
}

export function runCube(n: number, options: BuildOptions): Promise<void> {
  const title = `Ties in 4 × 4 × 4 tic-tac-toe with ${plural(n, "cross", "crosses")}`;
  return runBuild(options, (limits) => built(title, cube(n, limits)));
}

function built(title: string, { f, ...data }: Counted): Built {
  return { data, text: () => countedText(title, data), diagram: () => f };
}
