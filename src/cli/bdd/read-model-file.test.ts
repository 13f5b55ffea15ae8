import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { abaxError, abaxJson } from "../../../test/support/cli.js";

test.each([
  ["count", readFileSync("examples/bicycle.cnf"), { count: "6" }],
  ["circuit", Buffer.from("aig 3 2 0 1 1\n7\n\x01\x02"), { outputs: [{ count: "3" }] }],
  ["fault-tree", readFileSync("examples/cooling.xml"), { cutSets: "4" }],
])("%s reads gzip, and names other compression", (command, file, expected) => {
  const args = ["bdd", command, "-"];
  const packed = gzipSync(file);
  expect(abaxJson(args, { input: packed })).toMatchObject(expected);
  expect(abaxError(args, { input: Buffer.from("\xFD7zXZ\0", "latin1") })).toMatch(/input: .*with xz; decompress it/);
});

test("a gzip file that is cut short is refused", () => {
  const input = gzipSync(readFileSync("examples/bicycle.cnf")).subarray(0, 50);
  expect(abaxError(["bdd", "count", "-"], { input })).toMatch(/damaged or cut short/);
});

test("a name in an error cannot command the terminal", () => {
  const input = 'features\n R\nconstraints\n "\u009b2J"';
  expect(abaxError(["bdd", "count", "-"], { input })).toContain('no feature "\\u009b2J"');
});
