import { InputError } from "../../common/errors.js";
import { formatSeconds, plural } from "../../common/format.js";
import { formatMove, SolverError, type SolverErrorCode } from "../../mancala/internal.js";
import { solveWithThreads } from "../../mancala/node/index.js";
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

const SMALLER_GAME = "use fewer stones or bowls, or ask `abax mancala move` for an estimate";
/** It replaces the library's advice, which names no flag. */
const ADVICE: Partial<Record<SolverErrorCode, string>> = {
  "out-of-time": `run it again, since a long job goes on from what it could save; or allow more with --time, ${SMALLER_GAME}`,
  "too-big": SMALLER_GAME,
  "both-directions": 'use --rules kalah, or set "directions" to "counterclockwise"',
};

export async function solvePosition(options: SolveCommandOptions): Promise<void> {
  const { rules, position } = await readPosition(options);
  const { threads, cache } = options;
  if (cache === "") throw new InputError("--cache needs the name of a folder");
  const progress = new SolveProgress();
  const start = performance.now();
  const solution = await solveWithThreads(rules, position, {
    seconds: options.time,
    threads,
    cache,
    onProgress: (step) => progress.show(step),
    onWarning: (message) => {
      progress.close();
      warn(message);
    },
  })
    .catch((error: unknown) => {
      throw error instanceof SolverError ? withFlagAdvice(error) : explainFileError(error, `keep tables in ${cache}`);
    })
    .finally(() => progress.close());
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

function withFlagAdvice(error: SolverError): InputError {
  const advice = ADVICE[error.code];
  return advice === undefined ? error : new InputError(`${error.problem}; ${advice}`, { code: error.code });
}
