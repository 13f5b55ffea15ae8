import fc from "fast-check";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../../test/support/cli.js";
import { InputError, loadDddmp } from "../index.js";

/** CUDD 3 saved the same two functions, under a shuffled order, in both modes. It counts 1,792 and 1,280 solutions. */
const sample = (mode) => readFileSync(join(root, `test/samples/bdd/cudd-${mode}.dddmp`));
const binary = sample("binary");

test("a binary file holds the functions of its text twin", () => {
  const functions = loadDddmp(binary);
  const twins = loadDddmp(sample("text"), functions[0].manager);
  expect(functions.map((f, i) => f.equals(twins[i]))).toEqual([true, true]);
  expect(functions.map((f) => f.count())).toEqual([1792n, 1280n]);
});

test("CRLF in the header changes nothing", () => {
  const windows = Buffer.from(binary.toString("latin1").replaceAll("\n", "\r\n"), "latin1");
  expect(loadDddmp(windows).map((f) => f.count())).toEqual([1792n, 1280n]);
});

test("a file that is cut anywhere is refused", () => {
  for (let length = 0; length < binary.length - 1; length++) {
    expect(() => loadDddmp(binary.subarray(0, length))).toThrow(InputError);
  }
});

test("a changed byte gives a diagram or a clear error, since the format has no checksum", () => {
  fc.assert(
    fc.property(fc.nat(binary.length - 1), fc.nat(255), (offset, byte) => {
      const damaged = Uint8Array.from(binary, (old, i) => (i === offset ? byte : old));
      try {
        expect(loadDddmp(damaged)).toHaveLength(2);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { numRuns: 300 },
  );
});
