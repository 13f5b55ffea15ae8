import { expect, test } from "vitest";
import { parseNumber } from "./cells.js";

test.each([
  ["-CHF 1’300.50", -1300.5, undefined],
  ["CHF-300", -300, -300],
  ["-R$ 3,20", undefined, -3.2],
  ["($1,200)", -1200, undefined],
  ["$ (300.00)", -300, undefined],
  ["\u22121\u202f200,5\u00a0€", undefined, -1200.5],
  ["300-", -300, -300],
  ["1.200", 1.2, 1200],
  ["12,34,567", 1234567, undefined],
  ["1,5E-3", undefined, 0.0015],
  ["$ -", 0, 0],
])("reads %j under each decimal mark", (cell, ...values) => {
  expect([".", ","].map((mark) => parseNumber(cell, mark)).map((text) => text && Number(text))).toEqual(values);
});

test.each(["", "n", "-", "--5", "-(5)", "- 5", "12.-", "5%", "5k", "$5 CR", "$5€", "1\t200", "1 20", "2024-01-05"])(
  "%j is not a number",
  (cell) => expect([parseNumber(cell, "."), parseNumber(cell, ",")]).toEqual([undefined, undefined]),
);
