import { readFileSync, writeFileSync } from "node:fs";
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

const sample = (name) => readFileSync(new URL(`../../test/samples/growth-tables/${name}.csv`, import.meta.url), "utf8");

/** Each candidate's largest size, and its value there. */
const largest = ({ measurements }) =>
  Object.fromEntries(measurements.map(({ name, n, value }) => [name, [n, Number(value.toPrecision(6))]]));

test.each([
  ["serial-first", "seconds", { "Time (ms)": [32000, 10.2] }],
  ["two-name-columns", "seconds", { "random insertion": [4000, 0.159], "sorted insertion": [4000, 0.0004] }],
  ["transposed", "unknown", { Bubble: [8000, 645], Merge: [8000, 10.4] }],
  ["skipped-cell", "seconds", { "bubble (ms)": [4000, 0.159], "merge (ms)": [8000, 0.0104] }],
  ["hyperfine", "seconds", { "./sort {n}": [32000, 2.58936] }],
  ["jmh", "seconds", { "a.B.sort": [400, 0.0162] }],
  ["google-benchmark", "seconds", { BM_sum: [8192, 4e-6] }],
])("reads %s.csv", async (name, unit, expected) => {
  const growth = await fit(sample(name));
  expect([growth.unit, largest(growth)]).toEqual([unit, expected]);
});

test("the rows' numbers are not taken for n", async () => {
  expect((await fit(sample("serial-first"))).fits[0].law).toBe("n^2");
});

const JMH = "Benchmark,Mode,Threads,Samples,Score,Score Error (99.9%),Unit";
const GOOGLE =
  "name,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,label,error_occurred,error_message";
const HYPERFINE = "command,mean,stddev,median,user,system,min,max";

test.each([
  ["mixed units", "n,a\n10,900 µs\n20,1.21 ms\n40,1m2.5s\n80,> 5 min", { a: [40, 62.5] }],
  ["a cell's unit under a heading's", "n,a (ms)\n10,900\n20,1.5 s", { "a (ms)": [20, 1.5] }],
  ["a column of units", "n,a,unit\n10,900,ms\n20,2,min", { a: [20, 120] }],
  ["sizes written as fractions", "n,a\n100.000,0.5\n200.000,2\n400.000,#DIV/0!", { a: [200, 2] }],
  ["an empty column", "n,a (s),b\n10,1,n/a\n20,2,n/a", { "a (s)": [20, 2] }],
  ["no header", "1000 10\n2000 41\n4000 159", { "column 2": [4000, 159] }],
  ["spaces and decimal commas", "1000 0,5\n2000 2,1\n4000 8,2", { "column 2": [4000, 8.2] }],
  [
    "names and no header",
    "a,1000,2000,3001\na,2000,8000,9001\na,4000,32001,9002",
    { "a column 3": [4000, 32001], "a column 4": [4000, 9002] },
  ],
  ["sizes under another word", "Wörter;Zeit\n1.000;10\n2.000;41\n4.000;1.159", { Zeit: [4000, 1159] }],
  ["Markdown", "| ms | n=1k | n=10^4 | n=1M |\n|---|--:|--:|--:|\n| a | 1 | 2 | 30 |", { a: [1e6, 0.03] }],
  ["two names before sizes", "sort,input,10,20,40\na,up,1,2,3\na,down,1,4,-", { "a up": [40, 3], "a down": [20, 4] }],
  ["a setting", "n,threads,TimeMs\n1,1,8\n1,2,4\n2,1,16\n2,2,9", { "threads=1": [2, 0.016], "threads=2": [2, 0.009] }],
  ["times beside counts", "sort,n,swaps,time\na,1,5,7\na,2,6,9", { a: [2, 9] }],
  ["a rate, which is no time", "n,per_ms\n1,5\n2,6", { per_ms: [2, 6] }],
  [
    "hyperfine's size in a program's name",
    `${HYPERFINE},parameter_k\npython3 a 2,0,0,1,0,0,0,0,2\npython3 a 3,0,0,4,0,0,0,0,3`,
    { "python3 a {n}": [3, 4] },
  ],
  [
    "hyperfine without parameters",
    `${HYPERFINE}\npython3 a 10,0,0,1,0,0,0,0\npython3 a 20,0,0,4,0,0,0,0`,
    { "python3 a {n}": [20, 4] },
  ],
  [
    "hyperfine's metrics",
    "command,time_wall_clock_unit,time_wall_clock_mean,time_wall_clock_median,parameter_n\na,ms,9,1,10\na,ms,9,4,20",
    { a: [20, 0.004] },
  ],
  [
    "JMH's throughput and profilers",
    `${JMH},Param: kind,Param: len\na,thrpt,1,5,"8,000000",NaN,ops/ms,up,10\na,thrpt,1,5,"2,000000",NaN,ops/ms,up,20\na:gc.count,thrpt,1,5,"7,000000",NaN,counts,up,20`,
    { "a kind=up": [20, 0.0005] },
  ],
  [
    "Google Benchmark's context, aggregates and errors",
    `Run on (2 X 2600 MHz CPU s)\nLoad Average: 0.5, 0.4, 0.3\n${GOOGLE}\na/8/threads:2,9,7,1,us,,,,,\na/16/threads:2,9,7,2,us,,,,,\na/16/threads:2_median,9,7,5,us,,,,,\na/32/threads:2,,,,,,,,true,"failed"\na_BigO,,1,1,N,,,,,\nb/8/real_time_median,3,7,1,ms,,,,,\nb/8/real_time_stddev,3,1,1,ms,,,,,`,
    { "a/threads:2": [16, 2e-6], "b/real_time": [8, 0.007] },
  ],
])("reads %s", async (_, text, expected) => expect(largest(await fit(text))).toEqual(expected));

