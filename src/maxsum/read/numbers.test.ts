import { expect, test } from "vitest";
import { DELIMITER_NAMES } from "../../common/table/dialect.js";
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

/** A slash separates lines, and → is a tab. */
async function sum(text, options) {
  const { run, places } = await readNumbers([text.replaceAll(" / ", "\n").replaceAll("→", "\t")], options);
  return fromUnits(run.best, places);
}

test.each([
  ["Profit / CHF 120.00 / -CHF 300.00 / CHF 45.00", 120],
  ["Net profit / £ 120.00 / -£ 300.00 / £ 45.00", 120],
  ["Lucro / R$ 12,50 / -R$ 3,20 / R$ 7,80", 17.1],
  ["Day→Rating→Profit / Mon→Good→5 / Tue→Average→-30 / Wed→Poor→8", 8],
  ["Month,Profit / Jan,5 / Feb,5 / Q1 Total,10 / Apr,2", 12],
  ["Month,Profit / Jan,5 / Q1 Total,5 / Apr,2 / May,1 / Q2 Total,3 / Grand total,8", 8],
  ["Scores / 639→186 / 628", 1453],
  ["1,200.50 / -300.00 / 450.25", 1350.75],
  ["1,200.50 / -300.00 / 450.25", 1350.75, { decimal: "." }],
  ["$1,200 / -$300 / $450", 1350],
  ["$1,200 / -$300 / $450", 1350, { decimal: "." }],
  ['Lucro / "R$ 12,50" / "-R$ 3,20"', 12.5],
  ["Payee,Amount / Some shop,-4 / Bo,5", 5],
  ["Wert / 1,5 / -2,25 / 3", 3],
  ['Month,Profit / Jan,"1,200" / Feb,-300 / Mar,450', 1350],
  ["Month Profit / Jan 5 / Feb -3 / Mar 8", 10],
  ["Sales, 2024 /  / month,profit / Jan,4 / Feb,-3", 4],
  ["Profit, / day,profit / 1,4 / 2,-3", 4, { column: "profit" }],
  ["Profit / 1 200 / -300", 1200, { column: "profit" }],
  ["a;b / x;1.000 / y;1.234,5", 2234.5],
  ["1 / 2 / 3 / 6", 12],
  ["Month,Profit / Jan,1 / Feb,2 / Mar,3", 6],
  ["1|2|-1", 3, { delimiter: "|" }],
  ["-2 -3 -1.5 -5", -1.5, { nonEmpty: true }],
])("the best sum of %j is %d", async (text, best, options) => {
  expect(await sum(text, options)).toBe(best);
});

test.each([
  ["8\n4\n-3\n5\n-2\n-1\n2\n6\n-2", [8, 4, -3, 5, -2, -1, 2, 6, -2], "may be a count"],
  ["3\n4 -3 5", [3, 4, -3, 5], "may be a count"],
  ["My numbers\n\n4, -3, 5", [4, -3, 5], 'line 1: "My numbers" is skipped'],
  ["My numbers\n[4, -3, 5]", [4, -3, 5], "line 1"],
  ["a,b\nx,4\ny,5\nTotal,9", [4, 5], "line 4: left out as a total"],
  ["a,b\nx,4\ny,\nz,5", [4, 5], "line 3: left out as empty"],
  ["0.333333333333333\n33.3333333333333", [0.333333333333333, 33.3333333333333], "floating point"],
])("says how it reads %j", async (text, values, warning) => {
  expect(await read(text)).toEqual({ values, warnings: expect.stringContaining(warning) });
});

