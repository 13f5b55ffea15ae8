import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  anyDesign,
  assignments,
  expectDifference,
  expectTrace,
  isResetState,
  simulate,
  toAiger,
  toBench,
} from "../../../../test/support/circuits.js";
import { root } from "../../../../test/support/cli.js";
import { Random } from "../../../common/random.js";
import { checkEquivalence, countOutputs, findReachableStates } from "./index.js";

/** A random design, with a file of it in one of the three formats. */
function anyFile(options) {
  return fc.oneof(
    anyDesign({ ...options, aiger: false }).map((design) => ({ design, file: toBench(design) })),
    fc
      .tuple(anyDesign({ ...options, aiger: true }), fc.boolean())
      .map(([design, binary]) => ({ design, file: toAiger(design, binary) })),
  );
}

/** Breadth-first search, one state at a time. `stepsFrom` gives each step's next state and whether it is bad. */
function explore(starts, stepsFrom) {
  const seen = new Set();
  let firstBadStep = null;
  let depth = 0;
  for (let step = 0, frontier = starts; frontier.length > 0; step++) {
    const steps = frontier.flatMap((state) => {
      const own = seen.has(String(state)) ? [] : stepsFrom(state);
      if (own.length > 0) seen.add(String(state));
      return own;
    });
    if (steps.length > 0) depth = step;
    if (steps.some(({ isBad }) => isBad)) firstBadStep ??= step;
    frontier = steps.map(({ next }) => next);
  }
  return { states: BigInt(seen.size), depth, firstBadStep };
}

function firstDifference(designs) {
  const resets = designs.map(({ latches }) => latches.map(({ reset }) => reset));
  const stepsFrom = (states) =>
    assignments(designs[0].inputs.length).map((inputs) => {
      const [first, second] = designs.map((design, i) => simulate(design, inputs, states[i]));
      return { next: [first.next, second.next], isBad: String(first.outputs) !== String(second.outputs) };
    });
  return explore([resets], stepsFrom).firstBadStep;
}

const wideGate = (type, count) => {
  const inputs = Array.from({ length: count }, (_, i) => `x${i}`);
  return { inputs, latches: [], gates: [{ name: "y", type, operands: inputs }], outputs: ["y"], constraints: [] };
};

test("each output's count is that of a truth table", () => {
  fc.assert(
    fc.property(anyFile({ inputs: 4, maxLatches: 2, outputs: 3 }), ({ design, file }) => {
      const rows = assignments(4 + design.latches.length).map((row) => simulate(design, row, row.slice(4)).outputs);
      const counts = design.outputs.map((_, i) => BigInt(rows.filter((outputs) => outputs[i]).length));
      expect(countOutputs(file).outputs.map(({ count }) => count)).toEqual(counts);
    }),
  );
});

describe("equivalence", () => {
  function expectVerdict(first, second) {
    const designs = [first.design, second.design];
    const step = firstDifference(designs);
    const result = checkEquivalence(first.file, second.file);
    expect(result.equivalent).toBe(step === null);
    expect(result.counterexample === null).toBe(step === null);
    if (step === null) return;
    expect(result.earlierInputs).toHaveLength(step);
    expectDifference(designs, result);
  }

  test("agrees with a search of all pairs of states, across formats", () => {
    const files = anyFile({ inputs: 2, maxLatches: 2, outputs: 1, plain: true });
    fc.assert(fc.property(files, files, expectVerdict));
  });

  test.each([0, 3])("notices whether a changed gate matters, with up to %i latches", (maxLatches) => {
    fc.assert(
      fc.property(anyDesign({ aiger: false, maxLatches }), fc.nat(), (design, index) => {
        const changed = index % design.gates.length;
        const gates = design.gates.map((gate, i) => (i === changed ? { ...gate, type: "XOR" } : gate));
        const [first, second] = [design, { ...design, gates }].map((each) => ({ design: each, file: toBench(each) }));
        expectVerdict(first, second);
      }),
    );
  });

  test("finds the one input in 2^60 on which two circuits differ", () => {
    const all = wideGate("AND", 60);
    const never = { ...all, gates: [{ name: "y", type: "XOR", operands: ["x0", "x0"] }] };
    expect(checkEquivalence(toBench(all), toBench(never)).counterexample).toEqual(Array(60).fill(true));
  });

  test("builds no diagram for logic that both circuits share", () => {
    const file = toBench(wideGate("XOR", 500));
    expect(checkEquivalence(file, file, { maxNodes: 10 }).equivalent).toBe(true);
  });

  test.each([
    ["aag 1 1 0 1 0\n2\n2\n", "aag 0 0 0 1 0\n0\n", /has 1 input, but the second has 0/],
    ["aag 0 0 0 2 0\n0\n1\n", "aag 0 0 0 1 0\n0\n", /has 2 outputs, but the second has 1/],
    ["aag 0 0 0 0 0\n", "aag 0 0 0 0 0\n", /no outputs/],
    ["aag 0 0 0 1 0\n0\n", "aag 0 0 0 1 0 0 1\n0\n1\n", /constraints/],
    ["aag 0 0 0 1 0\n0\n", "aag 1 0 1 1 0\n2 2 2\n2\n", /"l0" has no reset/],
  ])("refuses %j with %j", (first, second, message) => {
    expect(() => checkEquivalence(first, second)).toThrow(message);
  });
});

