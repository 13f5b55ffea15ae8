import { expect, test } from "vitest";
import { readNumberTable } from "./read-table.js";

const ROWS = [
  [1000, 0.5],
  [2000, undefined],
  [4000, 2.25],
];

test.each([
  "n,time\n1000,0.5\n2000,\n4000,2.25\n",
  "\ufeffn;time\r\n1.000;0,5\r\n;\r\n2.000;\r\n4.000;2,25",
  'n,time\n"1,000",0.5\n"2,000"\n\n"4,000",2.25',
  "n\ttime\n1 000\t0,5\n2 000\t\n4 000\t2,25",
])("reads %j", (text) => {
  expect(readNumberTable(text)).toEqual({ header: ["n", "time"], rows: ROWS, warnings: [] });
});

test("skips a title, and needs no header", () => {
  expect(readNumberTable("Lab 2\n\nn time\n1 0,5\n2 1,5")).toEqual({
    header: ["n", "time"],
    rows: [
      [1, 0.5],
      [2, 1.5],
    ],
    warnings: ['line 1: "Lab 2" is skipped as a heading'],
  });
  expect(readNumberTable("1|2\n3|4", { delimiter: "|" })).toEqual({
    header: undefined,
    rows: [
      [1, 2],
      [3, 4],
    ],
    warnings: [],
  });
});

test.each([
  ["n;t\n1.000;5", "line 2: the text could be 1000 (--decimal ,) or 1 (--decimal .)"],
  ["n,t\n1,2\n2,slow", 'line 3: "slow" is not a number'],
  ["n,t\n1,2\n2,3,4", "line 3: the row has 3 cells"],
  ['n,t\n1,2\n2,"3', "line 3: a quote is never closed"],
  ["", "no rows of numbers"],
])("refuses %j", (text, message) => {
  expect(() => readNumberTable(text)).toThrow(message);
});
