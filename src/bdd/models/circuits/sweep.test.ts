import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { hasShared, sharedPath } from "../../../../test/support/shared-data.js";
import { Random } from "../../../common/random.js";
import { range } from "../../puzzles/helpers.js";
import { checkEquivalence } from "./index.js";

const BITS = 12;
const inputs = ["a", "b"].flatMap((word) => range(BITS).map((bit) => `${word}${bit}`));

/** An array multiplier. `fault` flips one adder's sum, but only on the one input that it gives. */
function multiplier(isRewritten, fault?) {
  const lines = inputs.map((name) => `INPUT(${name})`);
  const gate = (kind, ...operands) => {
    lines.push(`g${lines.length} = ${kind}(${operands.join()})`);
    return `g${lines.length - 1}`;
  };
  const zero = gate("XOR", "a0", "a0");
  const sums = range(2 * BITS).map(() => zero);
  let adders = 0;
  for (const row of range(BITS)) {
    let carry = zero;
    for (const column of range(BITS)) {
      const [x, y, z] = [sums[row + column], gate("AND", `a${column}`, `b${row}`), carry];
      let sum = isRewritten ? gate("XNOR", gate("XNOR", z, y), x) : gate("XOR", x, y, z);
      carry = isRewritten
        ? gate("OR", gate("AND", y, z), gate("AND", x, gate("XOR", y, z)))
        : gate("OR", gate("AND", x, y), gate("AND", x, z), gate("AND", y, z));
      if (adders++ === fault?.adder) {
        sum = gate("XOR", sum, gate("AND", ...inputs.map((name, i) => (fault.on[i] ? name : gate("NOT", name)))));
      }
      sums[row + column] = sum;
    }
    sums[row + BITS] = carry;
  }
  return [...lines, ...sums.flatMap((sum, bit) => [`OUTPUT(p${bit})`, `p${bit} = BUF(${sum})`])].join("\n");
}

const tooFewNodesForADiagram = { maxNodes: 1000 };

test("a multiplier equals its rewritten self", () => {
  expect(checkEquivalence(multiplier(false), multiplier(true), tooFewNodesForADiagram).equivalent).toBe(true);
});

test.each([0, 1, 2, 3, 4])("a fault that one input in 16 million shows is found: %i", (seed) => {
  const random = new Random(seed);
  const fault = { adder: random.below(BITS * BITS), on: inputs.map(() => seed > 0 && random.below(2) === 1) };
  expect(checkEquivalence(multiplier(false), multiplier(true, fault), tooFewNodesForADiagram)).toMatchObject({
    equivalent: false,
    counterexample: fault.on,
  });
});

describe.runIf(hasShared("bdd/hard"))("published circuits", () => {
  test("a 64-bit multiplier equals what ABC rewrote it to", () => {
    const [first, second] = ["multiplier.aig", "multiplier-rw.aig"].map((file) =>
      readFileSync(sharedPath(`bdd/hard/${file}`)),
    );
    expect(checkEquivalence(first, second).equivalent).toBe(true);
  });
});
