/** The commands that take the user's own formula. */
import { resolve } from "node:path";
import { type Bdd, InputError, LimitError } from "../../bdd/index.js";
import { formatDecimal, OptionRangeError } from "../../bdd/internal.js";
import {
  type Choice,
  countExpression,
  countFormula,
  findConflict,
  findFeatures,
  type Formula,
  readFormula,
  type ReadOptions,
  sampleFormula,
  saveNnf,
} from "../../bdd/models/index.js";
import { formatCount, plural } from "../../common/format.js";
import { warn } from "../output.js";
import { type BuildOptions, type CommandOutput, runBuild } from "./build.js";
import { conflictText, countedText, featuresText, samplesText } from "./text.js";
import { progressLines } from "./build-progress.js";
import { companionOf, importsBeside, readModelFile } from "./read-model-file.js";

export interface FileOptions extends BuildOptions, Choice {
  root?: number;
  variables?: number;
}

export interface SampleFileOptions extends FileOptions {
  count: number;
  pairwise?: boolean;
}

const FILE_ADVICE = "Fixing some variables with --with and --without can make a hard formula easy.";

export function runEval(expression: string, options: BuildOptions): Promise<void> {
  return runBuild(
    options,
    (limits) => {
      const { f, ...data } = countExpression(expression, limits);
      return { data, text: () => countedText(solutionsOver(data.variables), data), diagram: () => f };
    },
    "Names are ordered as they first appear, and those that belong together should be close.",
  );
}

export function runCount(file: string, options: FileOptions): Promise<void> {
  return runOnFile(file, options, (formula) => {
    const { projection, multiplier } = formula;
    const { weightedCount: weight, ...counts } = countFormula(formula);
    const data = {
      ...counts,
      weightedCount: weight && formatDecimal(weight),
      weightedFraction: weight && `${weight.numerator}/${weight.denominator}`,
      multiplier: multiplier && formatDecimal(multiplier),
    };
    const more = [
      projection && `Projected onto ${plural(projection.length, "variable")}: ${formatCount(data.projectedCount ?? 0)}`,
      weight && `Weighted count${projection ? " of the projection" : ""}: ${data.weightedCount}`,
      multiplier && `The ${weight ? "weighted " : ""}count includes the file's multiplier of ${data.multiplier}.`,
    ].filter((line) => line !== undefined);
    return { data, text: () => countedText(solutionsOver(data.variables, options), data, more) };
  });
}

export function runSample(file: string, options: SampleFileOptions): Promise<void> {
  return runOnFile(file, options, (formula) => {
    const samples = drawSamples(formula, options);
    if (formula.weights) warn("the file's weights play no part in samples");
    return { data: { samples }, text: () => samplesText(samples) };
  });
}

export function runFeatures(file: string, options: FileOptions & { counts?: boolean }): Promise<void> {
  return runOnFile(file, options, (formula) => {
    const data = { ...findFeatures(formula, { counts: options.counts }), names: formula.names, tree: formula.tree };
    const counts = (): string => countedText(solutionsOver(data.variables, options), data);
    return { data, text: () => (data.count > 0n ? `${counts()}\n\n${featuresText(data)}` : counts()) };
  });
}

function runOnFile(file: string, options: FileOptions, ask: (formula: Formula) => CommandOutput): Promise<void> {
  if ([options.save, options.draw].some((output) => output && resolve(output) === resolve(file))) {
    throw new InputError(`${file} is the file being read; write to another`);
  }
  return runBuild(
    options,
    async (limits) => {
      const formula = await openFormula(file, {
        ...limits,
        root: options.root,
        variables: options.variables,
        with: options.with,
        without: options.without,
      });
      const { data, text } = ask(formula);
      const conflict = options.with || options.without ? findConflict(formula) : null;
      return {
        data: conflict ? { ...data, conflict } : data,
        text: () => (conflict ? `${text()}\n\n${conflictText(conflict)}` : text()),
        diagram: () => singleDiagram(formula),
        nnf: () => saveNnf(formula),
      };
    },
    FILE_ADVICE,
  );
}

function singleDiagram(formula: Formula): Bdd {
  try {
    return formula.f;
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    throw new LimitError(`there is no single diagram to draw or save: ${error.message}`, { code: error.code });
  }
}

function drawSamples(formula: Formula, { count, seed, pairwise }: SampleFileOptions): string[][] {
  try {
    return sampleFormula(formula, pairwise ? { pairwise, seed } : { count, seed });
  } catch (error) {
    if (!(error instanceof OptionRangeError)) throw error;
    throw new InputError(`with so many variables, --count can be at most ${error.max}`);
  }
}

function solutionsOver(variables: number, choice: Choice = {}): string {
  const chosen = new Set([...(choice.with ?? []), ...(choice.without ?? [])]).size;
  return `Solutions over ${plural(variables, "variable")}${chosen > 0 ? `, with ${formatCount(chosen)} fixed` : ""}`;
}

/** Reads a feature model, a CNF file, a saved diagram or a d-DNNF. */
function openFormula(file: string, options: ReadOptions): Promise<Formula> {
  return readModelFile(file, (bytes, onWarning) => {
    try {
      const beside = { readImport: importsBeside(file), companion: companionOf(file) };
      return readFormula(bytes, { ...options, ...beside, fileName: file, onWarning, onProgress: progressLines() });
    } catch (error) {
      if (!(error instanceof OptionRangeError)) throw error;
      throw new InputError(`it holds ${plural(error.max, "function")}; pick one with --root, from 1 to ${error.max}`);
    }
  });
}
