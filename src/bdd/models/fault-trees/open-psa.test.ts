import fc from "fast-check";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { analyzeFaultTree, InputError } from "./index.js";

const cooling = readFileSync("examples/cooling.xml", "utf8");
const float = (value) => `<float value="${value}"/>`;
const call = (tag, ...values) => `<${tag}>${values.map(float).join("")}</${tag}>`;
const gate = (name, formula) => `<define-gate name="${name}">${formula}</define-gate>`;
const event = (name, expression) => `<define-basic-event name="${name}">${expression}</define-basic-event>`;
const use = (name) => `<event name="${name}"/>`;
/** The first of `lines` is line 2. */
const model = (...lines) =>
  ['<opsa-mef><define-fault-tree name="tree">', ...lines, "</define-fault-tree></opsa-mef>"].join("\n");
const withFormula = (formula) => model(event("a", float(0.1)), gate("top", formula));
const withExpression = (expression) => model(gate("top", use("a")), event("a", expression));
const answersOf = (...args) => ({ ...analyzeFaultTree(...args), f: null });

test.each([
  [float(" 2.000000E-002 "), 0.02],
  ['<int value="1"/>', 1],
  [call("exponential", 1e-20, 2), 2e-20],
  [`<exponential>${float(0.01)}<system-mission-time unit="hours"/></exponential>`, 1 - Math.exp(-1)],
  [`<sub>${float(1)}<exp><neg>${call("mul", 0.5, 2, 2)}</neg></exp></sub>`, 1 - Math.exp(-2)],
  [call("GLM", 0.1, 0.2, 0.3, 2), 0.4 - (0.15 / 0.5) * Math.exp(-1)],
  [call("GLM", 0.1, 0, 0, 2), 0.1],
  [call("Weibull", 10, 2, 5, 25), 1 - Math.exp(-4)],
  [call("Weibull", 10, 2, 5, 1), 0],
  [call("periodic-test", 0.01, 10, 3, 2), 1 - Math.exp(-0.02)],
  [call("periodic-test", 0.01, 10, 3, 27), 1 - Math.exp(-0.04)],
  [call("periodic-test", 0.01, 10, 3, 23), 1 - Math.exp(-0.1)],
  [call("periodic-test", 0.01, 0.3, 0, 0.9), 1 - Math.exp(-0.003)],
  [call("periodic-test", 1e-4, 87.6, 0, 8760), 1 - Math.exp(-0.00876)],
  [`<exponential>${float(0.01)}<mission-time/></exponential>`, 1 - Math.exp(-1)],
  [call("uniform-deviate", 0.1, 0.3), 0.2],
  [call("normal-deviate", 0.1, 0.3), 0.1],
  [call("lognormal-deviate", 0.001, 3, 0.95), 0.001],
  [call("lognormal-deviate", -5, 2), Math.exp(-3)],
  [call("gamma-deviate", 2, 0.1), 0.2],
  [call("beta-deviate", 1, 3), 0.25],
  [call("div", 1, 2, 4), 0.125],
  [
    `<mean>${call("min", 0.1, 0.2)}${call("max", 0.1, 0.2)}${call("pow", 0.5, 2)}${call("add", 0.2, 0.25)}</mean>`,
    0.25,
  ],
])("%s is %d", (expression, expected) => {
  const { probability } = analyzeFaultTree(withExpression(expression), { missionTime: 100 });
  expect(Math.abs(probability - expected)).toBeLessThanOrEqual(1e-12 * expected);
});

test("the root may be <open-psa>, as in XFTA's files", () => {
  const text = cooling.replace("<opsa-mef", "<!DOCTYPE open-psa><open-psa").replace("</opsa-mef", "</open-psa");
  expect(answersOf(text)).toEqual(answersOf(cooling));
});

test("a private name hides a public one, and is reached by its path", () => {
  const text = model(
    gate("top", `<and>${use("a")}${use("part.g")}${use("tree.other.a")}</and>`),
    event("a", float(0.5)),
    `<define-component name="part" role="private">${gate("g", use("a"))}${event("a", float(0.25))}</define-component>`,
    `<define-component name="other" role="private">${event("a", float(0.125))}</define-component>`,
  );
  expect(analyzeFaultTree(text).listed).toEqual([
    { events: ["a", "tree.part.a", "tree.other.a"], probability: 2 ** -6 },
  ]);
  expect(analyzeFaultTree(text, { top: "tree.part.g" }).probability).toBe(0.25);
  expect(() => analyzeFaultTree(text, { top: "g" })).toThrow("full path");
});

test("a model may be split into files, and a message names the file", () => {
  const gates = { name: "gates.xml", text: model(gate("top", use("a"))) };
  const data = { name: "data.xml", text: `<opsa-mef><model-data>${event("a", float(0.5))}</model-data></opsa-mef>` };
  expect(analyzeFaultTree([gates, data]).probability).toBe(0.5);
  expect(() => analyzeFaultTree([gates])).toThrow('gates.xml: line 2: the event "a" is not defined');
  expect(analyzeFaultTree([gates], { cutSetsOnly: true }).listed).toEqual([{ events: ["a"], probability: null }]);
});

