import fc from "fast-check";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../../../test/support/cli.js";
import { range } from "../../puzzles/helpers.js";
import { countFormula, findFeatures, InputError, readFormula, sampleFormula } from "../index.js";

const bicycle = readFileSync(join(root, "examples/bicycle.uvl"), "utf8");
const count = (text) => countFormula(readFormula(text, { fileName: "model.uvl" })).count;
const group = (kind, size) =>
  `features\n R\n  ${kind}\n${range(size)
    .map((i) => `   F${i}\n`)
    .join("")}`;
const constrained = (constraint, size = 3) => `${group("optional", size)}constraints\n ${constraint}`;

const FEATURES = 9;
const OPERATORS = {
  "&": (a, b) => a && b,
  "|": (a, b) => a || b,
  "=>": (a, b) => !a || b,
  "<=>": (a, b) => a === b,
};

/** A constraint's text, with a function that evaluates it. */
function expression(depth) {
  const feature = fc.nat(FEATURES - 1).map((i) => ({ text: `F${i}`, holds: (on) => on[i] }));
  if (depth === 0) return feature;
  const inner = expression(depth - 1);
  const run = fc.tuple(fc.constantFrom(...Object.keys(OPERATORS)), fc.array(inner, { minLength: 2, maxLength: 4 }));
  return fc.oneof(
    feature,
    inner.map(({ text, holds }) => ({ text: `!${text}`, holds: (on) => !holds(on) })),
    {
      weight: 3,
      arbitrary: run.map(([operator, operands]) => ({
        text: `(${operands.map(({ text }) => text).join(` ${operator} `)})`,
        holds: (on) => operands.map(({ holds }) => holds(on)).reduce(OPERATORS[operator]),
      })),
    },
  );
}

const groupKind = fc.oneof(
  fc.constantFrom(
    { text: "mandatory", allows: (chosen, size) => chosen === size },
    { text: "optional", allows: () => true },
    { text: "or", allows: (chosen) => chosen >= 1 },
    { text: "alternative", allows: (chosen) => chosen === 1 },
  ),
  fc.tuple(fc.nat(3), fc.constantFrom(0, 1, 2, Infinity)).map(([min, more]) => ({
    text: `[${min}..${more === Infinity ? "*" : min + more}]`,
    allows: (chosen) => chosen >= min && chosen <= min + more,
  })),
);

/** Each feature after the root joins the latest group, or opens a group under an earlier feature. */
const model = fc
  .tuple(
    fc.array(fc.tuple(fc.nat(2), fc.nat(), groupKind), { minLength: FEATURES - 1, maxLength: FEATURES - 1 }),
    fc.array(expression(3), { maxLength: 2 }),
  )
  .map(([steps, constraints]) => {
    const groups = [];
    steps.forEach(([opens, parent, kind], i) => {
      if (i === 0 || opens === 0) groups.push({ ...kind, parent: parent % (i + 1), children: [] });
      groups.at(-1).children.push(i + 1);
    });
    const linesOf = (feature, indent) => [
      `${indent}F${feature}`,
      ...groups
        .filter(({ parent }) => parent === feature)
        .flatMap(({ text, children }) => [
          `${indent}\t${text}`,
          ...children.flatMap((c) => linesOf(c, `${indent}\t\t`)),
        ]),
    ];
    const text = ["features", ...linesOf(0, "\t"), "constraints", ...constraints.map((c) => `\t${c.text}`)].join("\n");
    const isValid = (on) =>
      on[0] &&
      constraints.every(({ holds }) => holds(on)) &&
      groups.every(({ parent, children, allows }) => {
        const chosen = children.filter((child) => on[child]).length;
        return on[parent] ? allows(chosen, children.length) : chosen === 0;
      });
    return { text, isValid };
  });

test("counts, features and samples agree with enumeration, under any partial choice", () => {
  const names = range(FEATURES).map((i) => `F${i}`);
  const all = range(2 ** FEATURES).map((bits) => range(FEATURES).map((i) => Boolean((bits >> i) & 1)));
  const some = fc.subarray(names, { maxLength: 1 });
  fc.assert(
    fc.property(model, fc.record({ with: some, without: some }, { noNullPrototype: true }), (model, choice) => {
      const valid = all
        .filter(model.isValid)
        .map((on) => names.filter((_, i) => on[i]))
        .filter((on) => choice.with.every((name) => on.includes(name)))
        .filter((on) => !choice.without.some((name) => on.includes(name)));
      const formula = readFormula(model.text);
      const { alwaysTrue, alwaysFalse, ...size } = findFeatures(formula, choice);
      const inAll = (value) =>
        names.filter((name) => valid.length > 0 && valid.every((on) => on.includes(name) === value));
      expect(size).toMatchObject({ count: BigInt(valid.length), variables: FEATURES });
      expect([alwaysTrue.sort(), alwaysFalse.sort()]).toEqual([inAll(true), inAll(false)]);
      expect(readFormula(model.text, choice).f.count()).toBe(BigInt(valid.length));
      for (const sample of sampleFormula(formula, choice)) expect(valid).toContainEqual(sample.sort());
    }),
    { numRuns: 200 },
  );
});

