/** Measures a module, and checks that its candidates follow the expected growth laws. */
import { InputError, quote } from "../common/errors.js";
import { formatCount } from "../common/format.js";
import type { Failure } from "./candidate.js";
import { judgeLaw } from "./fit/judge-law.js";
import { type Law, LAWS, powerOf } from "./laws.js";
import { type Growth, type GrowthOptions, measureGrowth } from "./measure.js";

export interface Expectation {
  /** Without a name, the law is expected of every candidate that has no expectation of its own. */
  name?: string;
  law: Law;
}

export interface ExpectationCheck {
  name: string;
  expected: Law;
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

const MIN_SIZES = 3;

export function describeFailure({ name, n, message }: Failure): string {
  return `${name} failed at n = ${formatCount(n)}: ${message}`;
}

function candidateNames({ fits, failures }: Growth): string[] {
  return [...new Set([...fits, ...failures].map(({ name }) => name))];
}

function checkCandidate(growth: Growth, name: string, expected: Law): ExpectationCheck {
  const own = <T extends { name: string }>(items: readonly T[]): T[] => items.filter((item) => item.name === name);
  const verdict = (ok: boolean, reason: string): ExpectationCheck => ({ name, expected, ok, reason });
  if (own(growth.failures).length > 0) return verdict(false, "it failed");
  if (own(growth.measurements).length < MIN_SIZES) return verdict(false, `a law needs at least ${MIN_SIZES} sizes`);
  const { ok, reason } = judgeLaw(own(growth.fits)[0], expected, growth.unit === "operations");
  return verdict(ok, reason);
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
