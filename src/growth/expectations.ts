/** Measures a module, and checks that its candidates follow the expected growth laws. */
import { InputError, quote } from "../common/errors.js";
import { formatCount } from "../common/format.js";
import type { Failure } from "./candidate.js";
import { describeLaws, type Fit } from "./fit.js";
import { DISTINCT_POWER, SAME_POWER } from "./fit/sizes.js";
import { isNamedLaw, type Law, LAWS, powerOf } from "./laws.js";
import { type Growth, type GrowthOptions, measureGrowth } from "./measure.js";

export interface Expectation {
  /** Without a name, the law is expected of every candidate that has no expectation of its own. */
  name?: string;
  law: Law;
}

/** The data bear the law out, rule it out, or cannot tell. */
export type Verdict = "pass" | "fail" | "unclear";

export interface ExpectationCheck {
  name: string;
  expected: Law;
  verdict: Verdict;
  /** True only for a pass. */
  ok: boolean;
  reason: string;
}

export interface CheckGrowthOptions extends GrowthOptions {
  expect?: readonly Expectation[];
}

export interface CheckedGrowth extends Growth {
  checks: ExpectationCheck[];
  /** True if the candidates agree and every check passed. */
  ok: boolean;
}

export function describeFailure({ name, n, message }: Failure): string {
  return `${name} failed at n = ${formatCount(n)}: ${message}`;
}

function candidateNames({ fits, failures }: Growth): string[] {
  return [...new Set([...fits, ...failures].map(({ name }) => name))];
}

export function judgeLaw({ law, alsoFits }: Fit, expected: Law, exact: boolean): Verdict {
  if (law === "none") return "unclear";
  const fitting = law === "unclear" ? alsoFits : [law];
  if (fitting.includes(expected)) return law === expected ? "pass" : "unclear";
  if (isNamedLaw(expected)) return "fail";
  // The expected power was not among those tried, so it is ruled out only if it lies well outside their range.
  const gaps = fitting.map((each) => powerOf(each) - powerOf(expected));
  if (exact && law !== "unclear" && !isNamedLaw(law) && Math.abs(gaps[0]) <= SAME_POWER) return "pass";
  const tolerance = exact ? DISTINCT_POWER / 2 : 2 * DISTINCT_POWER;
  return gaps.every((gap) => gap > tolerance) || gaps.every((gap) => gap < -tolerance) ? "fail" : "unclear";
}

function checkCandidate({ fits, failures, unit }: Growth, name: string, expected: Law): ExpectationCheck {
  const fit = fits.find((each) => each.name === name);
  if (!fit || failures.some((each) => each.name === name)) {
    return { name, expected, verdict: "fail", ok: false, reason: "it failed" };
  }
  const verdict = judgeLaw(fit, expected, unit === "operations" || fit.basis === "instructions");
  const reason = fit.law === "none" ? "no law fits the data" : `the data show ${describeLaws(fit)}`;
  return { name, expected, verdict, ok: verdict === "pass", reason };
}

export function checkExpectations(growth: Growth, expectations: readonly Expectation[]): ExpectationCheck[] {
  const names = candidateNames(growth);
  for (const { name } of expectations) {
    if (name === undefined || names.includes(name)) continue;
    throw new InputError(`expect names ${quote(name)}, but the candidates are ${names.join(", ")}`, {
      code: "unknown-expected-candidate",
    });
  }
  const general = expectations.find(({ name }) => name === undefined);
  return names.flatMap((name) => {
    const expectation = expectations.find((each) => each.name === name) ?? general;
    return expectation ? [checkCandidate(growth, name, expectation.law)] : [];
  });
}

/** Refuses an unknown law before anything is measured. `subject` names the candidates if none could be measured. */
export async function measureAndCheck(
  subject: string,
  measure: () => Promise<Growth>,
  expect: readonly Expectation[] = [],
): Promise<CheckedGrowth> {
  const unknown = expect.find(({ law }) => Number.isNaN(powerOf(law)));
  if (unknown)
    throw new InputError(
      `${quote(String(unknown.law))} is not one of the laws: ${LAWS.join(", ")}, or a power such as n^1.5`,
    );
  const growth = await measure();
  if (growth.fits.length === 0) {
    throw new InputError(`${subject} could be measured: ${growth.failures.map(describeFailure).join("; ")}`);
  }
  const checks = checkExpectations(growth, expect);
  return { ...growth, checks, ok: growth.disagreements.length === 0 && checks.every(({ ok }) => ok) };
}

/** What `abax growth` does. Unlike `measureGrowth`, it throws if no candidate could be measured. */
export async function checkGrowth(file: string, options: CheckGrowthOptions = {}): Promise<CheckedGrowth> {
  return measureAndCheck(`nothing in ${file}`, () => measureGrowth(file, options), options.expect);
}
