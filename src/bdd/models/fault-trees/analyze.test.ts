import fc from "fast-check";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { hasShared, sharedPath } from "../../../../test/support/shared-data.js";
import { analyzeFaultTree } from "./index.js";

const count = (values) => values.filter(Boolean).length;
/** Each connective's meaning. */
const MEANINGS = {
  and: (values) => values.every(Boolean),
  or: (values) => values.some(Boolean),
  atleast: (values, min) => count(values) >= min,
  not: ([value]) => !value,
  xor: (values) => values.reduce((a, b) => a !== b),
  iff: (values) => values.reduce((a, b) => a === b),
  nand: (values) => !values.every(Boolean),
  nor: (values) => !values.some(Boolean),
  imply: ([a, b]) => !a || b,
  cardinality: (values, min) => count(values) >= min && count(values) <= min + 1,
};
const EVENTS = ["a", "b", "c", "d", "e", "f"];
const ROWS = Array.from({ length: 2 ** EVENTS.length }, (_, row) => row);
const eventsOf = (row) => EVENTS.filter((_, i) => (row >> i) & 1);

/** A model's XML, and its top gate's value on each row. Each gate uses events, two house events and earlier gates. */
function modelOf(gates, probabilities) {
  const defined = [
    { name: "on", rows: ROWS.map(() => true) },
    { name: "off", rows: ROWS.map(() => false) },
    ...EVENTS.map((name) => ({ name, rows: ROWS.map((row) => eventsOf(row).includes(name)) })),
  ];
  const definitions = gates.map(([kind, picks, bound], i) => {
    const arity = { not: 1, imply: 2 }[kind] ?? picks.length;
    const inputs = picks.slice(0, arity).map((pick) => defined.at(-1 - (pick % defined.length)));
    const min = 1 + (bound % inputs.length);
    const rows = ROWS.map((row) =>
      MEANINGS[kind](
        inputs.map((input) => input.rows[row]),
        min,
      ),
    );
    defined.push({ name: `g${i}`, rows });
    const bounds = { atleast: ` min="${min}"`, cardinality: ` min="${min}" max="${min + 1}"` }[kind] ?? "";
    const uses = inputs.map(({ name }) => `<event name="${name}"/>`).join("");
    return `<define-gate name="g${i}"><${kind}${bounds}>${uses}</${kind}></define-gate>`;
  });
  const data = EVENTS.map(
    (name, i) => `<define-basic-event name="${name}"><float value="${probabilities[i]}"/></define-basic-event>`,
  );
  const text = `<opsa-mef><define-fault-tree name="t">${definitions.join("")}</define-fault-tree><model-data>${data.join("")}
    <define-house-event name="on"><constant value="true"/></define-house-event><define-house-event name="off"/>
    </model-data></opsa-mef>`;
  return { text, ...defined.at(-1) };
}

function expectNear(actual, expected) {
  if (!Number.isFinite(expected)) expect(actual).toBe(expected);
  else expect(Math.abs(actual - expected)).toBeLessThanOrEqual(1e-11 * Math.abs(expected));
}

