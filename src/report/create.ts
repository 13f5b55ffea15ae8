/** Measures, checks and renders the reports and the hand-in archive. Nothing here writes a file. */
import { resolve } from "node:path";
import { InputError } from "../common/errors.js";
import { studySums, type SumsStudy } from "../maxsum/node/index.js";
import { checkBoard } from "./board/checks.js";
import { renderBoardReport } from "./board/document.js";
import { measureBoard } from "./board/timing.js";
import { renderSumsCharts, sumsStudyFiles } from "./data-files/sums.js";
import type { Files } from "./files.js";
import { sourceFolder, zip } from "./hand-in/archive.js";
import { renderCover } from "./hand-in/cover.js";
import { readMachine } from "./machine.js";
import { type Author, lastNameOf, prepareAuthor } from "./pdf/author.js";
import { Fonts } from "./pdf/fonts.js";
import { renderSumsReport } from "./sums/document.js";

export interface ReportOptions {
  name?: string;
  course?: string;
  /** As it should be printed. By default, today. */
  date?: string;
  /** The sources consulted, for the cover sheet. */
  sources?: readonly string[];
  /** A TrueType or OpenType file, for the text given here. */
  font?: string;
  /** Seeds the operations with which the board is checked and timed. */
  seed?: number;
  onWarning?: (message: string) => void;
  /** Called once the options have been checked, before anything is measured. */
  onStart?: () => void;
}

function openFonts(file?: string): Fonts {
  if (file === undefined) return new Fonts();
  try {
    return new Fonts(resolve(file));
  } catch (cause) {
    throw new InputError(`${file} is not a TrueType or OpenType font`, { code: "unreadable-font", cause });
  }
}

function authorOf({ name, course, date, sources, font }: ReportOptions): Author {
  date ??= new Date().toLocaleDateString("en-US", { dateStyle: "long" });
  return prepareAuthor({ name, course, date, sources }, openFonts(font));
}

async function sumsPdf(author: Author, study: SumsStudy): Promise<Files> {
  const charts = await renderSumsCharts(study);
  return { "maxsum-report.pdf": await renderSumsReport(author, await readMachine(), { ...study, charts }) };
}

async function boardPdf(author: Author, { seed = 1, onWarning }: ReportOptions): Promise<Files> {
  const checks = checkBoard(seed);
  for (const { what, failures } of checks) {
    if (failures > 0) onWarning?.(`a check failed, and the report says so: ${what}`);
  }
  const machine = await readMachine();
  return { "board-report.pdf": await renderBoardReport(author, machine, { seed, checks, growth: measureBoard(seed) }) };
}

/** Runs the study, and returns the report with the study's files. Given a `study`, it returns the report on that alone. */
export async function createSumsReport(options: ReportOptions & { study?: SumsStudy } = {}): Promise<Files> {
  const author = authorOf(options);
  options.onStart?.();
  if (options.study) return sumsPdf(author, options.study);
  const study = await studySums();
  return { ...(await sumsPdf(author, study)), ...(await sumsStudyFiles(study)) };
}

export async function createBoardReport(options: ReportOptions = {}): Promise<Files> {
  const author = authorOf(options);
  options.onStart?.();
  return boardPdf(author, options);
}

/** One zip file, named after the author: a cover sheet, both reports and both programs. */
export async function createBundle(options: ReportOptions & { name: string }): Promise<Files> {
  const author = authorOf(options);
  const lastName = lastNameOf(options.name);
  const cover = await renderCover(author);
  options.onStart?.();
  const sums = {
    ...(await sumsPdf(author, await studySums())),
    ...(await sourceFolder("maxsum/node/example-main.js")),
  };
  const board = { ...(await boardPdf(author, options)), ...(await sourceFolder("board/example-main.js")) };
  const contents = {
    "cover-sheet.pdf": cover,
    [`MaxSubSum${lastName}.zip`]: zip(sums),
    [`BoardGame${lastName}.zip`]: zip(board),
  };
  return { [`Program2${lastName}.zip`]: zip(contents) };
}
