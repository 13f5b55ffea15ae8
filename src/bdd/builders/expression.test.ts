import fc from "fast-check";
import { expect, test } from "vitest";
import { bit, NUMBERS, ROWS, VARIABLES } from "../../../test/support/truth-tables.js";
import { Manager } from "../index.js";

const MEANINGS = {
  "&": (a, b) => a && b,
  "^": (a, b) => a !== b,
  "|": (a, b) => a || b,
  "->": (a, b) => !a || b,
  "<->": (a, b) => a === b,
};
const BINARY = Object.keys(MEANINGS);

/** Expressions written with only the parentheses that they need. */
const { expression } = fc.letrec((tie) => {
  const within = (inner, looseness) => (inner.looseness > looseness ? `(${inner.text})` : inner.text);
  return {
    expression: fc.oneof(
      { maxDepth: 5, depthSize: "large" },
      fc.nat(VARIABLES - 1).map((v) => ({ text: `x${v}`, looseness: -1, value: (row) => bit(row, v) })),
      tie("expression").map((e) => ({ text: `!${within(e, -1)}`, looseness: -1, value: (row) => !e.value(row) })),
      {
        weight: 3,
        arbitrary: fc.tuple(tie("expression"), fc.nat(4), tie("expression")).map(([a, looseness, b]) => ({
          text: `${within(a, looseness - Number(BINARY[looseness] === "->"))}${BINARY[looseness]} ${within(b, looseness)}`,
          looseness,
          value: (row) => MEANINGS[BINARY[looseness]](a.value(row), b.value(row)),
        })),
      },
    ),
  };
});

test("an expression means what its truth table says", () => {
  fc.assert(
    fc.property(expression, ({ text, value }) => {
      const f = new Manager({ variables: VARIABLES }).parse(text);
      expect(ROWS.map((row) => f.evaluate(NUMBERS.map((v) => bit(row, v))))).toEqual(ROWS.map(value));
    }),
    { numRuns: 200 },
  );
});

test("new names become variables in the order met, and other spellings mean the same", () => {
  const manager = new Manager({ variables: ["z"] });
  const f = manager.parse('größe & !"two words" -> a.b[1] | z ^ false');
  expect(manager.order.map((variable) => manager.nameOf(variable))).toEqual(["z", "größe", "two words", "a.b[1]"]);
  expect(manager.parse('größe && ¬"two words"\r\n=> a.b[1] || z ⊕ FALSE').equals(f)).toBe(true);
});

test("a template's holes take functions, and their text stays a name", () => {
  const manager = new Manager({ variables: ["a", "b | c"] });
  const a = manager.variable("a");
  expect(manager.parse`${a} & !${"b | c"} & ${true} & ${0}`.solution()).toEqual([true, false]);
  expect(manager.parse`${a}`.equals(a)).toBe(true);
  expect(() => manager.parse`${new Manager().true}`).toThrow("another manager");
});

test.each([
  ["a & (b | c", "this ( is never closed, at column 5:\n  a & (b | c\n      ^"],
  ["a &\n b c", 'expected &, ^, |, ->, <-> or ), not "c", at line 2, column 4:\n   b c\n     ^'],
  ["a & ", "ends where a name should come, at column 4"],
  ["", "ends where a name should come"],
  ["a) | b", "closes nothing, at column 2"],
  ["a & | b", 'not "|", at column 5'],
  ["a + b", 'not "+"'],
  ["a & 2", 'not "2"'],
])("%j is refused, and adds no variable", (text, message) => {
  const manager = new Manager();
  expect(() => manager.parse(text)).toThrow(message);
  expect(manager.variableCount).toBe(0);
});

test("names are distinct, also from the numbered ones", () => {
  const manager = new Manager({ variables: ["x1"] });
  manager.addVariables(2);
  expect([0, 1, 2].map((variable) => manager.nameOf(variable))).toEqual(["x1", "x1_", "x2"]);
  expect(["x1", "x1_", "x2"].map((name) => manager.numberOf(name))).toEqual([0, 1, 2]);
  for (const names of [["x2"], ["a", "a"]]) expect(() => manager.addVariables(names)).toThrow("is taken");
  expect(manager.variableCount).toBe(3);
  expect(() => manager.variable("x0")).toThrow('no variable "x0"');
});
