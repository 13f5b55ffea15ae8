import { checkEntrant, type CheckReport } from "../../arena/index.js";
import { isClassDownload } from "../../arena/internal.js";
import { openGame } from "../../games/node/index.js";
import { rethrowWithAdvice } from "../arena/advice.js";
import { FLAG_NAMES, readPlayingOptions } from "../arena/setup.js";
import { printResult } from "../output.js";
import { checkWholeClass, type CheckFlags } from "./check-class.js";

const SHOWN_OUTPUT_LINES = 15;

export async function check(path: string, flags: CheckFlags): Promise<void> {
  if (await isClassDownload(path, await openGame(flags.game), flags.course)) return checkWholeClass(path, flags);
  const report = await checkEntrant(path, { ...(await readPlayingOptions(flags)), optionNames: FLAG_NAMES }).catch(
    rethrowWithAdvice,
  );
  const { problems, warnings } = report;
  printResult(flags, { problems, warnings }, () =>
    describe(path, report, flags.outputLimit === undefined ? SHOWN_OUTPUT_LINES : Infinity),
  );
  if (problems.length > 0) process.exitCode = 2;
}

function describe(
  path: string,
  { problems, warnings, moves, lastChances, output }: CheckReport,
  shownLines: number,
): string {
  const printed = output.trimEnd().split("\n").slice(-shownLines);
  const finalMoves =
    lastChances > 0 ? `, ${lastChances} of them at the last chance` : " and never needed the last chance";
  const verdict =
    problems.length === 0
      ? `no problems. It gave ${moves} legal moves${finalMoves}.`
      : `${problems.length} ${problems.length === 1 ? "problem" : "problems"}.`;
  return [
    ...(output.trim() ? ["Its output ended:", ...printed.map((line) => `  ${line}`), ""] : []),
    ...problems.map((problem) => `problem: ${problem}`),
    ...warnings.map((warning) => `warning: ${warning}`),
    `${path}: ${verdict}`,
  ].join("\n");
}
