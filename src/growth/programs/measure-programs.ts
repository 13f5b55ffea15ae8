/** Measures programs in any language, by running a shell command for each size. */
import { InputError, quote } from "../../common/errors.js";
import { Random } from "../../common/random.js";
import { compareAnswers } from "../agreement.js";
import { DEFAULT_PROGRAM_BUDGET, DEFAULT_TIMEOUT } from "../defaults.js";
import { type CheckedGrowth, type Expectation, measureAndCheck } from "../expectations.js";
import { type Fit, fitGrowth } from "../fit.js";
import { LAWS } from "../laws.js";
import { checkOptions, chooseCandidates, type GrowthOptions } from "../options.js";
import { fitMeasurements, type Growth, type Measurement, predict } from "../results.js";
import { median } from "../timing/median.js";
import { ProgramCandidate, type ProgramSettings } from "./program-candidate.js";
import { checkSystem } from "./run-command.js";

export interface Program {
  name: string;
  /** For bash. Each `{n}` is replaced by the size. */
  command: string;
}

export interface ProgramOptions extends Omit<GrowthOptions, "decimal" | "delimiter"> {
  /** Each program prints its own time as its last line, which is fitted instead of the whole run's CPU time. */
  printedTime?: boolean;
  expect?: readonly Expectation[];
}

const MAX_ROUNDS = 10;
/** Times must rise this much above start-up to rule any law out. */
const MIN_RISE = 2;
/** Below this many start-ups, the time beyond start-up is mostly noise. */
const VISIBLE_WORK = 1.5;

function checkPrograms(programs: readonly Program[], { counts, printedTime }: ProgramOptions): void {
  if (programs.length === 0) throw new InputError("give at least one program");
  if (counts && printedTime) throw new InputError("a program's last line is either a count or a time, not both");
  for (const [i, { name, command }] of programs.entries()) {
    if (!command.includes("{n}")) throw new InputError(`the command of ${quote(name)} has no {n} for the size`);
    if (programs.findIndex((other) => other.name === name) < i) {
      throw new InputError(`two programs are named ${quote(name)}`);
    }
  }
}

function figureOf({ counts, printedTime }: ProgramOptions): ProgramSettings["figure"] {
  if (counts) return "printed-count";
  return printedTime ? "printed-time" : "cpu-time";
}

function measurementsOf({ name, results }: ProgramCandidate): Measurement[] {
  return results.map(({ n, samples, peakBytes }) => ({ name, n, value: median(samples), samples, peakBytes }));
}

function isHiddenByStartup({ results }: ProgramCandidate): boolean {
  const times = results.map(({ samples }) => Math.min(...samples));
  return times[times.length - 1] < MIN_RISE * Math.min(...times);
}

/** A log-log slope of whole times is too low, so the exponent is that of the time beyond start-up. */
function exponentOfWork({ results }: ProgramCandidate): Fit["exponent"] {
  const startup = Math.min(...results.flatMap(({ samples }) => samples));
  const points = results
    .filter(({ samples }) => Math.min(...samples) >= VISIBLE_WORK * startup)
    .flatMap(({ n, samples }) => samples.map((seconds) => ({ n, value: seconds - startup })));
  return points.length > 0 ? fitGrowth(points).exponent : null;
}

function summarise(candidates: ProgramCandidate[], settings: ProgramSettings, options: ProgramOptions): Growth {
  const measured = candidates.filter(({ results }) => results.length > 0);
  const measurements = measured.flatMap(measurementsOf);
  const isWholeRun = settings.figure === "cpu-time";
  const hidden = measured.filter((each) => isWholeRun && isHiddenByStartup(each)).map(({ name }) => name);
  const knowsStartup = isWholeRun && !settings.sizes;
  const fits = fitMeasurements(measurements, options.counts).map((fit, i) => {
    if (hidden.includes(fit.name)) {
      // Level times say nothing about the work, and must not pass for a constant law.
      return { ...fit, alsoFits: LAWS.filter((law) => law !== fit.law), exponent: null, curve: null };
    }
    return knowsStartup && fit.exponent ? { ...fit, exponent: exponentOfWork(measured[i]) } : fit;
  });
  const compared = (options.compare ?? true) && measured.length > 1 ? measured : [];
  const silent = compared.filter(({ answers }) => answers.every(({ answer }) => !answer));
  const { disagreements } = compareAnswers(
    compared.map(({ name, answers }) => ({ name, results: answers.toSorted((a, b) => a.n - b.n) })),
  );
  const warnings = [
    ...hidden.map(
      (name) =>
        `${name} took under twice its start-up time at every size, so no law is ruled out; ` +
        "give it larger sizes or a larger budget, or let it print its own time",
    ),
    ...(options.counts ? [] : silent).map(({ name }) => `${name} prints no answer, so it was not compared`),
    ...(settings.hasGnuTime ? [] : ["peak memory was not measured, because GNU time is not installed"]),
  ];
  const withStartup = knowsStartup ? measured : [];
  return {
    unit: options.counts ? "operations" : "seconds",
    source: isWholeRun ? "programs" : "printed",
    fits,
    measurements,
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
  const settings = { sizes, budget, timeout, figure: figureOf(options), ...checkSystem() };
  const allNames = programs.map(({ name }) => name);
  const names = chooseCandidates("the list of programs", allNames, options.only);
  const candidates = programs
    .filter(({ name }) => names.includes(name))
    .map(({ name, command }) => new ProgramCandidate(name, command, settings));

  const random = new Random(seed, "order");
  for (const candidate of candidates) await candidate.probeSizes();
  for (let round = 0; round < MAX_ROUNDS && !options.counts; round++) {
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