test.each([
  ["→2023 / A→5 / B→-3 / C→8", [10, 2033]],
  ["Name,2023 / A,5", [5, 2028]],
  ["Scores / 120 340 560 / 780 910", [2710, 121121470]],
  ["Scores / 120,340,560 / 780,910", [2710, 121121470]],
  ["1,5", [6, 1.5]],
  ["1,000", [1, 1000, 1]],
  ["1,5 / 2,5", [13, 4]],
  ["1,5;-2,5", [9, 1.5]],
  ["1,200 / 2,500", [703, 3700, 3.7]],
  ["1 200,50 / -300,25 / 45,00", [251, 1200.5]],
  ["Profit / 1.200 / -300 / 2.500", [2.5, 3400]],
  ["a;b / x;1.234 / y;2", [3.234, 1236]],
  ["a,b / x,3.33 / y,3.33 / Total,6.67", [13.33, 6.66]],
  ["a,b / x,4 / y,6 / Average,5", [15, 10]],
  ["x,4 / y,6 / ,10", [20, 10]],
  ["Month,Profit / Jan,512 / Feb,-31 / Mar,84 / Net,565 / Draft,", [1130, 565]],
  ["Profit,Month / 5,Jan / -3,Feb / 8,Mar / 10,", [20, 10]],
  ["Profit / $120.10 / -$30.00 / $85.20 /  / $175.30 / ", [350.6, 175.3]],
  ["1,5 / -2,3 / 4,1", [4, 4.1], { column: "1" }],
  ["4,-3,5 / 1,2,3", [12]],
])("each flag in the refusal of %j gives its reading", async (text, sums, options) => {
  const message = await sum(text, options).catch((error) => error.message);
  expect(message).toMatch(/^line \d+: /);
  const results = [];
  for (const [advice] of message.matchAll(/(?<=\()--[^)]+/g)) {
    const flags = [...advice.matchAll(/--(\w+) (\S+)/g)].map(([, name, value]) => [
      name,
      DELIMITER_NAMES[value] ?? value,
    ]);
    results.push(await sum(text, { ...options, ...Object.fromEntries(flags) }));
  }
  expect(results).toEqual(sums);
});

test.each([
  ["Year→Profit / 2021→R$ 12,50 / 2022→-R$ 3,20", 12.5],
  ["day profit / 1 4 / 2 -3", 4],
  ["2021 5 / 2022 -3 / 2023 4", 6],
  ["2023 5 / 2021 -3 / 2019 4", 6],
  ["2019, 5 / 2021, -3 / 2023, 4", 6],
  ["2021→5 / 2022→-3 / 2023→", 5],
  ["1,4 / 2,-3", 4],
])("%j needs --column", async (text, best) => {
  await expect(sum(text)).rejects.toThrow(/^line 1: .* choose one with --column/);
  expect(await sum(text, { column: "2" })).toBe(best);
});

test.each([
  ["Year,Profit / 2021,n/a / 2022,#REF!", "choose one with --column"],
  ["Profit,Year / Kz 12,2021 / Kz 3,2022", "choose one with --column"],
  ["Date,Profit / 2024.01,Kz 5 / 2024.02,Kz 6", "choose one with --column"],
  ["Date,Profit / 01.02,n/a / 02.02,n/a", "choose one with --column"],
  ["Item;Rate;Profit / A;1,5;12 dollars / B;2,5;-3 dollars", "choose one with --column"],
  ["Net profit / Kz 120 / -Kz 300 / Kz 45", "is not a number"],
  ["Lucro / Kz 12,50 / Kz 3,20", "line 2:"],
  ["-USD 5 USD 3", '"-USD" is not a number'],
  ["Profit / 300 CR / 200 DR", "line 2:"],
  ["Profit / 5% / -3%", 'line 2: "5%" is not a number'],
  ["Profit / $5 / €3", 'line 3: "€3" is not in $'],
  ["Gewinn / 12,5 / 3,4 / 1.5", "line 4:"],
  ["a,b / 1,4", 'no column "c"; the columns are 1 "a", 2 "b"', "c"],
  ["a,A / 1,4", "several columns have that name", "a"],
  ["day,profit / ", "line 1: no numbers follow", "profit"],
  ["", "no column", "1"],
  ["a,b / x,n/a / y,4 / z,5", 'line 2: "n/a" is not a number'],
  ["x,4 / y,n/a / z,5", 'line 2: "n/a" is not a number'],
  ["4 / five / 6", 'line 2: "five"'],
  ["1 2 three / 4 5", 'line 1: "three"'],
  ["Numbers: 4 -3 5 / 6 7", 'line 1: "Numbers:"'],
  ["4 / 5 / Total 9", 'line 3: "Total"'],
  ["a,b / x,1 / y,1,234 / z,2", "line 3: the row has 3 cells", "b"],
  ["Month,Profit / Jan,12,50 / Feb,3,20", "line 2: the row has 3 cells", "2"],
  ["a;b / x;1,5 / y;2.5", 'line 3: "2.5" does not fit the decimal comma'],
  ['a,b / x,1 / "y,2 / z,3', "line 3: a quote is never closed", "b"],
])("refuses %j", async (text, message, column) => {
  await expect(sum(text, { column })).rejects.toThrow(message);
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
