import fc from "fast-check";
import { expect, test } from "vitest";
import { analyzeFaultTree } from "./index.js";

const float = (value) => `<float value="${value}"/>`;
const uses = (names) => [...names].map((name) => `<basic-event name="${name}"/>`).join("");
const factor = (value, level?) => `<factor${level === undefined ? "" : ` level="${level}"`}>${float(value)}</factor>`;
const factors = (...values) => values.map((value) => factor(value)).join("");
const group = (model, members, given, distribution = float(0.1)) =>
  `<define-CCF-group name="g" model="${model}"><members>${uses(members)}</members>` +
  `<distribution>${distribution}</distribution><factors>${given}</factors></define-CCF-group>`;
/** `rest` is on line 2. */
const tree = (formula, rest) => `<opsa-mef><define-gate name="top">${formula}</define-gate>\n${rest}</opsa-mef>`;
const all = (names) => `<and>${uses(names)}</and>`;
const probabilitiesOf = (text, options?) =>
  Object.fromEntries(analyzeFaultTree(text, options).importance.map(({ event, probability }) => [event, probability]));

test("two fans fail together, or each alone", () => {
  expect(analyzeFaultTree(tree(all("ab"), group("beta-factor", "ab", factor(0.1, 2))))).toMatchObject({
    probability: expect.closeTo(0.018019, 14),
    basicEvents: 3,
    listed: [{ events: ["[a b]"] }, { events: ["[a]", "[b]"] }],
  });
});

const FOUR_TRAINS = `<atleast min="3">${["ae", "bf", "cg", "dh"].map((train) => `<or>${uses(train)}</or>`).join("")}</atleast>`;
const fourTrains = (model, values) =>
  tree(
    FOUR_TRAINS,
    group(model, "abcd", factors(...values)) +
      group(model, "efgh", factors(...values), float(0.03)).replace('name="g" model', 'name="valves" model'),
  );

// The values are from SCRAM 0.16.2, with --bdd --ccf true --probability true.
test.each([
  ["beta-factor", [0.15], 0.024014, 34n],
  ["MGL", [0.1, 0.2, 0.3], 0.013147, 150n],
  ["MGL", [0.1, 0.4], 0.0156909, 148n],
  ["alpha-factor", [0.9, 0.05, 0.03, 0.02], 0.0295564, 150n],
  ["alpha-factor", [0.8, 0.1], 0.0144582, 140n],
  ["phi-factor", [0.7, 0.15, 0.1, 0.05], 0.0814044, 150n],
])("%s with the factors %j agrees with SCRAM", (model, values, probability, cutSets) => {
  const result = analyzeFaultTree(fourTrains(model, values));
  expect([Number(result.probability.toPrecision(6)), result.cutSets]).toEqual([probability, cutSets]);
});

test("a member's causes add up to the distribution, except in the phi model", () => {
  const values = fc.array(fc.constantFrom(1e-6, 0.05, 0.3, 0.9, 1), { minLength: 1, maxLength: 6 });
  const models = fc.constantFrom("beta-factor", "MGL", "alpha-factor");
  const property = fc.property(models, values, fc.nat(2), (model, given, spare) => {
    const members = "abcdefghi".slice(0, given.length + 1 + spare);
    const text = tree(uses("b"), group(model, members, factors(...(model === "beta-factor" ? [given[0]] : given))));
    expect(Object.values(probabilitiesOf(text)).reduce((a, b) => a + b)).toBeCloseTo(0.1, 14);
  });
  fc.assert(property, { numRuns: 60 });
});

test("levels may come in any order, and the distribution may come last", () => {
  const plain = tree(all("abc"), group("MGL", "abc", factors(0.2, 0.3)));
  const mixed = tree(all("abc"), group("MGL", "abc", factor(0.3, 3) + factor(0.2, 2)));
  const moved = mixed.replace(/(<distribution>.*<\/distribution>)(.*<\/factors>)/, "$2$1");
  expect(probabilitiesOf(moved)).toEqual(probabilitiesOf(plain));
});

test("a private group uses its container's parameters, and the mission time", () => {
  const distribution = '<mul><parameter name="rate"/><system-mission-time/></mul>';
  const part = `<define-fault-tree name="t"><define-component name="c" role="private">
    <define-parameter name="rate">${float(0.125)}</define-parameter>
    ${group("beta-factor", "ab", factor(0.25), distribution)}</define-component></define-fault-tree>`;
  const text = tree(uses(["t.c.a"]), part);
  expect(probabilitiesOf(text, { missionTime: 4 })).toEqual({ "[t.c.a]": 0.375, "[t.c.a t.c.b]": 0.125 });
});

test("cut sets alone need no values", () => {
  const text = tree(all("ab"), group("beta-factor", "ab", factor(0.1), '<parameter name="unknown"/>'));
  expect(analyzeFaultTree(text, { cutSetsOnly: true }).cutSets).toBe(2n);
});

const beta = group("beta-factor", "ab", factor(0.1));
const many = Array.from({ length: 60 }, (_, i) => `m${i}`);
test.each([
  [group("gamma", "ab", factor(0.1)), 'not "gamma"'],
  [group("MGL", "a", factor(0.1)), "must be 2 or more, not 1"],
  [group("MGL", "aba", factor(0.1)), '"a" is defined already'],
  [group("beta-factor", "abc", factor(0.1, 2)), 'level is 3, not "2"'],
  [group("beta-factor", "ab", factors(0.1, 0.1)), 'level is 2, not "3"'],
  [group("MGL", "abc", factor(0.1, 1)), 'from 2 to 3, not "1"'],
  [group("MGL", "abc", factor(0.1, "2.5")), 'not "2.5"'],
  [group("MGL", "abc", factor(0.1, 3)), "no factor for level 2"],
  [group("MGL", "abc", factor(0.1, 2) + factor(0.1, 2)), "level 2 has a factor already"],
  [group("MGL", "ab", factor(-0.1)), 'a factor of "g" must be from 0 to 1'],
  [group("MGL", "ab", factor(0.1), float(2)), 'the distribution of "g" must be from 0 to 1'],
  [group("alpha-factor", "ab", factors(0, 0)), "cannot all be 0"],
  [group("phi-factor", "ab", factors(0.7, 0.2)), "add up to 1, not 0.9"],
  [group("MGL", ["a", "b", ...many], factors(...many.map(() => 0.1))), "more than 100,000 common causes"],
  [group("MGL", ["a", "b", "c", "b c"], factors(0.1, 0.1)), 'both be named "[a b c]"'],
  [beta.replace(/<distribution>.*<\/distribution>/, ""), "needs one <distribution>, not 0"],
  [beta.replace("<factors>", "<testing/>$&"), "<testing> does not belong"],
  [beta.replace("<basic-event", "<gate"), "holds <basic-event>, not <gate>"],
  [beta.replace("model=", 'testing="staggered" $&'), 'no attribute "testing"'],
  [`${beta}<define-basic-event name="a"/>`, "a common-cause group defines its members"],
  [`${beta}<define-gate name="x"><gate name="a"/></define-gate>`, "is defined by <define-CCF-group>"],
  [beta + group("MGL", "cd", factor(0.1)), '"g" is defined already'],
])("wrong group %# is refused with its line", (rest, message) => {
  expect(() => analyzeFaultTree(tree(all("ab"), rest))).toThrow(/^line 2: /);
  expect(() => analyzeFaultTree(tree(all("ab"), rest))).toThrow(message);
});