test.each([
  ["and, or and atleast", ["and", "or", "atleast"]],
  ["every connective", Object.keys(MEANINGS)],
])("trees of %s agree with their truth tables", (_, kinds) => {
  const gate = fc.tuple(fc.constantFrom(...kinds), fc.array(fc.nat(), { minLength: 2, maxLength: 4 }), fc.nat());
  const chances = fc.array(fc.constantFrom(0, 1, 1e-9, 0.01, 0.2, 0.5, 0.7), { minLength: 6, maxLength: 6 });
  const property = fc.property(fc.array(gate, { minLength: 1, maxLength: 8 }), chances, (gates, probabilities) => {
    const { text, name, rows } = modelOf(gates, probabilities);
    const result = analyzeFaultTree(text, { top: name, list: ROWS.length });
    const failing = ROWS.filter((row) => rows[row]);
    const weightOf = (row, ps) => ps.reduce((product, p, i) => product * ((row >> i) & 1 ? p : 1 - p), 1);
    const topUnder = (ps) => failing.reduce((sum, row) => sum + weightOf(row, ps), 0);
    const top = topUnder(probabilities);
    expectNear(result.probability, top);

    for (const measures of result.importance) {
      const i = EVENTS.indexOf(measures.event);
      const ifOccurs = topUnder(probabilities.with(i, 1));
      const ifNot = topUnder(probabilities.with(i, 0));
      expect(measures.birnbaum).toBeCloseTo(ifOccurs - ifNot, 12);
      if (top > 0) expect(measures.criticality * top).toBeCloseTo(top - ifNot, 12);
      expectNear(measures.diagnostic, (probabilities[i] * ifOccurs) / top);
      expectNear(measures.riskAchievementWorth, ifOccurs / top);
      expectNear(measures.riskReductionWorth, top / ifNot);
    }

    const coherent = failing.every((row) => EVENTS.every((_, i) => rows[row | (1 << i)]));
    expect(result.coherent).toBe(coherent);
    const minimal = failing
      .filter((row) => !failing.some((other) => other !== row && (other & row) === other))
      .map(eventsOf);
    expect(result.cutSets).toBe(BigInt(minimal.length));
    const bySize = {};
    for (const { length } of minimal) bySize[length] = (bySize[length] ?? 0n) + 1n;
    expect(result.cutSetsBySize).toEqual(bySize);
    expect(result.listed.map(({ events }) => events.toSorted()).sort()).toEqual(minimal.toSorted());
    const products = minimal.map((events) => events.reduce((p, event) => p * probabilities[EVENTS.indexOf(event)], 1));
    products.sort((a, b) => b - a).forEach((product, i) => expectNear(result.listed[i].probability, product));
  });
  fc.assert(property, { numRuns: 100 });
});

test("a long chain of gates is no problem", () => {
  const length = 10_000;
  const gates = Array.from(
    { length },
    (_, i) => `<define-gate name="g${i}"><or><event name="g${i + 1}"/><event name="e${i}"/></or></define-gate>`,
  );
  const { cutSetsBySize } = analyzeFaultTree(`<opsa-mef>${gates.join("")}</opsa-mef>`, { cutSetsOnly: true });
  expect(cutSetsBySize).toEqual({ 1: BigInt(length + 1) });
});

test("the probability alone comes without cut sets or importance", () => {
  const text = readFileSync("examples/cooling.xml", "utf8");
  const alone = analyzeFaultTree(text, { probabilityOnly: true });
  const { top, basicEvents, probability, missionTime } = analyzeFaultTree(text);
  expect(alone).toEqual({ top, basicEvents, probability, missionTime, coherent: null, importance: [], f: alone.f });
  expect(() => analyzeFaultTree(text, { probabilityOnly: true, cutSetsOnly: true })).toThrow("not both");
});

test("limits and wrong options are reported", () => {
  const text = readFileSync("examples/cooling.xml", "utf8");
  expect(() => analyzeFaultTree(text, { maxNodes: 3 })).toThrow(expect.objectContaining({ code: "node-limit" }));
  expect(() => analyzeFaultTree(text, { timeout: 0 })).toThrow(expect.objectContaining({ code: "time-limit" }));
  expect(() => analyzeFaultTree(text, { missionTime: -1 })).toThrow("0 or more hours");
  expect(() => analyzeFaultTree(text, { time: 1 })).toThrow('no option "time"');
  expect(() => analyzeFaultTree([text])).toThrow("{ name, text }");
});

describe.runIf(hasShared("bdd/fault-trees"))("public trees", () => {
  test("have their known values", () => {
    const read = (name) => readFileSync(sharedPath(`bdd/fault-trees/${name}`), "utf8");
    for (const [name, expected] of Object.entries(JSON.parse(read("expected.json")))) {
      const { top, basicEvents, coherent, probability, cutSets, cutSetsBySize } = analyzeFaultTree(read(name));
      expect(expected, name).toMatchObject({ top, basicEvents, coherent });
      expectNear(probability, expected.probability);
      // Cut sets are recorded only for the coherent trees.
      if (!coherent) continue;
      expect(cutSets?.toString(), name).toBe(expected.minimalCutSets);
      const bySize = Object.entries(cutSetsBySize ?? {}).map(([size, sets]) => [size, String(sets)]);
      expect(bySize, name).toEqual(Object.entries(expected.cutSetsBySize ?? {}));
    }
  });
});