test.each([
  ["CRLF and a BOM", `\uFEFF${cooling.replaceAll("\n", "\r\n")}`],
  ["blank lines and blanks", `\n ${cooling.replaceAll("\n", " \n\n").replaceAll('name="', 'name=" ')}`],
  ["a document type", cooling.replace("<opsa-mef>", "<!DOCTYPE opsa-mef><!-- é --><opsa-mef>")],
  ["an event tree", cooling.replace("<model-data>", '<define-event-tree name="e"><fork/></define-event-tree>$&')],
])("%s change nothing", (_, text) => expect(answersOf(text)).toEqual(answersOf(cooling)));

test.each([
  [withFormula('<gate name="b"/>'), 'there is no gate "b"'],
  [withFormula('<house-event name="b"/>'), 'there is no house-event "b"'],
  [withFormula('<event name="a" type="gate"/>'), "is used as a gate"],
  [withFormula('<event name="a" negated="true"/>'), 'no attribute "negated"'],
  [withFormula(use("top")), "depends on itself"],
  [withFormula(use("a") + use("a")), "must be 1, not 2"],
  [withFormula("<and/>"), "must be 1 or more, not 0"],
  [withFormula(`<or>b ${use("a")}</or>`), 'holds the text "b"'],
  [withFormula(`<atleast min="2">${use("a")}</atleast>`), "from 1 to 1"],
  [withFormula(`<priority-and>${use("a")}</priority-and>`), "<priority-and> is not supported"],
  [withFormula(gate("inner", use("a"))), "<define-gate> is not supported"],
  [withFormula("<or>"), "not well-formed XML"],
  [withExpression(float("0,1")), 'not "0,1"'],
  [withExpression(float(1.5)), "from 0 to 1, not 1.5"],
  [withExpression(call("div", 0, 0)), "no finite value"],
  [withExpression(call("periodic-test", 1, 1, 1, 1, 1)), "4 values only"],
  [withExpression(call("GLM", 0.1, 1e-4, -1e-5, 100)), "cannot be negative"],
  [withExpression(call("periodic-test", 0.01, -10, 3, 27)), "cannot be negative"],
  [withExpression("<histogram/>"), "<histogram> is not supported"],
  [withExpression('<system-mission-time unit="years"/>'), 'the unit "years"'],
  [withExpression('<parameter name="p"/>'), 'no parameter "p"'],
  [withExpression(""), "has no probability"],
  [model(gate("top", use("a")), event("top", float(0.1))), '"top" is defined already (line 2)'],
  [model(gate("top", use("a")), `<define-house-event name="a">${use("b")}</define-house-event>`), "holds a <constant>"],
  [
    model(
      gate("top", use("a")) + event("a", '<parameter name="p"/>'),
      '<define-parameter name="p"><parameter name="p"/></define-parameter>',
    ),
    "depends on itself",
  ],
  ...["define-substitution", "define-alignment", "include"].map((tag) => [
    model(gate("top", use("a")), `<${tag}/>`),
    `<${tag}> is not supported`,
  ]),
])("mistake %# is refused with its line", (text, message) => {
  for (const saved of [text, `\n${text}`, text.replaceAll("\n", "<!-- é😀😀😀😀😀😀😀😀😀😀😀😀😀😀 -->\r\n")]) {
    expect(() => analyzeFaultTree(saved)).toThrow(saved.startsWith("\n") ? /^line 4: / : /^line 3: /);
  }
  expect(() => analyzeFaultTree(text)).toThrow(message);
});

test("nesting works up to its limit, and is refused past it", () => {
  const nested = (depth) => withFormula(`${"<not>".repeat(depth)}${use("a")}${"</not>".repeat(depth)}`);
  expect(analyzeFaultTree(nested(996))).toMatchObject({ probability: 0.1, coherent: true });
  for (const depth of [997, 100_000]) expect(() => analyzeFaultTree(nested(depth))).toThrow("more than 1,000 deep");
});

test("a damaged file gives a clear error or a probability", () => {
  const pieces = cooling.split(/(?=[<"])|(?<=[>"])/);
  const place = fc.nat(pieces.length - 1);
  const replacement = fc.oneof(fc.constantFrom("", "-1", "NaN", "1e999", "&x;", "__proto__", ...pieces), fc.string());
  const property = fc.property(fc.array(fc.tuple(place, replacement), { minLength: 1, maxLength: 2 }), (edits) => {
    const text = edits.reduce((edited, [at, piece]) => edited.with(at, piece), pieces).join("");
    let probability;
    try {
      ({ probability } = analyzeFaultTree(text));
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      return void expect(error.message).toMatch(/^line \d+: |top events/);
    }
    expect(probability >= 0 && probability <= 1).toBe(true);
  });
  fc.assert(property, { numRuns: 500 });
});

test("a file that is cut short is refused", () => {
  for (let length = 0; length < cooling.trimEnd().length; length += 7) {
    expect(() => analyzeFaultTree(cooling.slice(0, length))).toThrow(/^line \d+: this is not well-formed XML/);
  }
});
