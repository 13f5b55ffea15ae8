/** The options of a measurement, and their checks. */
import { InputError, quote } from "../common/errors.js";
import { DEFAULT_BUDGET, DEFAULT_TIMEOUT, MAX_CANDIDATES, MAX_SECONDS, MAX_SIZE, MAX_SIZES } from "./defaults.js";

export interface GrowthOptions {
  /** By default, chosen for each candidate to fit the budget. */
  sizes?: readonly number[];
  /** The names of the candidates to measure. By default, all. */
  only?: readonly string[];
  /** Seconds of CPU time for each candidate, roughly. */
  budget?: number;
  /** Seconds by the wall clock after which a call is taken to hang. */
  timeout?: number;
  /** Seeds `Math.random` in the module. */
  seed?: number;
  /** The candidates return operation counts, which are fitted instead of their times. */
  counts?: boolean;
  /** Whether to check that the candidates' answers agree. */
  compare?: boolean;
  /** Sizes at which to predict each candidate's time or count. */
  predict?: readonly number[];
  /** For a table that can be read in more than one way. */
  decimal?: "." | ",";
  delimiter?: string;
  /** The heading of a table's column of sizes, or the parameter that is a benchmark's size. */
  sizeColumn?: string;
  /** The headings of a table's columns to leave out. */
  skipColumn?: readonly string[];
}

export function checkOptions(options: GrowthOptions): void {
  const { sizes, budget = DEFAULT_BUDGET, timeout = DEFAULT_TIMEOUT, predict = [] } = options;
  if (!predict.every((n) => n >= 1 && Number.isFinite(n))) throw new InputError("predict at sizes of 1 or more");
  if (sizes && (sizes.length === 0 || sizes.length > MAX_SIZES)) throw new InputError(`give 1 to ${MAX_SIZES} sizes`);
  const bad = sizes?.find((n) => !(Number.isInteger(n) && n >= 1 && n <= MAX_SIZE));
  if (bad !== undefined) throw new InputError(`the size ${bad} is not a whole number from 1 to ${MAX_SIZE}`);
  if (![budget, timeout].every((seconds) => seconds > 0 && seconds <= MAX_SECONDS)) {
    throw new InputError(`the budget and the timeout must be above 0 and at most ${MAX_SECONDS} seconds`);
  }
}

/** A name may hold commas and spaces, so text is split only as far as it must be to give names. */
function namesIn(text: string, all: readonly string[]): string[] {
  if (all.includes(text)) return [text];
  return text.split(/[,;]/).flatMap((part) => {
    const words = part.trim().split(/\s+/);
    return !all.includes(part.trim()) && words.every((word) => all.includes(word)) ? words : part.trim();
  });
}

/** Applies the option `only`. `source` names the file in messages. */
export function chooseCandidates(source: string, all: readonly string[], given?: readonly string[]): string[] {
  const only = given?.flatMap((text) => namesIn(text, all));
  const unknown = only?.find((name) => !all.includes(name));
  if (unknown !== undefined) {
    throw new InputError(`${source} has no candidate ${quote(unknown)}; it has ${all.join(", ")}`);
  }
  const names = all.filter((name) => only?.includes(name) ?? true);
  if (names.length > MAX_CANDIDATES)
    throw new InputError(
      `${source} has over ${MAX_CANDIDATES} candidates; choose some with --only: ${names.slice(0, 2 * MAX_CANDIDATES).join(", ")}`,
    );
  return names;
}