test("a wide group with a wide range gets one small diagram", () => {
  const model = readFormula(group("[20..30]", 50), { maxNodes: 60_000 });
  const binomial = (k) => range(k).reduce((product, i) => (product * BigInt(50 - i)) / BigInt(i + 1), 1n);
  expect(countFormula(model).split).toBeUndefined();
  expect(countFormula(model).count).toBe(range(11).reduce((sum, i) => sum + binomial(20 + i), 0n));
});

test("every group cardinality of up to seven features", () => {
  const choose = (n, k) => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
  for (const size of [1, 2, 5, 7]) {
    for (const min of range(size + 2)) {
      for (const max of range(size + 2).slice(min)) {
        const ways = range(Math.min(max, size) + 1).slice(min);
        expect(count(group(`[${min}..${max}]`, size))).toBe(BigInt(ways.reduce((n, k) => n + choose(size, k), 0)));
      }
    }
  }
});

test.each([
  ["a wide alternative", group("alternative", 500), 500n],
  ["[2] of 60", group("[2]", 60), 1770n],
  ["! before &", constrained("!F0 & F1"), 2n],
  ["& before |", constrained("F0 | F1 & F2"), 5n],
  ["| before =>", constrained("F0 | F1 => F2"), 5n],
  ["=> before <=>", constrained("F0 => F1 <=> F2"), 4n],
  ["=> to the left", constrained("F0 => F1 => F2"), 5n],
  [
    "parity",
    constrained(
      range(40)
        .map((i) => `F${i}`)
        .join(" <=> "),
      40,
    ),
    2n ** 39n,
  ],
  ["the deepest brackets", constrained(`${"F0 & !(".repeat(500)}F1${")".repeat(500)}`), 2n],
  ["a constraint over several lines", constrained("(F0 &\nF1)"), 2n],
  ["a constraint as an attribute", group("optional", 2).replace("F0", "F0 {constraint F0 => F1}"), 3n],
  ["a list of them, nested", group("optional", 2).replace("F0", "F0 {a {constraints [F0, !F1]}}"), 1n],
  ["other attributes", `features\n R {a, b -1.5, c 'x // {', d "y.z, }", e [1, [true]], f {g false},\n h .5}`, 1n],
  ["names in other scripts", "features\n Größe\n  or\n   車輪\n   Ёж\nconstraints\n Ёж", 2n],
  ["quoted keywords", 'features\n "features"\n  or\n   "or"\n   "a b"\nconstraints\n "or"', 2n],
  ["a header, and a Boolean type", "namespace a.b\ninclude\n Boolean.*\nfeatures\n Boolean P\n  or\n   Integer", 1n],
])("reads %s", (_, text, expected) => expect(count(text)).toBe(expected));

test.each([
  ["CRLF and a byte-order mark", `\uFEFF${bicycle.replaceAll("\n", "\r\n")}`],
  ["CR", bicycle.replaceAll("\n", "\r")],
  ["tabs", bicycle.replaceAll("    ", "\t")],
  ["blank lines and trailing blanks", bicycle.replaceAll("\n", " \t\n  \n")],
  ["comments", bicycle.replaceAll(/(?<=[a-z])\n/g, " /* a\n b */ // c\n")],
  ["capital keywords", bicycle.replace(/features|optional|alternative|constraints/g, (word) => word.toUpperCase())],
  ["an indented file", bicycle.replace(/^/gm, "  ")],
])("the example is the same with %s", (_, text) => {
  expect(findFeatures(Buffer.from(text))).toEqual(findFeatures(bicycle));
});

