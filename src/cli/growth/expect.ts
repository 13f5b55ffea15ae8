/** `--expect`: reading it, and holding the fits to it. */
import { InvalidArgumentError } from "commander";
import { type Law, LAWS } from "../../growth/laws.js";
import type { Growth } from "../../growth/measure.js";

export interface Expectation {
  /** Without one, it holds for every candidate that has none of its own. */
  name?: string;
  law: Law;
}

export interface Check {
  name: string;
  expected: Law;
  ok: boolean;
  reason: string;
}

const MIN_SIZES = 3;

/** "O(N²)" and "n**2" both give "n2". */
function plain(law: string): string {
  return law
    .normalize("NFKC")
    .toLowerCase()
    .replace(/^\s*[oθ]\s*\(|[\s()*^·]/g, "");
}

export function parseExpectation(text: string, earlier: Expectation[] = []): Expectation[] {
  const split = text.lastIndexOf("=");
  const written = text.slice(split + 1);
  // 2n and n*2 are not powers.
  const isProduct = /2\s*\*?\s*n|n\s*\*\s*\d/i.test(written);
  const law = LAWS.find((each) => plain(each) === plain(written));
  if (!law || isProduct) throw new InvalidArgumentError(`Give one of these laws: ${LAWS.join(", ")}.`);
  const name = split < 0 ? undefined : text.slice(0, split).trim();
  if (earlier.some((other) => other.name === name))
    throw new InvalidArgumentError("Expect one law for each candidate.");
  return [...earlier, { name, law }];
}

export function namesOf({ fits, failures }: Growth): string[] {
  return [...new Set([...fits, ...failures].map(({ name }) => name))];
}

export function checkExpectations(growth: Growth, expectations: readonly Expectation[]): Check[] {
  return namesOf(growth).flatMap((name) => {
    const own = <T extends { name?: string }>(items: readonly T[]): T[] => items.filter((item) => item.name === name);
    const expected = (own(expectations).at(0) ?? expectations.find((each) => each.name === undefined))?.law;
    if (!expected) return [];
    const verdict = (ok: boolean, reason: string): Check => ({ name, expected, ok, reason });
    if (own(growth.failures).length > 0) return verdict(false, "it failed");
    if (own(growth.measurements).length < MIN_SIZES) return verdict(false, `a law needs at least ${MIN_SIZES} sizes`);
    const [{ law, alsoFits }] = own(growth.fits);
    const named = [law, ...alsoFits];
    if (named.length > 2) return verdict(false, `the data fit ${named.join(", ")} alike; give a wider range of sizes`);
    return verdict(named.includes(expected), `the data show ${named.join(" or ")}`);
  });
}
