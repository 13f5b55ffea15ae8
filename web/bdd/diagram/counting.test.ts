import fc from "fast-check";
import { expect, it } from "vitest";
import { Manager } from "../../../src/bdd/index.js";
import { shortCount } from "../numbers.js";
import { countInSteps } from "./counting.js";

it("ends at the number of true rows in the truth table, counting children first", () => {
  const property = fc.property(fc.uniqueArray(fc.nat(15), { size: "max", maxLength: 16 }), (rows) => {
    const terms = rows.map((row) => [..."abcd"].map((name, bit) => (row & (1 << bit) ? name : `!${name}`)).join("&"));
    const f = new Manager({ variables: ["above", "a", "b", "between", "c", "d"] }).parse(terms.join("|") || "false");
    const { sequence, branches, entry } = countInSteps(f.diagram());
    expect(entry.count).toBe(4n * BigInt(rows.length));
    sequence.forEach((node, step) =>
      branches[node].forEach(({ child }) => expect(sequence.indexOf(child)).toBeLessThan(step)),
    );
  });
  fc.assert(property);
});

it.each([
  [999_999n, "999,999"],
  [1_234_567n, "≈ 1.23 × 10⁶"],
  [9_996_000n, "≈ 1.00 × 10⁷"],
  [2n ** 2000n, "≈ 1.15 × 10⁶⁰²"],
])("shortens count %#", (count, text) => expect(shortCount(count, 6)).toBe(text));
