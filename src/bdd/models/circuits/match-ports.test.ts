import fc from "fast-check";
import { expect, test } from "vitest";
import { abaxError, abaxJson } from "../../../../test/support/cli.js";
import { folderOf } from "../../../../test/support/tournament.js";
import { checkEquivalence } from "./equivalence.js";

const bench = (inputs, outputs, gates) =>
  [...inputs.map((name) => `INPUT(${name})`), ...outputs.map((name) => `OUTPUT(${name})`), ...gates].join("\n");
/** It grants when `wanted` is true, `blocking` is false, and any further inputs are true. */
const arbiter = (inputs, wanted, blocking) =>
  bench(inputs, ["grant"], [`n = NOT(${blocking})`, `grant = AND(${[wanted, "n", ...inputs.slice(2)]})`]);

test("circuits with the same names are matched by name", () => {
  const spec = arbiter(["req", "busy"], "req", "busy");
  const miswired = arbiter(["busy", "req"], "busy", "req");
  const { equivalent, matchedBy, counterexample } = checkEquivalence(spec, miswired);
  expect([equivalent, matchedBy, counterexample[0] === counterexample[1]]).toEqual([false, "name", false]);
  expect(checkEquivalence(spec, arbiter(["busy", "req"], "req", "busy")).equivalent).toBe(true);
  expect(checkEquivalence(spec, miswired, { match: "position" }).equivalent).toBe(true);
  expect(checkEquivalence(spec, arbiter(["req", "b"], "req", "b"))).toMatchObject({
    equivalent: true,
    matchedBy: "position",
  });
});

test("no order of the ports changes a verdict, or the output and the input that show it", () => {
  const [inputs, outputs] = [
    ["a", "b", "c", "d"],
    ["x", "y", "z"],
  ];
  const gates = (last) => ["q = DFF(a)", "x = AND(q, b)", "y = XOR(b, c)", "nd = NOT(d)", `z = ${last}`];
  const shuffled = (names) => fc.shuffledSubarray(names, { minLength: names.length });
  const spec = bench(inputs, outputs, gates("AND(a, b, c, nd)"));
  fc.assert(
    fc.property(shuffled(inputs), shuffled(outputs), (ins, outs) => {
      expect(checkEquivalence(spec, bench(ins, outs, gates("AND(nd, c, b, a)"))).equivalent).toBe(true);
      expect(checkEquivalence(spec, bench(ins, outs, gates("AND(d, nd)")))).toMatchObject({
        differingOutput: 2,
        counterexample: [true, true, true, false],
      });
    }),
    { numRuns: 20 },
  );
});

test("shared names at other positions are refused, and the advice settles it", () => {
  const cwd = folderOf({
    "a.bench": arbiter(["req", "busy", "en"], "req", "busy"),
    "b.bench": arbiter(["busy", "req", "en_i"], "busy", "req"),
  });
  const command = ["bdd", "equivalent", "a.bench", "b.bench"];
  expect(abaxError(command, { cwd })).toMatch(/"req" is input 1 of the first but input 2 .*--match name/);
  expect(abaxJson([...command, "--match", "name"], { cwd })).toMatchObject({ equivalent: false, matchedBy: "name" });
  expect(abaxJson([...command, "--match", "position"], { cwd }).equivalent).toBe(true);
});
