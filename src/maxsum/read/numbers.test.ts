import { expect, test } from "vitest";
import { fromUnits } from "../decimals.js";
import { readNumbers } from "./numbers.js";

/** A character at a time, as a slow pipe might give it. */
async function read(text, column) {
  const { units, places, warnings } = await readNumbers([...text], { column });
  return { values: Array.from(units, (value) => fromUnits(value, places)), warnings: warnings.join("\n") };
}

test.each([
  ["4 -3\n5"],
  ["4,-3,\n5"],
  ["[\r\n 4,\r\n -3,\r\n 5\r\n]"],
  ['"4"\n"-3"\n"5"'],
  [",4\n,-3\n,5"],
  ["day,Profit\r\n1,4\r\n\r\n,\r\n2,\u22123\r\n3,5\r\n", "profit"],
  ['note,profit\n"a,\nb",4\n"c ""d""","-3"\ne,5', "PROFIT"],
  ["Tag;Wert\n1;4,0\n2;-3,00\n3;5", "wert"],
  ["day   profit\n 1  4\n 2 -3\n 3  5", "profit"],
  ["name,2023,2024\na,1,4\nb,1,-3\nc,1,5", "2024"],
  ["1\t4\n2\t-3\n3\t5", "2"],
])("reads %j in silence", async (text, column) => {
  expect(await read(text, column)).toEqual({ values: [4, -3, 5], warnings: "" });
});

test.each([
  ["My numbers\n\n4, -3, 5", undefined, [4, -3, 5], 'line 1: "My numbers" is skipped'],
  ["My numbers\n[4, -3, 5]", undefined, [4, -3, 5], "line 1"],
  ["My data\n(8)", undefined, [8], "line 1"],
  ["My data\n1.5, 2.5", undefined, [1.5, 2.5], "line 1"],
  ["profit\n9,1", "1", [9.1], "one number"],
  ["profit\n4\n-3", undefined, [4, -3], "line 1 is taken as the header"],
  ["Wert\n1,5\n-2,25\n3", undefined, [1.5, -2.25, 3], '"1,5" is read as one number'],
  ["Sales, 2024\n\nmonth,profit\nJan,4\nFeb,-3", undefined, [4, -3], "line 1"],
  ["Profit,\nday,profit\n1,4\n2,-3", "profit", [4, -3], "line 1"],
  ["a;b\nx;1.234,5\ny;1.000", undefined, [1234.5, 1000], "header"],
  ['a,b\nx,"1,234"\ny,0.5', undefined, [1234, 0.5], "header"],
  ["a,b\nx,4\ny,5\nTotal,9", "b", [4, 5], "line 4: left out as a total"],
  ["b\n4\n5\n1\n10", undefined, [4, 5, 1, 10], "line 5: 10 is read as data"],
  ["a,b\nx,4\ny,\nz,5", "b", [4, 5], "line 3: left out"],
  ["1 2\n3 4", undefined, [1, 2, 3, 4], "read as one list"],
  ["1;4\n2;-3\n3", undefined, [1, 4, 2, -3, 3], "read as one list"],
  ["1\t4\n2\t-3\n3", undefined, [1, 4, 2, -3, 3], "read as one list"],
  ["3\n4 -3 5", undefined, [3, 4, -3, 5], "line 1: 3 is read as data, but counts the numbers below it"],
])("says how it reads %j", async (text, column, values, warning) => {
  expect(await read(text, column)).toEqual({ values, warnings: expect.stringContaining(warning) });
});

