import { statSync } from "node:fs";
import { InputError } from "../../common/errors.js";
import { formatSeconds, plural } from "../../common/format.js";
import { folderCache, userCacheFolder } from "../../mancala/node/solver/cache.js";
import { withHelpers } from "../../mancala/node/solver/threads.js";
import { formatMove } from "../../mancala/notation.js";
import { solve } from "../../mancala/solver/solve.js";
import type { Advice } from "../../mancala/solver/types.js";
import { explainFileError } from "../files.js";
import { printResult, warn } from "../output.js";
import { formatScore } from "./describe.js";
import type { PositionOptions } from "./options.js";
import { readPosition } from "./setup.js";
import { SolveProgress } from "./solve-progress.js";

export interface SolveCommandOptions extends PositionOptions {
  threads: number;
  cache?: string;
  time?: number;
}

const SMALLER = "use fewer stones or bowls, or ask `abax mancala move` for an estimate";
const advice: Advice = {
  tooSlow: `allow more with --time, ${SMALLER}`,
  tooBig: SMALLER,
  bothDirections: 'use --rules kalah, or set "directions" to "counterclockwise"',
};

export async function solvePosition(options: SolveCommandOptions): Promise<void> {
  const { rules, position } = await readPosition(options);
  if (options.cache !== undefined) checkFolder(options.cache);
  const progress = new SolveProgress();
  const cache = folderCache(options.cache ?? userCacheFolder(), (message) => {
    progress.close();
    warn(message);
  });
  const start = performance.now();
  const solution = await withHelpers(options.threads, (helpers) =>
    solve(rules, position, {
      seconds: options.time,
      advice,
      cache,
      helpers,
      onProgress: (step) => progress.show(step),
    }),
  ).finally(() => progress.close());
  const seconds = (performance.now() - start) / 1e3;

  const { value, nodes, endgameStones } = solution;
  const move = solution.move && formatMove(solution.move);
  const margin = `Exact final margin for player ${position.player}: ${formatScore(value, true)}`;
  const table = endgameStones > 0 ? `, with an endgame table of ${plural(endgameStones, "stone")}` : "";
  printResult(options, { ...solution, move, seconds }, () =>
    move === null
      ? `${margin}\nThe game is over.`
      : `${margin}\nA best move: ${move}\n${plural(nodes, "node")} in ${formatSeconds(seconds)}${table}`,
  );
}

function checkFolder(path: string): void {
  if (path === "") throw new InputError("--cache needs the name of a folder");
  try {
    if (statSync(path).isDirectory()) return;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return;
    throw explainFileError(error, `keep tables in ${path}`);
  }
  throw new InputError(`cannot keep tables in ${path}: it is not a folder`);
}
