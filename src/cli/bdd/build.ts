/** What all commands that build a diagram share: applying the limits, printing, saving and drawing. */
import { extname } from "node:path";
import { type Bdd, InputError, LimitError, type Limits, saveBuddy, saveDddmp, toDot } from "../../bdd/index.js";
import type { NnfFiles } from "../../bdd/models/index.js";
import { writeOutput } from "../files.js";
import type { CommonOptions } from "../options.js";
import { printResult, warn } from "../output.js";

export interface BuildOptions extends CommonOptions, Limits {
  draw?: string;
  save?: string;
}

export interface CommandOutput {
  data: object;
  text: () => string;
  /** What to draw or save, for a command that has those flags. */
  diagram?: () => Bdd;
  nnf?: () => NnfFiles;
  /** What stopped a part of the work. It is reported after the result of the rest. */
  limitError?: LimitError;
}

/** The result is printed first, so that a file that cannot be written does not lose it. */
export async function runBuild(
  options: BuildOptions,
  build: (limits: Limits) => CommandOutput | Promise<CommandOutput>,
  advice = "",
): Promise<void> {
  const { maxNodes, timeout, save, draw } = options;
  try {
    const { data, text, diagram, nnf, limitError } = await build({ maxNodes, timeout });
    printResult(options, data, text);
    if (limitError) throw limitError;
    if (nnf && save && extname(save).toLowerCase() === ".nnf") await writeNnf(save, nnf());
    else if (diagram && save) await write(save, savedForm(diagram(), save));
    if (diagram && draw) await write(draw, await drawnForm(diagram(), draw));
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    const limits = `--max-nodes${maxNodes ? ` (now ${maxNodes})` : ""} and --timeout (now ${timeout} seconds)`;
    throw new InputError(`${error.message}.\nTo allow more, raise ${limits}. ${advice}`.trim());
  }
}

function savedForm(f: Bdd, path: string): string {
  if (extname(path).toLowerCase() === ".dddmp") return saveDddmp(f);
  if (f.isTrue && f.manager.variableCount > 0) {
    warn("BuDDy's format stores no variables with a constant, so this file will count 1; a .dddmp file keeps them");
  }
  return saveBuddy(f);
}

async function drawnForm(f: Bdd, path: string): Promise<string> {
  if (extname(path).toLowerCase() === ".dot") return toDot(f);
  return (await import("../../report/internal.js")).diagramSvg(f);
}

/** The companion comes first: if the graph is then not written, their checksum tells that they do not belong together. */
async function writeNnf(path: string, { nnf, companion }: NnfFiles): Promise<void> {
  await write(`${path}.json`, companion);
  await write(path, nnf);
}

async function write(path: string, contents: string): Promise<void> {
  console.error(`Wrote ${await writeOutput(path, contents)}`);
}
