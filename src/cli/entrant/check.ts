import { readFile, stat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { intendedFileName } from "../../arena/check/intended-file-name.js";
import { checkEntrant, type CheckReport } from "../../arena/check/check-entrant.js";
import { findEngineUsers } from "../../arena/entrants/engine-users.js";
import {
  type Entrant,
  MAX_PROGRAM_BYTES,
  parseEntrantFileName,
  programEntrant,
  readEntrant,
} from "../../arena/entrants/entrant.js";
import { quote } from "../../common/errors.js";
import { Random } from "../../common/random.js";
import type { RefereeFlags } from "../arena/options.js";
import { resolvePlayingOptions } from "../../arena/runners/playing-options.js";
import { warnOfEngineUsers, warnOfShortLimits } from "../../arena/runners/warnings.js";
import { readPlayingOptions } from "../arena/setup.js";
import { Referee } from "../../arena/referee/referee.js";
import { explainFileError } from "../files.js";
import { printResult, warn } from "../output.js";

const SHOWN_OUTPUT_LINES = 15;

export async function check(path: string, flags: RefereeFlags): Promise<void> {
  const playing = await readPlayingOptions(flags, (message) => report.warnings.push(message));
  const { rules, limits, seed, sandbox, scheme, onWarning } = resolvePlayingOptions(playing);
  const [entrant, ...nameProblems] = await readWhateverItsName(path);
  const options = { rules, limits, seed: new Random(seed, 0).below(2 ** 31 - 1) + 1 };
  const referee = await Referee.open({ entrants: [entrant], hide: [dirname(path)], sandbox, scheme, onWarning: warn });
  const report: CheckReport = await checkEntrant(referee, entrant, options).finally(() => referee.close());
  report.problems.unshift(...nameProblems);
  warnOfEngineUsers(await findEngineUsers([entrant]), limits, onWarning);
  warnOfShortLimits(limits, onWarning);
  const { problems, warnings } = report;
  printResult(flags, { problems, warnings }, () => describe(path, report));
  if (problems.length > 0) process.exitCode = 2;
}

async function readWhateverItsName(path: string): Promise<[Entrant, ...problems: string[]]> {
  const fileName = basename(path);
  const info = await stat(path).catch(() => undefined);
  if (parseEntrantFileName(fileName) || !info?.isFile() || info.size > MAX_PROGRAM_BYTES)
    return [await readEntrant(path)];
  const program = await readFile(path).catch((error: unknown) => {
    throw explainFileError(error, `read ${path}`);
  });
  const intended = intendedFileName(fileName, program);
  const problem = `the file name ${quote(fileName)} is not an entrant's, so a tournament would skip it: call it ${intended}`;
  return [programEntrant(intended, program), problem];
}

function describe(path: string, { problems, warnings, moves, lastChances, output }: CheckReport): string {
  const printed = output.trimEnd().split("\n").slice(-SHOWN_OUTPUT_LINES);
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
