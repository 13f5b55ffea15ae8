/** `abax check FOLDER` */
import { checkClass, type ClassCheckReport } from "../../arena/index.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { formatTable, plural } from "../../common/format.js";
import { rethrowWithAdvice } from "../arena/advice.js";
import { reportSkipped } from "../arena/hand-ins.js";
import type { JobsFlags, RefereeFlags } from "../arena/options.js";
import { FLAG_NAMES, readPlayingOptions } from "../arena/setup.js";
import { printResult } from "../output.js";
import { Progress } from "../progress.js";

export type CheckFlags = RefereeFlags & JobsFlags & { exclude?: string[] };

export async function checkWholeClass(path: string, flags: CheckFlags): Promise<void> {
  const progress = new Progress("hand-ins");
  const report = await checkClass(path, {
    ...(await readPlayingOptions(flags)),
    exclude: flags.exclude,
    optionNames: FLAG_NAMES,
    onProgress: (done, total) => progress.update(done, total),
  })
    .catch(rethrowWithAdvice)
    .finally(() => progress.close());
  reportSkipped(report.skipped);
  printResult(flags, report, () => describe(report));
  if (report.handIns.some(({ problems }) => problems.length > 0)) process.exitCode = 2;
}

function describe({ handIns, sharedProblem, copies }: ClassCheckReport): string {
  const rows = handIns.map(({ entrant, students, path, late, problems }) => {
    const who = students.map(({ fullName, id }) => [fullName, id].filter(Boolean).join(" ")).join(", ");
    const more = problems.length > 1 ? ` (and ${problems.length - 1} more)` : "";
    const result = problems.length === 0 ? "ok" : problems[0].replace(/\s+/g, " ") + more;
    return [entrant ?? "(left out)", (who || path) + (late ? " (late)" : ""), result].map(escapeControlCharacters);
  });
  const failed = handIns.filter(({ problems }) => problems.length > 0).length;
  return [
    formatTable([["Entrant", "From", "Result"], ...rows], "lll"),
    "",
    ...copies.map((names) =>
      escapeControlCharacters(`The same apart from comments, spacing and names: ${names.join(", ")}`),
    ),
    ...(sharedProblem ? [escapeControlCharacters(sharedProblem)] : []),
    `${plural(handIns.length, "hand-in")}, ${failed} with problems.`,
  ].join("\n");
}
