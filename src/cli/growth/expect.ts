/** Parses `--expect`. */
import { InvalidArgumentError } from "commander";
import { type Law, LAWS, powerOf } from "../../growth/defaults.js";
import type { Expectation } from "../../growth/index.js";

/** "O(N²)" and "n**2" both give "n2". */
function normaliseLaw(law: string): string {
  return law
    .normalize("NFKC")
    .toLowerCase()
    .replace("√", "sqrt")
    .replace(/^\s*[oθ]\s*\(|[\s()*^·]/g, "");
}

function findLaw(normalised: string): Law | undefined {
  const power = Number(/^n(\d+(?:\.\d+)?)$/.exec(normalised)?.[1]);
  const named = LAWS.find((law) => normaliseLaw(law) === normalised || powerOf(law) === power);
  return named ?? (power > 0 ? `n^${power}` : undefined);
}

export function parseExpectation(text: string, earlier: Expectation[] = []): Expectation[] {
  const split = text.lastIndexOf("=");
  const written = text.slice(split + 1);
  // 2n and n*2 are not powers.
  const isProduct = /2\s*\*?\s*n|n\s*\*\s*\d/i.test(written);
  const law = findLaw(normaliseLaw(written));
  if (!law || isProduct) {
    throw new InvalidArgumentError(`Give one of these laws: ${LAWS.join(", ")}, or a power such as n^1.5.`);
  }
  const name = split < 0 ? undefined : text.slice(0, split).trim();
  if (earlier.some((other) => other.name === name))
    throw new InvalidArgumentError("Expect one law for each candidate.");
  return [...earlier, { name, law }];
}
