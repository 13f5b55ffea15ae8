/** Public circuits, against the values that CUDD and ABC give. */
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { designOf, expectDifference, expectTrace } from "../../../../test/support/circuits.js";
import { hasShared, sharedPath } from "../../../../test/support/shared-data.js";
import { checkEquivalence, countOutputs, findReachableStates, readCircuit } from "./index.js";

const FOLDER = "bdd/circuits";
const load = (name) => readFileSync(sharedPath(`${FOLDER}/${name}`));
const isShared = hasShared(FOLDER);
const files = isShared ? Object.entries(JSON.parse(load("expected.json"))) : [];
/** Circuits that take CUDD longer than this are left to the slow tests. */
const MAX_CUDD_SECONDS = process.env.ABAX_SLOW_TESTS === "1" ? Infinity : 0.2;
const ofKind = (kind) =>
  files.filter(([, expected]) => expected.kind === kind && expected.cpuSeconds.cudd <= MAX_CUDD_SECONDS);
const pairs = files.flatMap(([name, { comparedWith = {} }]) =>
  Object.entries(comparedWith).map(([other, expected]) => [name, other, expected]),
);

describe.runIf(isShared)("published circuits", () => {
  test.each(ofKind("combinational"))("the outputs of %s", (name, { inputs, outputCounts }) => {
    const result = countOutputs(load(name));
    expect(result.inputs).toBe(inputs);
    expect(result.outputs.map(({ count }) => String(count))).toEqual(outputCounts);
  });

  test.each(pairs)("%s and %s", (first, second, { equivalent }) => {
    const circuits = [first, second].map((name) => readCircuit(load(name)));
    const result = checkEquivalence(...circuits);
    expect(result.equivalent).toBe(equivalent);
    const designs = circuits.map((circuit) => designOf(circuit));
    if (!equivalent) expectDifference(designs, result);
  });

  test.each(ofKind("sequential"))("the states of %s", (name, { reachableStates, depth, firstBadStep }) => {
    const circuit = readCircuit(load(name));
    const result = findReachableStates(circuit);
    expect(result).toMatchObject({ states: BigInt(reachableStates), depth });
    if (firstBadStep !== undefined) expect(result.firstBadStep).toBe(firstBadStep);
    if (result.trace)
      expectTrace(designOf(circuit, circuit.badStates), result.trace, result.checked.indexOf(result.badState));
  });
});