describe("reachability", () => {
  function expectSearch({ design, file }) {
    const starts = assignments(design.latches.length).filter((state) => isResetState(design, state));
    const expected = explore(starts, (state) =>
      assignments(design.inputs.length)
        .map((inputs) => simulate(design, inputs, state))
        .filter(({ allowed }) => allowed)
        .map(({ next, outputs }) => ({ next, isBad: outputs.includes(true) })),
    );
    const isBench = typeof file === "string";
    const bad = isBench ? design.outputs : ["b0", "b1"];
    const result = findReachableStates(file, isBench ? { bad } : {});
    expect(result).toMatchObject(expected);
    expect(result.trace === null).toBe(expected.firstBadStep === null);
    if (result.trace === null) return;
    expect(result.trace).toHaveLength(expected.firstBadStep + 1);
    expectTrace(design, result.trace, bad.indexOf(result.badState));
  }

  test("agrees with an explicit search, and each trace runs on the circuit", () => {
    fc.assert(fc.property(anyFile({ inputs: 2, maxLatches: 6 }), expectSearch), { numRuns: 150 });
  });

  test.each([1, 2, 3])("so does a relation that is too large for one cluster, with seed %i", (seed) => {
    const random = new Random(seed);
    const inputs = ["a", "b", "c"];
    const latches = Array.from({ length: 12 }, (_, i) => ({ name: `q${i}`, next: `next${i}`, reset: false }));
    const state = latches.map(({ name }) => name);
    const anyOperands = () => random.shuffled([...inputs, ...state]).slice(0, 4);
    const gates = [
      ...latches.map(({ next }) => ({
        name: next,
        type: "LUT",
        operands: anyOperands(),
        table: random.below(2 ** 16),
      })),
      { name: "bad", type: "AND", operands: state.slice(0, 5) },
    ];
    const design = { inputs, latches, gates, outputs: ["bad"], constraints: [] };
    expectSearch({ design, file: toBench(design) });
  });

  /** It counts the steps at which its input is true, and its output is true when all bits are. */
  function counter(bits) {
    const latches = Array.from({ length: bits }, (_, i) => ({ name: `q${i}`, next: `next${i}`, reset: false }));
    const gates = latches.flatMap(({ name, next }, i) => [
      { name: next, type: "XOR", operands: [name, `carry${i}`] },
      { name: `carry${i + 1}`, type: "AND", operands: [name, `carry${i}`] },
    ]);
    return { inputs: ["carry0"], latches, gates, outputs: [`carry${bits}`], constraints: [] };
  }

  test("a counter's trace passes through every state", () => {
    const design = counter(7);
    const result = findReachableStates(toBench(design), { bad: ["carry7"] });
    expect(result).toMatchObject({ states: 128n, depth: 127, firstBadStep: 127 });
    expectTrace(design, result.trace, 0);
  });

  test("it can stop at a bad state of a circuit that is too deep to search", () => {
    const design = { ...counter(50), outputs: ["carry3"] };
    const result = findReachableStates(toBench(design), { bad: ["carry3"], stopAtBad: true });
    expect(result).toMatchObject({ states: null, depth: null, firstBadStep: 7 });
    expectTrace(design, result.trace, 0);
  });

  test.each([
    ["an old file's output is its bad state", "aag 1 0 1 1 0\n2 3\n2\n", { checked: ["o0"], firstBadStep: 1 }],
    [
      "beside a bad state, an output is not one",
      "aag 1 0 1 1 0 1\n2 3\n2\n0\n",
      { checked: ["b0"], firstBadStep: null },
    ],
    ["beside justice, an output is not one", "aag 1 0 1 1 0 0 0 1\n2 3\n2\n1\n2\n", { checked: [], states: 2n }],
    ["a .bench output is not one", "OUTPUT(q)\nq = DFF(vdd)\n", { checked: [], firstBadStep: null, states: 2n }],
    [
      "a constraint must hold in the bad state too",
      "aag 1 0 1 0 0 1 1\n2 3\n2\n3\n",
      { states: 1n, firstBadStep: null },
    ],
    ["a constraint can rule out the reset", "aag 1 0 1 0 0 1 1\n2 3\n1\n2\n", { states: 0n, depth: 0, trace: null }],
    ["a circuit without latches has one state", "aag 1 1 0 1 0\n2\n2\n", { states: 1n, depth: 0, firstBadStep: 0 }],
  ])("%s", (_, file, expected) => {
    expect(findReachableStates(file)).toMatchObject(expected);
  });
});

const parity = toBench(wideGate("XOR", 200));

test.each([
  ["node-limit", () => countOutputs(readFileSync(join(root, "examples/adder.bench")), { maxNodes: 2 })],
  ["time-limit", () => countOutputs(parity, { timeout: 0 })],
  ["node-limit", () => findReachableStates(toBench(wideGate("XOR", 3)), { bad: ["y"], maxNodes: 2 })],
  ["time-limit", () => findReachableStates(parity, { timeout: 0 })],
  ["time-limit", () => checkEquivalence(toBench(wideGate("AND", 60)), toBench(wideGate("NOR", 60)), { timeout: 0 })],
  ["unknown-output", () => findReachableStates(parity, { bad: ["z"] })],
  ["incomparable-circuits", () => checkEquivalence(parity, "aag 0 0 0 1 0\n0\n")],
  ["too-many-counts", () => countOutputs(Buffer.from(`aig 50000 50000 0 10001 0\n${"2\n".repeat(10_001)}`))],
])("error %# has the code %s", (code, action) => {
  expect(action).toThrow(expect.objectContaining({ code }));
});
