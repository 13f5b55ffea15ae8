/** The commands that take the user's own formula. */
import { resolve } from "node:path";
import { countCnf, project } from "../../bdd/models/cnf/count.js";
import { formatDecimal } from "../../bdd/models/cnf/fraction.js";
import { type Bdd, InputError, Manager } from "../../bdd/index.js";
import { formatCount, plural } from "../../common/format.js";
import { warn } from "../output.js";
import { type BuildOptions, type Built, runBuild } from "./build.js";
import { type Opened, openFormula } from "./open.js";
import { countedText, featuresText, samplesText } from "./text.js";

export interface FileOptions extends BuildOptions {
  root?: number;
}

const MAX_SAMPLED_VALUES = 20_000_000;
const FILE_ADVICE =
  "Some formulas have no small diagram in any order: fix some variables with unit clauses, or use a #SAT solver.";

export function runEval(expression: string, options: BuildOptions): Promise<void> {
  return runBuild(
    options,
    (limits) => {
      const f = new Manager(limits).parse(expression);
      const data = { count: f.count(), nodes: f.nodeCount(), variables: f.manager.variableCount };
      return { data, text: () => countedText(solutionsOver(data.variables), data), diagram: () => f };
    },
    "Names are ordered as they first appear, and those that belong together should be close.",
  );
}

export function runCount(file: string, options: FileOptions): Promise<void> {
  return runOnFile(file, options, ({ f, projection, weights }) => {
    const { count, projectedCount, weightedCount: weight } = countCnf(f, { projection, weights });
    const data = {
      count,
      nodes: f.nodeCount(),
      variables: f.manager.variableCount,
      projectedCount,
      weightedCount: weight && formatDecimal(weight),
      weightedFraction: weight && `${weight.numerator}/${weight.denominator}`,
    };
    const more = [
      projection && `Projected onto ${plural(projection.length, "variable")}: ${formatCount(projectedCount ?? 0)}`,
      weight && `Weighted count${projection ? " of the projection" : ""}: ${data.weightedCount}`,
    ].filter((line) => line !== undefined);
    return { data, text: () => countedText(solutionsOver(data.variables), data, more) };
  });
}

export function runSample(file: string, options: FileOptions & { count: number }): Promise<void> {
  return runOnFile(file, options, ({ f, projection, weights }) => {
    const most = Math.floor(MAX_SAMPLED_VALUES / f.manager.variableCount);
    if (options.count > most) throw new InputError(`with so many variables, --count can be at most ${most}`);
    if (weights) warn("samples are uniform: the file's weights play no part");
    const shown = projection ?? variablesOf(f);
    const samples: string[][] = [];
    for (const values of f.isFalse ? [] : (projection ? project(f, projection) : f).samples(options.seed)) {
      const names = shown.filter((variable) => values[variable]).map((variable) => f.manager.nameOf(variable));
      if (samples.push(names) === options.count) break;
    }
    return { data: { samples }, text: () => samplesText(samples) };
  });
}

export function runFeatures(file: string, options: FileOptions): Promise<void> {
  return runOnFile(file, options, ({ f }) => {
    const count = f.count();
    const trueCounts = f.trueCounts();
    const trueIn = (solutions: bigint): string[] =>
      variablesOf(f)
        .filter((variable) => count > 0n && trueCounts[variable] === solutions)
        .map((variable) => f.manager.nameOf(variable));
    const variables = f.manager.variableCount;
    const data = { count, nodes: f.nodeCount(), variables, alwaysTrue: trueIn(count), alwaysFalse: trueIn(0n) };
    const counts = (): string => countedText(solutionsOver(variables), data);
    return { data, text: () => (count > 0n ? `${counts()}\n\n${featuresText(data)}` : counts()) };
  });
}

function runOnFile(file: string, options: FileOptions, ask: (opened: Opened) => Omit<Built, "diagram">): Promise<void> {
  if ([options.save, options.draw].some((output) => output && resolve(output) === resolve(file))) {
    throw new InputError(`${file} is the file being read; write to another`);
  }
  return runBuild(
    options,
    async (limits) => {
      const opened = await openFormula(file, options.root, limits);
      return { ...ask(opened), diagram: () => opened.f };
    },
    FILE_ADVICE,
  );
}

function variablesOf({ manager }: Bdd): number[] {
  return [...Array(manager.variableCount).keys()];
}

function solutionsOver(variables: number): string {
  return `Solutions over ${plural(variables, "variable")}`;
}
