import { expect, test } from "vitest";
import { abax, abaxError, abaxJson } from "../../../test/support/cli.js";

const adder = "examples/adder.bench";

test("circuit reads binary AIGER from standard input", () => {
  const input = Buffer.from("aig 3 2 0 1 1\n7\n\x01\x02o0 either\n");
  expect(abaxJson(["bdd", "circuit", "-"], { input })).toMatchObject({
    outputs: [{ name: "either", count: "3" }],
    nodes: 2,
  });
});

test("equivalent exits with 0 either way", () => {
  expect(abaxJson(["bdd", "equivalent", adder, "examples/adder.aag"])).toMatchObject({
    equivalent: true,
    counterexample: null,
  });
  expect(abaxJson(["bdd", "equivalent", adder, "examples/adder-faulty.bench"])).toMatchObject({
    equivalent: false,
    counterexample: [false, true, true],
    differingOutput: 1,
  });
});

test("reach gives a shortest trace", () => {
  const { trace, ...result } = abaxJson(["bdd", "reach", "examples/lock.bench", "--bad", "open"]);
  expect(result).toMatchObject({ states: "6", depth: 5, firstBadStep: 3, badState: "open" });
  expect(trace.slice(0, 3).map(({ inputs }) => inputs)).toEqual([[true], [false], [true]]);
});

test.runIf(process.env.ABAX_SLOW_TESTS === "1")("a search that runs out of time says what it found", () => {
  const bits = Array.from(
    { length: 50 },
    (_, i) => `q${i} = DFF(n${i})\nn${i} = XOR(q${i}, c${i})\nc${i + 1} = AND(q${i}, c${i})`,
  );
  const input = ["INPUT(c0)", "OUTPUT(q1)", ...bits].join("\n");
  expect(abaxError(["bdd", "reach", "-", "--bad", "q1", "--timeout", "3"], { input })).toMatch(
    /reached at step 2; --stop-at-bad.*--timeout \(now 3 seconds\)/s,
  );
});

test("a name cannot command the terminal", () => {
  const input = "aag 1 1 0 1 0\n2\n2\ni0 \x1b[2J\no0 \x1b[31m\n";
  for (const command of ["circuit", "reach"]) {
    const { stdout } = abax(["bdd", command, "-"], { input });
    expect(stdout).toContain("\\u001b[31m");
    expect(stdout).not.toContain("\x1b");
  }
});

test.each([
  ["circuit -", /standard input: line 1: "y" is used but never defined/],
  ["reach missing.aig", /no such file/],
  [`circuit ${adder} --max-nodes 2`, /raise --max-nodes \(now 2\)/],
])("bdd %s is refused", (line, message) => {
  expect(abaxError(["bdd", ...line.split(" ")], { input: "OUTPUT(y)\n" })).toMatch(message);
});

test("a wrong --bad shows what a name looks like", () => {
  expect(abaxError(["bdd", "reach", "-", "--bad", "0"], { input: "aag 1 1 0 0 0 1\n2\n2\n" })).toMatch(
    /first is named "b0"/,
  );
});