test("a word in place of a measurement gets a warning", async () => {
  expect((await fit(sample("skipped-cell"))).warnings).toContain(
    'line 5: "Skipped" under "bubble (ms)" is taken as no measurement',
  );
});

test.each([
  ["Nr,Wörter,t (s)\n1,1234,1\n2,2711,4\n3,5003,9", "Wörter", { "t (s)": [5003, 9], Nr: [5003, 3] }],
  ["1000,100\n2000,400\n4000,1600", "column 1", { "column 2": [4000, 1600] }],
  ["n,size,t\n1,10,1\n2,20,4", "size", { t: [20, 4], n: [20, 2] }],
  [
    `${JMH},Param: a,Param: b\nf,avgt,1,5,1,0,s/op,1,10\nf,avgt,1,5,2,0,s/op,2,20`,
    "b",
    { "f a=1": [10, 1], "f a=2": [20, 2] },
  ],
  [`${GOOGLE}\nf/1/10,9,1,1,s\nf/1/20,9,2,2,s\nf/2/20,9,3,3,s`, "argument 2", { "f/1": [20, 2], "f/2": [20, 3] }],
])("the sizes of %j are in doubt, and the flag that is named settles it", async (text, sizeColumn, expected) => {
  await expect(fit(text)).rejects.toThrow(`--size-column "${sizeColumn}"`);
  expect(largest(await fit(text, { sizeColumn }))).toEqual(expected);
});

test.each([
  ["n,x,t\n1,,1\n2,warm,4", '--skip-column "x"', { skipColumn: ["x"] }],
  ["n,x,t\n1,small,1\n2,large,4", '--skip-column "x"', { skipColumn: ["x"] }],
  ["n,x,t\n1,12 KB,1\n2,24 KB,4", '--skip-column "x"', { skipColumn: ["x"] }],
  ["n;t\n1;1,000\n2;4,000", "--decimal ,", { decimal: "," }],
])("%j is refused, and read with %s", async (text, flag, options) => {
  await expect(fit(text)).rejects.toThrow(flag);
  expect(largest(await fit(text, options))).toEqual({ t: [2, 4] });
});

test.each([
  [["merge sort (ms)"], ["merge sort (ms)"]],
  [["merge sort (ms), a"], ["merge sort (ms)", "a"]],
  [
    ["a b", "a, c"],
    ["a", "b", "a, c"],
  ],
])("only %j chooses %j", async (only, names) => {
  const { fits } = await fit('n,merge sort (ms),a,b,"a, c"\n1,1,1,1,1\n2,2,2,2,2', { only });
  expect(fits.map(({ name }) => name)).toEqual(names);
});

test.each([
  ["", "no rows of numbers"],
  ["n\n1\n2\n", "a column of measurements"],
  ["name,n,seconds\na,1,2\n\na,2,3x\n", 'line 4: "3x" is not a number'],
  ["n,a\n1,2\n,3\n", "line 3: the row has no size"],
  ["n,a\n1,2\n2,3,4\n", "line 3: the row has 3 cells"],
  ["n,a\n1,2\n2,-3\n", "is negative"],
  ["n,a\n0.5,100\n0.7,200\n", 'the size "0.5"'],
  ["sort,time (ms)\na,10\nb,20\nc,40\n", "no column of sizes"],
  ["n,a\n1,2 ms\n2,4\n", 'line 3: "4" has no unit'],
  ["1000,2000,4000\n10,41,159\n1,2,5", "Sizes across the top must be"],
  ["n,a,a\n1,2,3\n", "two columns"],
  [`${HYPERFINE}\nls,0,0,1,0,0,0,0`, "they have no size"],
])("refuses %j", (text, message) => expect(fit(text)).rejects.toThrow(message));
