import { InputError, quote } from "../../common/errors.js";
import { formatCount, formatSeconds, formatTable } from "../../common/format.js";
import type { Disagreement } from "../../growth/agreement.js";
import { type Growth, type GrowthOptions, measureGrowth } from "../../growth/measure.js";
import { prepareFolder } from "../files.js";
import type { CommonOptions } from "../options.js";
import { printResult, warn } from "../output.js";
import { checkExpectations, type Expectation, namesOf } from "./expect.js";
import { FIT_COLUMNS, fitCells } from "./fit-table.js";

export interface GrowthCommandOptions extends CommonOptions, Omit<GrowthOptions, "seed"> {
  expect?: Expectation[];
  out: string;
}

function formatFits({ unit, fits, measurements }: Growth): string {
  const rows = fits.map((fit) => {
    const { n, value } = measurements.filter(({ name }) => name === fit.name).reduce((_, later) => later);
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
  const { expect: expectations = [], out } = options;
  prepareFolder(out);
  const result = await measureGrowth(file, options);
  const failures = result.failures.map(({ name, n, message }) => `${name} failed at n = ${formatCount(n)}: ${message}`);
  if (result.fits.length === 0) throw new InputError(`nothing in ${file} could be measured: ${failures.join("; ")}`);
  const unknown = expectations.find(({ name }) => name !== undefined && !namesOf(result).includes(name))?.name;
  if (unknown !== undefined) {
    throw new InputError(`--expect names ${quote(unknown)}, but the candidates are ${namesOf(result).join(", ")}`);
  }
  const checks = checkExpectations(result, expectations);
  // Vega is slow to load, and bad input need not wait for it.
  const files = await (await import("./growth-files.js")).writeGrowthFiles(file, result, out);
  const errors = [
    ...result.disagreements.map(formatDisagreement),
    ...checks
      .filter(({ ok }) => !ok)
      .map(({ name, expected, reason }) => `expected ${expected} of ${name}, but ${reason}`),
  ];
  const passes = checks.filter(({ ok }) => ok).map(({ name, expected }) => `${name} fits ${expected}, as expected.`);
  printResult(options, { ...result, checks, ok: errors.length === 0, files }, () =>
    [formatFits(result), "", ...passes, ...files.map((path) => `Wrote ${path}`)].join("\n"),
  );
  [...failures, ...result.warnings].forEach((message) => warn(message));
  for (const message of errors) console.error(`error: ${message}`);
  if (errors.length > 0) process.exitCode = 1;
}
