import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/support/cli.js";
import { growthFiles } from "../report/data-files/growth.js";
import { measureGrowth } from "./index.js";

function fit(text, options = {}) {
  const file = join(scratchFolder(), "times.csv");
  writeFileSync(file, text);
  return measureGrowth(file, options);
}

const triples = ({ measurements }) => measurements.map(({ name, n, value }) => [name, n, value]);

test.each([
  ["commas", "n,a\n1000,1.5\n2000,6\n"],
  ["semicolons, a title and CRLF", "\ufeffLab 3\r\n\r\nSize;a\r\n2.000;6\r\n1.000;1,5\r\n;\r\n"],
  ["repeats", "trial,n,a\n1,1000,1\n2,1000,2\n1,2000,6\n"],
  ["a data frame's row numbers", ",n,a\n0,1000,1.5\n1,2000,6\n"],
  ["a column of names", "n,algorithm,time\n1000,a,1.5\n2000,a,6\n"],
  ["names and decimal commas", "name;n;time\na;1000;1,5\na;2000;6\n"],
])("reads a table with %s", async (_, text) => {
  const growth = await fit(text);
  expect([growth.unit, ...triples(growth)]).toEqual(["unknown", ["a", 1000, 1.5], ["a", 2000, 6]]);
});

test("headings give the units, and a blank cell is no measurement", async () => {
  const growth = await fit("n,a (ms),b_seconds\n1,500,2\n2,,4\n");
  expect([growth.unit, ...triples(growth)]).toEqual([
    "seconds",
    ["a (ms)", 1, 0.5],
    ["b_seconds", 1, 2],
    ["b_seconds", 2, 4],
  ]);
});

test("a row of totals among the names gets a warning", async () => {
  const { warnings } = await fit("name,n,seconds\na,1,1\na,2,2\na,4,4\nTotal,7,7\n");
  expect(warnings).toEqual(['"Total" has under 3 sizes, too few for a law']);
});

test("counts are fitted, predicted and plotted, and growth.csv reads back", async () => {
  const rows = [8, 16, 32, 64, 128, 256].map((n) => `${n},${3 * n * n},${5 * n}`);
  const growth = await fit(`n,"=a, b",7up\n${rows.join("\n")}`, { counts: true, predict: [1000] });
  expect(growth.fits.map(({ law }) => law)).toEqual(["n^2", "n"]);
  expect(growth.predictions.map(({ value }) => value / 1000)).toEqual([expect.closeTo(3000, 0), expect.closeTo(5, 2)]);
  const files = await growthFiles("times.csv", growth);
  const again = await fit(files["growth.csv"]);
  expect([again.unit, triples(again), again.fits]).toEqual(["operations", triples(growth), growth.fits]);
  const lines = [...files["growth.svg"].matchAll(/aria-roledescription="line mark" d="([^"]*)"/g)];
  expect(lines.map(([, path]) => path.split("L").length > rows.length)).toEqual([true, true]);
});

test.each([
  ["n\n1\n2\n", "a column of measurements"],
  ["n,a\n1,2\n2,timeout\n", 'line 3: "timeout" is not a number'],
  ["name,n,seconds\na,1,2\n\na,2,x\n", 'line 4: "x" is not a number'],
  ["n,a\n1,2\n,3\n", "has no size"],
  ["a,b\n0.5,100\n0.7,200\n", "the size 0.5"],
  ["n,a,b\n1,2 ms,3\n2,4 ms,5\n", '"2 ms" is not a number'],
  ["n,a,a\n1,2,3\n", "two columns"],
  ["algorithm,n=10,n=20\nquick,1,2\nquick,3,9\n", 'the heading "n"'],
  ["algorithm,10,20\nquick,1,2\nslow,3,9\n", /the heading "n"|not a number/],
])("refuses %j", (text, message) => expect(fit(text)).rejects.toThrow(message));