test("the tree has each feature's type, attributes and groups", () => {
  const attributes = `{abstract, note 'a b', at -1.50, since 2020-01-31, __proto__ {tags [1, "x", false]}, constraint A}`;
  const text = `features\n R ${attributes}\n  mandatory\n   Real A\n   B\n  [1..*]\n   C {abstract false}\n  alternative\n   D`;
  const leaf = (name, more) => ({ name, type: "Boolean", abstract: false, attributes: {}, groups: [], ...more });
  expect(readFormula(text).tree).toEqual({
    name: "R",
    type: "Boolean",
    abstract: true,
    attributes: {
      abstract: true,
      note: "a b",
      at: -1.5,
      since: "2020-01-31",
      ["__proto__"]: { tags: [1, "x", false] },
    },
    groups: [
      { kind: "mandatory", min: 2, max: 2, features: [leaf("A", { type: "Real" }), leaf("B")] },
      { kind: "cardinality", min: 1, max: 1, features: [leaf("C", { attributes: { abstract: false } })] },
      { kind: "alternative", min: 1, max: 1, features: [leaf("D")] },
    ],
  });
});

test("the deepest tree fits in JSON, and a deeper one is refused", () => {
  const chain = (depth) =>
    [
      "features",
      ...range(depth)
        .flatMap((i) => [`F${i}`, "or"])
        .slice(0, -1),
    ]
      .map((line, i) => " ".repeat(i) + line)
      .join("\n");
  expect(JSON.stringify(readFormula(chain(500)).tree, (_, value) => value)).toContain('"F499"');
  expect(() => count(chain(501))).toThrow(/limit of 500 levels/);
});

test("a feature's cardinality is refused", () => {
  const read = () => count("features\n R cardinality [1..2]");
  expect(read).toThrow(/line 2: .*cardinality/);
  expect(read).toThrow(expect.objectContaining({ code: "unsupported-uvl" }));
});

test.each([
  ["", /there is no feature/],
  ["feature\n R", /line 1: expected features/],
  ["features\n A\n B", /line 3: a model has one root/],
  ["features\n R\n  A", /line 3: expected mandatory/],
  ["features\n R\n  or\n  optional\n   A", /line 3: this group has no features/],
  ["features\n R\n  or\n   A\n   optional", /line 5: expected a feature/],
  ["features\n R\n  or\n   A\n   Optional\n    B", /line 6: expected mandatory/],
  ["features\n R\n  or\n    A\n   B", /line 5: the indentation/],
  ["features\n R\n  or\n   A\n\t\t\tB", /line 5: the indentation/],
  ["features\n R\n  or\n   A\n   A", /line 5: .*"A", on line 4/],
  ["features\n R\n  or\n   Big wheel", /line 4: expected the end of the line, not "wheel"/],
  ["features\n R\n  or\n   12B", /line 4: .*starts with a digit .* "12B"/],
  ["features\n R\n  or\n   Wi-Fi", /line 4: a name with a hyphen goes in double quotes/],
  ["features\n R {a\n  or\n   A", /line 2: this { is never closed/],
  ["features\n R {a 1 constraint R}", /line 2: expected a comma/],
  ['features\n "R', /line 2: this " is never closed/],
  ["features\n R /* a\n", /line 2: this \/\* is never closed/],
  [group("[2..1]", 2), /line 3: .*at least 2 and at most 1/],
  [constrained("/* a\nb */ F0 | f1"), /line 9: there is no feature "f1"/],
  [constrained("F0 =>"), /line 8: .*the line ends/],
  [constrained("F0 -> F1"), /line 8: expected => or <=>/],
  [constrained("F0 <-> F1"), /line 8: expected => or <=>/],
  [constrained("Wi-Fi => F0"), /line 8: .*hyphen goes in double quotes/],
  [constrained("F0)"), /line 8: this \) closes nothing/],
  [constrained("(".repeat(501)), /line 8: .*500 deep/],
])("refuses %j", (text, message) => {
  expect(() => count(text)).toThrow(message);
  expect(() => count(text)).toThrow(expect.objectContaining({ code: "invalid-uvl" }));
});

test("a damaged model gets a count or a message with its line, and a lost bracket is always noticed", () => {
  const text = bicycle.replace("Trailer\n", 'Trailer {price 5, constraints [("Motor" | Lights)]}\n');
  const junk = fc.constantFrom("", ..." \t\n\0\"'(){}[]!&|=<>.,*/1é", "/*", "or", "features");
  fc.assert(
    fc.property(fc.nat(text.length), fc.nat(8), junk, (at, length, inserted) => {
      try {
        expect(count(text.slice(0, at) + inserted + text.slice(at + length))).toBeLessThanOrEqual(2n ** 10n);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(error.message).toMatch(/^line \d+: /);
      }
    }),
    { numRuns: 500 },
  );
  for (const { index } of text.matchAll(/[(){}[\]"]/g)) {
    expect(() => count(text.slice(0, index) + text.slice(index + 1))).toThrow(/^line 16: /);
  }
});
