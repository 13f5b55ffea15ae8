import { InputError } from "../../common/errors.js";
import type { SumsStudy } from "../../maxsum/node/index.js";
import {
  createBoardReport,
  createBundle,
  createSumsReport,
  type Files,
  type ReportOptions,
} from "../../report/index.js";
import type { DemoSection } from "../demo-section.js";
import { explainFileError, prepareFolder } from "../files.js";
import type { CommonOptions } from "../options.js";
import { printResult, warn } from "../output.js";
import { writeFiles } from "./write-files.js";

export interface ReportCommandOptions extends CommonOptions {
  name?: string;
  course?: string;
  date?: string;
  source?: string[];
  font?: string;
  out: string;
}

export interface BundleCommandOptions extends ReportCommandOptions {
  name: string;
}

const ADVICE: Partial<Record<string, string>> = {
  "missing-glyph": "give a font that has it with --font FILE",
  "report-too-long": "shorten --name or --course, or try another --font",
};

function withAdvice(error: unknown, { font }: ReportCommandOptions): unknown {
  if (!(error instanceof InputError)) return error;
  if (error.code === "unreadable-font") {
    const explained = explainFileError(error.cause, `read the font ${font}`);
    return explained instanceof InputError ? explained : error;
  }
  const advice = ADVICE[error.code ?? ""];
  return advice ? new InputError(`${error.message}; ${advice}`) : error;
}

/** Returns the paths written. */
async function createAndWrite(
  create: (options: ReportOptions) => Promise<Files>,
  options: ReportCommandOptions,
): Promise<string[]> {
  const { source, out } = options;
  try {
    return await writeFiles(
      out,
      await create({ ...options, sources: source, onWarning: warn, onStart: () => prepareFolder(out) }),
    );
  } catch (error) {
    throw withAdvice(error, options);
  }
}

function printFiles(options: ReportCommandOptions, files: string[]): void {
  printResult(options, { files }, () => files.map((file) => `Wrote ${file}`).join("\n"));
}

export async function report(subject: "sums" | "board", options: ReportCommandOptions): Promise<void> {
  printFiles(options, await createAndWrite(subject === "sums" ? createSumsReport : createBoardReport, options));
}

export async function bundle(options: BundleCommandOptions): Promise<void> {
  printFiles(options, await createAndWrite((details) => createBundle({ ...details, name: options.name }), options));
}

/** The demo's sums report shows the study that the demo has printed. */
export async function reportsDemo(options: ReportCommandOptions, study: SumsStudy): Promise<DemoSection> {
  const files = [
    ...(await createAndWrite((details) => createSumsReport({ ...details, study }), options)),
    ...(await createAndWrite(createBoardReport, options)),
  ];
  const text = `Wrote ${files.join(" and ")}.\nFor an archive to hand in, run: abax bundle --name "First Last"`;
  return { text, data: { files }, files };
}
