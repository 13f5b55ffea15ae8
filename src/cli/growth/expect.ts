/** Parses `--expect`. */
import { InvalidArgumentError } from "commander";
import { LAWS } from "../../growth/defaults.js";
import type { Expectation } from "../../growth/index.js";

/** "O(N²)" and "n**2" both give "n2". */
function normaliseLaw(law: string): string {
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
  const law = LAWS.find((each) => normaliseLaw(each) === normaliseLaw(written));
  if (!law || isProduct) throw new InvalidArgumentError(`Give one of these laws: ${LAWS.join(", ")}.`);
  const name = split < 0 ? undefined : text.slice(0, split).trim();
  if (earlier.some((other) => other.name === name))
    throw new InvalidArgumentError("Expect one law for each candidate.");
  return [...earlier, { name, law }];
}
