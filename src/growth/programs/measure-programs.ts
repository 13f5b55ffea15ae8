/** Measures programs in any language, by running a shell command for each size. */
import { InputError, quote } from "../../common/errors.js";
import { Random } from "../../common/random.js";
import { compareAnswers } from "../agreement.js";
import { DEFAULT_PROGRAM_BUDGET, DEFAULT_TIMEOUT } from "../defaults.js";
import { type CheckedGrowth, type Expectation, measureAndCheck } from "../expectations.js";
import { type Fit, fitGrowth, type Point, UNKNOWN, withConstant } from "../fit.js";
import { CACHE_CLIFF } from "../fit/bounds.js";
import { type Curve, powerOf, valueAt } from "../laws.js";
import { checkOptions, chooseCandidates, type GrowthOptions } from "../options.js";
import { type Growth, type Measurement, predict } from "../results.js";
import { median } from "../timing/median.js";
import { hasValgrind } from "./instructions.js";
import { ProgramCandidate, type ProgramSettings, withSize } from "./program-candidate.js";
import { checkSystem, runCommand } from "./run-command.js";

export interface Program {
  name: string;
  /** For bash. Each `{n}` is replaced by the size. */
  command: string;
}

export interface ProgramOptions extends Omit<GrowthOptions, "decimal" | "delimiter"> {
  /** Each program prints its own time as its last line, which is fitted instead of the whole run's CPU time. */
  printedTime?: boolean;
  /** Whether to count instructions with valgrind instead of timing. By default they are counted when times cannot decide. */
  instructions?: boolean;
  /** A command that sets a size up, as by writing its input. It is not measured. */
  prepare?: string;
  expect?: readonly Expectation[];
}

const MAX_ROUNDS = 10;
/** Values must rise this much above start-up to rule any law out. */
const MIN_RISE = 2;

function checkPrograms(programs: readonly Program[], options: ProgramOptions): void {
  const { counts, printedTime, instructions, prepare = "" } = options;
  if (programs.length === 0) throw new InputError("give at least one program");
  if (counts && printedTime) throw new InputError("a program's last line is either a count or a time, not both");
  if (instructions && (counts || printedTime)) {
    throw new InputError("fit either the instructions or a figure that the programs print, not both");
  }
  if (instructions && !hasValgrind()) throw new InputError("counting instructions needs valgrind on the PATH");
  for (const [i, { name, command }] of programs.entries()) {
    if (!`${command} ${prepare}`.includes("{n}")) {
      throw new InputError(`the command of ${quote(name)} has no {n} for the size`);
    }
    if (programs.findIndex((other) => other.name === name) < i) {
      throw new InputError(`two programs are named ${quote(name)}`);
    }
  }
}

function figureOf({ counts, printedTime }: ProgramOptions): ProgramSettings["figure"] {
  if (counts) return "printed-count";
  return printedTime ? "printed-time" : "cpu-time";
}

/** Set-up runs again whenever the size changes, so it may write every size's input to the same file. */
function preparer(command: string | undefined, timeout: number): ProgramSettings["prepare"] {
  let prepared: number | undefined;
  return async (n) => {
    if (command === undefined || n === prepared) return undefined;
    const run = await runCommand(withSize(command, n), timeout);
    prepared = run.status === "finished" ? n : undefined;
    if (run.status === "finished") return undefined;
    return `the set-up failed at n = ${n}: ${run.status === "failed" ? run.message : "it timed out"}`;
  };
}

function measurementsOf({ name, results }: ProgramCandidate): Measurement[] {
  return results.map(({ n, samples, peakBytes }) => ({ name, n, value: median(samples), samples, peakBytes }));
}

const pointsOf = ({ results }: ProgramCandidate): Point[] =>
  results.map(({ n, samples }) => ({ n, value: Math.min(...samples) }));

/** Level values of a whole run say nothing about the work, and must not pass for a constant law. */
function isHiddenByStartup(points: readonly Point[]): boolean {
  return (points.at(-1)?.value ?? 0) < MIN_RISE * Math.min(...points.map(({ value }) => value));
}

function fitWholeRuns(points: readonly Point[], exact: boolean, startup: boolean): Fit {
  return isHiddenByStartup(points) ? UNKNOWN : fitGrowth(points, { exact, startup });
}

/** A fit of instructions, with its curves scaled to go through the times at the smallest and the largest size. */
function inSeconds(fit: Fit, counts: readonly Point[], times: readonly Point[]): Fit {
  const [first, last] = [times[0], times[times.length - 1]];
  const scaled = (curve: Curve): Curve => {
    const factor = (last.value - first.value) / (valueAt(curve, last.n) - counts[0].value);
    const terms = curve.terms.map((term) => ({ ...term, value: term.value * factor }));
    return withConstant({ n: curve.n, terms }, first.value - counts[0].value * factor);
  };
  const range = fit.range && { curves: fit.range.curves.map(scaled), margin: CACHE_CLIFF };
  return { ...fit, curve: fit.curve && scaled(fit.curve), range };
}

