import { InputError } from "../../common/errors.js";
import { formatCount, formatSeconds, formatTable } from "../../common/format.js";
import { checkGrowth, type CheckGrowthOptions, type Growth } from "../../growth/index.js";
import { describeFailure, type Disagreement } from "../../growth/internal.js";
import { prepareFolder } from "../files.js";
import type { CommonOptions } from "../options.js";
import { printResult, warn } from "../output.js";
import { writeFiles } from "../report/write-files.js";
import { FIT_COLUMNS, fitCells } from "./fit-table.js";

export interface GrowthCommandOptions extends CommonOptions, Omit<CheckGrowthOptions, "seed"> {
  out: string;
}

function formatFits({ unit, fits, measurements }: Growth): string {
  const rows = fits.map((fit) => {
    const own = measurements.filter(({ name }) => name === fit.name);
    const { n, value } = own[own.length - 1];
    return [fit.name, ...fitCells(fit), formatCount(n), unit === "seconds" ? formatSeconds(value) : formatCount(value)];
  });
  return formatTable(
    [["candidate", ...FIT_COLUMNS, "largest n", unit === "seconds" ? "time" : "count"], ...rows],
    "llllrr",
  );
}

function formatDisagreement({ n, answers }: Disagreement): string {
  const shown = answers.map(({ name, answer }) => `\n  ${name}: ${answer}`).join("");
  const hidden = answers[0].answer === answers[1].answer ? "\n  (they differ in a part not shown)" : "";
  return `the candidates disagree at n = ${formatCount(n)}:${shown}${hidden}`;
}

export async function growth(file: string, options: GrowthCommandOptions): Promise<void> {
  prepareFolder(options.out);
  const { checks, ok, ...result } = await checkGrowth(file, options).catch((error: unknown) => {
    // The message starts with the library's name for the option.
    const isAboutExpect = error instanceof InputError && error.code === "unknown-expected-candidate";
    throw isAboutExpect ? new InputError(`--${error.message}`) : error;
  });
  // Vega is slow to load, and bad input need not wait for it.
  const { growthFiles } = await import("../../report/data-files/internal.js");
  const files = await writeFiles(options.out, await growthFiles(file, result));
  const errors = [
    ...result.disagreements.map(formatDisagreement),
    ...checks
      .filter(({ ok }) => !ok)
      .map(({ name, expected, reason }) => `expected ${expected} of ${name}, but ${reason}`),
  ];
  const passes = checks.filter(({ ok }) => ok).map(({ name, expected }) => `${name} fits ${expected}, as expected.`);
  printResult(options, { ...result, checks, ok, files }, () =>
    [formatFits(result), "", ...passes, ...files.map((path) => `Wrote ${path}`)].join("\n"),
  );
  [...result.failures.map(describeFailure), ...result.warnings].forEach((message) => warn(message));
  for (const message of errors) console.error(`error: ${message}`);
  if (!ok) process.exitCode = 1;
}
