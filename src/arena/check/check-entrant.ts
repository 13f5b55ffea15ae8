/** `abax check` as a library call. */
import { stat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { quote } from "../../common/errors.js";
import { Random } from "../../common/random.js";
import { findEngineUsers } from "../entrants/engine-users.js";
import { type Entrant, handedInEntrant, readEntrant, readProgram } from "../entrants/entrant.js";
import { parseEntrantFileName } from "../entrants/file-names.js";
import { Referee } from "../referee/referee.js";
import { type PlayingOptions, resolvePlayingOptions } from "../runners/playing-options.js";
import {
  describeWarning,
  type OptionNames,
  warnOfEngineUsers,
  warnOfShortLimits,
  type WarningListener,
} from "../runners/warnings.js";
import { intendedFileName } from "./intended-file-name.js";
import { CHECK_SECONDS } from "./seconds.js";
import { type CheckReport, runTrials } from "./trials.js";

export interface CheckOptions extends Pick<
  PlayingOptions,
  "seed" | "rules" | "limits" | "outputLimit" | "sandbox" | "scheme" | "python" | "onWarning"
> {
  /**
   * What the report calls each option.
   * @internal
   */
  optionNames?: OptionNames;
}

/** Finds what would make the entrant in `file` forfeit. Unless `limits` says otherwise, a move gets 0.2 s. */
export async function checkEntrant(file: string, options: CheckOptions = {}): Promise<CheckReport> {
  const { optionNames } = options;
  const { rules, limits, seed, sandbox, scheme, python, onWarning } = resolvePlayingOptions({
    ...options,
    limits: { ...options.limits, seconds: options.limits?.seconds ?? CHECK_SECONDS },
  });
  const { entrant, nameProblem } = await readWhateverItsName(file);
  const seatOptions = { rules, limits, outputLimit: options.outputLimit, seed: seatSeed(seed) };
  const referee = await Referee.open({
    entrants: [entrant],
    hide: [dirname(file)],
    sandbox,
    scheme,
    python,
    onWarning,
  });
  const timeOption = optionNames?.seconds ?? "limits.seconds";
  const report = await runTrials(referee, entrant, seatOptions, timeOption).finally(() => referee.close());

  if (nameProblem) report.problems.unshift(nameProblem);
  const addWarning: WarningListener = (message, details) =>
    report.warnings.push(details && optionNames ? describeWarning(details, optionNames) : message);
  warnOfEngineUsers(await findEngineUsers([entrant]), limits, addWarning);
  warnOfShortLimits(limits, addWarning);
  return report;
}

export function seatSeed(seed: number): number {
  return new Random(seed, 0).below(2 ** 31 - 1) + 1;
}

/** A wrongly named file is read under the name that it should have, so that its other faults show too. */
async function readWhateverItsName(path: string): Promise<{ entrant: Entrant; nameProblem?: string }> {
  const fileName = basename(path);
  const info = await stat(path).catch(() => undefined);
  if (parseEntrantFileName(fileName) || !info?.isFile()) return { entrant: await readEntrant(path) };
  const program = await readProgram(path, info.size);
  const intended = intendedFileName(fileName, program);
  const nameProblem = `the file name ${quote(fileName)} is not an entrant's, so a tournament would skip it: call it ${intended}`;
  return { entrant: handedInEntrant(intended, program), nameProblem };
}
