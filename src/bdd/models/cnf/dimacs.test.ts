import { expect, test } from "vitest";
import { parseDimacs } from "./dimacs.js";
import { formatDecimal, parseFraction } from "./fraction.js";

test.each([
  ["CRLF and no final newline", "p cnf 3 2\r\n1 -2 0\r\n\r\n2 3 0", undefined],
  ["a byte-order mark, capitals and tabs", "\uFEFFC note\nP  CNF\t3 2\n 1\t-2 0\n+2 3 0\n", undefined],
  ["clauses across and within lines", "p cnf 3 2\n1\nc between\n-2 0 2\n3\n0\n", undefined],
  ["SATLIB's trailer", "p cnf 3 2\n1 -2 0\n2 3 0\n%\n0\n\n", undefined],
  ["a 0 as an end mark", "p cnf 3 2\n1 -2 0\n2 3 0\n0\n", /line 4: .*extra 0 at the end is read as no clause/],
  ["commas and remarks", "p cnf 3 2\n1,-2,0 c first\n2;3;0 # 1 0\n", undefined],
  ["a repeated header", "p cnf 3 2\np cnf 3 2\n1 -2 0\n2 3 0\n", undefined],
  ["a title", "Homework 3\np cnf 3 2\n1 -2 0\n2 3 0\n", /line 1: text above/],
  ["no last 0", "p cnf 3 2\n1 -2 0\n2 3\n", /line 3: the last clause/],
  ["too few clauses", "p cnf 3 5\n1 -2 0\n2 3 0\n", /announces 5 clauses, but the file has 2/],
  ["too many clauses", "p cnf 3 1\n1 -2 0\n2 3 0\n", /announces 1 clause, but the file has 2/],
])("reads %s", (_, text, warning) => {
  const { clauses, names, warnings } = parseDimacs(text);
  expect(clauses.join(" ")).toBe("1,-2 2,3");
  expect(names).toEqual(["x1", "x2", "x3"]);
  expect(warnings).toEqual(warning ? [expect.stringMatching(warning)] : []);
});

test.each([
  ["", /no header/],
  ["1 2 0\n", /line 1: a header must come before/],
  ["p cnf 2 1\r\n\r\n1 -3 0", /line 3: literal "-3" is out of range/],
  ["p cnf 2 1\n1 2.0 0", /line 2: "2.0" is not a literal/],
  ["p cnf 2 2\n1 2\n-1 -2\n", /line 3: clause 1 does not end with 0/],
  ["p cnf 2 2\n1 0\n%\n2 0", /line 4: a clause follows the %/],
  ["p cnf 2 1\np cnf 3 1\n1 0", /line 2: this header differs/],
  ["p cnf 2\n1 0", /line 1: the number of clauses .* missing/],
  ["p cnf 99999999999 1\n1 0", /line 1: .* to 1,000,000/],
  ["p cnf 3 2 1 2 0\n3 0", /line 1: the clauses must start on a new line/],
  ["p wcnf 2 1\n5 1 0", /line 1: only "p cnf"/],
  ["p cnf 2 1\nx1 2 0", /line 2: XOR/],
  ["p cnf 2 1\na 1 0\n1 2 0", /line 2: quantifiers/],
  ["p cnf 2 0\nw 1 0.5", /line 2: .*"w" lines/],
  ["p cnf 2 0\nc p show 3 0", /line 2: a variable to show/],
  ["p cnf 2 0\nc p weight 1 0,5 0", /line 2: "0,5" is not a weight/],
  ["p cnf 2 0\nc p weight 1 1/0 0", /line 2: "1\/0" is not a weight/],
  ["p cnf 2 0\nc p weight 1 0.5 0.5 0", /line 2: .*one real number/],
  ["p cnf 2 0\nc p weight 1 2 0", /line 2: .*literal -1 needs a weight/],
  ["p cnf 2 0\nc p weight 1 0.5 0\nc p weight 1 0.4 0", /line 3: .*another weight on line 2/],
])("refuses %j", (text, message) => {
  expect(() => parseDimacs(text)).toThrow(message);
});

test.each([
  ["c 1 A\nc 2$ B\nc 3 Two words", ["A", "B", "Two words"]],
  ["c 1 A\nc 2 A\nc 3 A#2", ["A", "A#3", "A#2"]],
  ["c 1 x3", ["x3", "x2", "x3#2"]],
  ["c 3 variables", ["x1", "x2", "x3"]],
])("names in %j", (comments, names) => {
  expect(parseDimacs(`${comments}\np cnf 3 0`).names).toEqual(names);
});

test.each([
  ["0.250", "0.25"],
  ["1.23e+4", "12300"],
  ["-.5", "-0.5"],
  ["2/3", "0.66666666666666666667"],
  ["201/2", "100.5"],
  ["0.000001", "0.000001"],
  ["15E-401", "1.5e-400"],
  [`9.${"9".repeat(30)}`, "10"],
  [`1${"0".repeat(30)}.5`, "1e30"],
])("weight %s prints as %s", (text, printed) => {
  expect(formatDecimal(parseFraction(text))).toBe(printed);
});

test("a list of all the weights is used, or refused if it is not whole", () => {
  const weightsOf = (comment) => parseDimacs(`c ${comment}\np cnf 2 1\n1 2 0\n`).weights;
  const oneByOne = ["1 0.2", "-1 0.8", "2 3", "-2 0.5"].map((weight) => `p weight ${weight} 0`).join("\nc ");
  expect(weightsOf("weights 0.2 0.8 3 0.5")).toEqual(weightsOf(oneByOne));
  expect(weightsOf(oneByOne).size).toBe(2);
  expect(() => weightsOf("weights 0.2 0.8")).toThrow("two numbers for each of 2 variables");
  expect(weightsOf("weights 1 and 2 were dropped")).toBeUndefined();
});