/** The fit of one program, and the instructions if they were counted. */
async function fitProgram(
  candidate: ProgramCandidate,
  { figure, sizes }: ProgramSettings,
  instructions?: boolean,
): Promise<{ fit: Growth["fits"][number]; counts: Point[] }> {
  const { name, warnings } = candidate;
  const points = pointsOf(candidate);
  if (figure !== "cpu-time")
    return { fit: { name, ...fitGrowth(points, { exact: figure === "printed-count" }) }, counts: [] };
  const timed = fitWholeRuns(points, false, !sizes);
  if (timed === UNKNOWN) {
    warnings.push(
      `${name} took under twice its start-up time at every size; ` +
        "give it larger sizes or a larger budget, or let it print its own time",
    );
  }
  const isOpen = ["unclear", "none"].includes(timed.law) && timed !== UNKNOWN;
  const canCount = instructions ?? (isOpen && hasValgrind());
  if (instructions === undefined && isOpen && !canCount) {
    warnings.push("times cannot decide a law; install valgrind, and Abax counts instructions too");
  }
  const counts = canCount ? await candidate.countSizes() : [];
  const counted = counts.length > 0 ? fitWholeRuns(counts, true, !sizes) : UNKNOWN;
  if (instructions) return { fit: { name, ...counted, basis: "instructions" }, counts };
  // The times reach larger sizes and include the kernel's work, so they may show growth that the counts miss.
  const missesGrowth = powerOf(counted.alsoFits.at(-1) ?? counted.law) < powerOf(timed.alsoFits.at(0) ?? timed.law);
  if (!counted.range || missesGrowth) return { fit: { name, ...timed, basis: "times" }, counts };
  return { fit: { name, ...inSeconds(counted, counts, points), basis: "instructions" }, counts };
}

async function summarise(
  candidates: ProgramCandidate[],
  settings: ProgramSettings,
  options: ProgramOptions,
): Promise<Growth> {
  const measured = candidates.filter(({ results }) => results.length > 0);
  const fits = [];
  const instructions: Measurement[] = [];
  for (const candidate of measured) {
    const { fit, counts } = await fitProgram(candidate, settings, options.instructions);
    if (options.instructions && counts.length === 0) throw new InputError(candidate.warnings.join("; "));
    fits.push(fit);
    instructions.push(...counts.map(({ n, value }) => ({ name: fit.name, n, value, samples: [value] })));
  }
  const compared = (options.compare ?? true) && measured.length > 1 ? measured : [];
  const silent = compared.filter(({ answers }) => answers.every(({ answer }) => !answer));
  const { disagreements } = compareAnswers(
    compared.map(({ name, answers }) => ({ name, results: answers.toSorted((a, b) => a.n - b.n) })),
  );
  const warnings = [
    ...new Set(candidates.flatMap((candidate) => candidate.warnings)),
    ...(options.counts ? [] : silent).map(({ name }) => `${name} prints no answer, so it was not compared`),
    ...(settings.hasGnuTime ? [] : ["peak memory was not measured, because GNU time is not installed"]),
  ];
  const isWholeRun = settings.figure === "cpu-time";
  const withStartup = isWholeRun && !settings.sizes && !options.instructions ? measured : [];
  const timedUnit = options.counts ? "operations" : "seconds";
  return {
    unit: options.instructions ? "instructions" : timedUnit,
    source: isWholeRun ? "programs" : "printed",
    fits,
    measurements: options.instructions ? instructions : measured.flatMap(measurementsOf),
    instructions,
    startup: withStartup.map(({ name, results }) => ({ name, seconds: median(results[0].samples) })),
    predictions: predict(fits, options.predict),
    failures: candidates.flatMap(({ failure }) => failure ?? []),
    disagreements,
    warnings,
  };
}

async function runPrograms(programs: readonly Program[], options: ProgramOptions): Promise<Growth> {
  checkOptions(options);
  checkPrograms(programs, options);
  const { budget = DEFAULT_PROGRAM_BUDGET, timeout = DEFAULT_TIMEOUT, seed = 1 } = options;
  const sizes = options.sizes && [...new Set(options.sizes)].sort((a, b) => a - b);
  const prepare = preparer(options.prepare, timeout);
  const settings = { sizes, budget, timeout, prepare, figure: figureOf(options), ...checkSystem() };
  const allNames = programs.map(({ name }) => name);
  const names = chooseCandidates("the list of programs", allNames, options.only);
  const candidates = programs
    .filter(({ name }) => names.includes(name))
    .map(({ name, command }) => new ProgramCandidate(name, command, settings));

  const random = new Random(seed, "order");
  for (const candidate of candidates) await candidate.probeSizes();
  for (let round = 0; round < MAX_ROUNDS && !options.counts && !options.instructions; round++) {
    for (const candidate of random.shuffled(candidates)) await candidate.sampleRound(random);
  }

  for (const candidate of candidates) candidate.dropFirstSamples();
  return summarise(candidates, settings, options);
}

/** What `abax growth --run` does. It throws if no program could be measured. */
export async function measurePrograms(
  programs: readonly Program[],
  options: ProgramOptions = {},
): Promise<CheckedGrowth> {
  return measureAndCheck("no program", () => runPrograms(programs, options), options.expect);
}