test.each([
  ["day,profit\n1,4\n2,-3", undefined, 'several columns hold numbers: 1 "day", 2 "profit"'],
  ["day profit\n1 4\n2 -3", undefined, "several columns"],
  ["1,4\n2,-3", undefined, "several columns"],
  ["day,profit\n1,$4\n2,$3", undefined, "several columns"],
  ["1,5\n2,5", undefined, "could be 1 5 2 ... (--delimiter , --decimal .) or 1.5 2.5"],
  ["Profit\n1,234\n2,500\n12", undefined, "could be 1234 (--decimal .) or 1.234 (--decimal ,)"],
  ["a,b\n1,4", "c", 'no column "c"; the columns are 1 "a", 2 "b"'],
  ["a,A\n1,4", "a", "several columns have that name"],
  ["day,profit\n", undefined, 'line 1: "day,profit" is text, and no numbers follow it'],
  ["\nQ1;Q2\nMon;\n", "Q2", 'line 2: "Q1;Q2" is text, and no numbers follow it'],
  ["", "1", "no column"],
  ["a,b\nx,n/a\ny,4\nz,5", undefined, 'line 2: "n/a" is not a number'],
  ["4\nfive\n6", undefined, 'line 2: "five"'],
  ["1 2 three\n4 5", undefined, 'line 1: "three"'],
  ["4\n5\nTotal 9", undefined, 'line 3: "Total"'],
  ["a,b\nx,1\ny,1,234\nz,2", "b", "line 3: the row has 3 cells"],
  ["a;b\nx;1.234\ny;2", "b", "line 2: the text could be 1234"],
  ["a;b\nx;1,5\ny;2.5", "b", 'line 3: "2.5" does not fit the decimal comma'],
  ['a,b\nx,1\n"y,2\nz,3', "b", "line 3: a quote is never closed"],
])("refuses %j", async (text, column, message) => {
  await expect(read(text, column)).rejects.toThrow(message);
});

test.each([
  ["1,200.50\n-300.25\n2,500.75", { column: "1" }, 3401, '"1,200.50" is read as one number'],
  ["1,5\n-2,3\n4,1", { column: "1" }, 4, "read as 1 -2 4 (--delimiter ,), but could be 1.5 -2.3 4.1 (--decimal ,)"],
  ["1,5\n-2,3\n4,1", { column: "1", decimal: "," }, 4.1, "one number"],
  ["1,5\n-2,3\n4,1", { column: "1", delimiter: "," }, 4, /^$/],
  ["1,5\n-2,3\n4,1", { decimal: "," }, 4.1, /^$/],
  ["Revenue\n1,234,567\n-2,345,678\n3,456,789", { column: "1" }, 3456789, "header"],
  ["Data\n100,200,300\n400,500,600", {}, 500700900, '"100,200,300" is read as one number'],
  ["Profit\n1.200\n-300\n2.500", {}, 2.5, "read as 1.2 (--decimal .), but could be 1200 (--decimal ,)"],
  ["Profit\n1.200\n-300\n2.500", { decimal: "," }, 3400, "header"],
  ["Profit\n1 200\n-300\n2 500", {}, 3400, "header"],
  ["Profit\n$400.50\n(300)\n$500", {}, 600.5, "header"],
  ["33.3333333333333\n-0.333333333333333", {}, 33.3333333333333, "floating point"],
  ["0.333333333333333\n33.3333333333333", {}, 33.6666666666666, "floating point"],
  ["900000000000.001 900000000000.001", {}, 1800000000000, "floating point"],
  ["1|2|-1", { delimiter: "|" }, 3, /^$/],
  ["-2 -3 -1 -5", {}, 0, /^$/],
  ["-2 -3 -1.5 -5", { nonEmpty: true }, -1.5, /^$/],
])("sums %j with %j", async (text, options, sum, warning) => {
  const { run, places, warnings } = await readNumbers([text], options);
  expect(fromUnits(run.best, places)).toBe(sum);
  expect(warnings.join("\n")).toMatch(warning);
});

test("a quoted cell may span two blocks, and lines are still counted", async () => {
  const rows = `"${"a\n".repeat(50)}",2\n`.repeat(2000);
  expect((await readNumbers([`note,x\n${rows}`])).run.best).toBe(4000);
  await expect(readNumbers([`note,x\n${rows}b,c`])).rejects.toThrow('line 102002: "c"');
});

test("the largest number is kept when the numbers are not", async () => {
  const text = `${"-5 ".repeat(3000)}-2 ${"-2 -2.5 ".repeat(3000)}`;
  const { run } = await readNumbers([text], { nonEmpty: true, capacity: 1024 });
  expect(run).toMatchObject({ best: -20, start: 3001, end: 3001 });
});
