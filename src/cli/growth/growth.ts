import { InputError } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";
import {
  type CheckedGrowth,
  checkGrowth,
  type CheckGrowthOptions,
  measurePrograms,
  type Program,
} from "../../growth/index.js";
import { describeFailure, type Disagreement } from "../../growth/internal.js";
import { prepareFolder } from "../files.js";
import type { CommonOptions } from "../options.js";
import { printResult, warn } from "../output.js";
import { writeFiles } from "../report/write-files.js";
import { formatGrowth } from "./format-growth.js";

export interface GrowthCommandOptions extends CommonOptions, Omit<CheckGrowthOptions, "seed"> {
  out: string;
  run?: Program[];
  printedTime?: boolean;
  instructions?: boolean;
  prepare?: string;
}

/** The exit code when nothing failed, but the data neither bear an expected law out nor rule it out. */
const CANNOT_TELL = 3;

function formatDisagreement({ n, answers }: Disagreement): string {
  const shown = answers.map(({ name, answer }) => `\n  ${name}: ${answer}`).join("");
  const hidden = answers[0].answer === answers[1].answer ? "\n  (they differ in a part not shown)" : "";
  return `the candidates disagree at n = ${formatCount(n)}:${shown}${hidden}`;
}

async function measure(file: string | undefined, options: GrowthCommandOptions): Promise<CheckedGrowth> {
  if (options.run && file !== undefined) {
    throw new InputError('give a file or --run, not both; put a command in quotes, as in --run "NAME=COMMAND {n}"');
  }
  if (options.run) return measurePrograms(options.run, options);
  if (file === undefined) throw new InputError('give a module, a CSV file or --run "NAME=COMMAND {n}"');
  if (options.printedTime) throw new InputError("--printed-time is only for --run");
  if (options.instructions) throw new InputError("--instructions is only for --run");
  if (options.prepare !== undefined) throw new InputError("--prepare is only for --run");
  return checkGrowth(file, options);
}

export async function growth(file: string | undefined, options: GrowthCommandOptions): Promise<void> {
  prepareFolder(options.out);
  const { checks, ok, ...result } = await measure(file, options).catch((error: unknown) => {
    // The message starts with the library's name for the option.
    const isAboutExpect = error instanceof InputError && error.code === "unknown-expected-candidate";
    throw isAboutExpect ? new InputError(`--${error.message}`) : error;
  });
  // Vega is slow to load, and bad input need not wait for it.
  const { growthFiles } = await import("../../report/data-files/internal.js");
  const files = await writeFiles(options.out, await growthFiles(file ?? "the programs", result));
  const errors = [
    ...result.disagreements.map(formatDisagreement),
    ...checks
      .filter(({ verdict }) => verdict === "fail")
      .map(({ name, expected, reason }) => `expected ${expected} of ${name}, but ${reason}`),
  ];
  const passes = checks.filter(({ ok }) => ok).map(({ name, expected }) => `${name} fits ${expected}, as expected.`);
  printResult(options, { ...result, checks, ok, files }, () =>
    [formatGrowth(result), "", ...passes, ...files.map((path) => `Wrote ${path}`)].join("\n"),
  );
  [...result.failures.map(describeFailure), ...result.warnings].forEach((message) => warn(message));
  for (const message of errors) console.error(`error: ${message}`);
  for (const { name, expected, reason } of checks.filter(({ verdict }) => verdict === "unclear")) {
    console.error(`cannot tell whether ${name} is ${expected}: ${reason}; give a wider range of sizes, or counts`);
  }
  if (!ok) process.exitCode = errors.length > 0 ? 1 : CANNOT_TELL;
}
