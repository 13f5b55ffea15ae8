import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { abax, abaxError, abaxJson, scratchFolder } from "../../../test/support/cli.js";

/** n, the result, and the additions of maxSubSum1 to 4. */
const REFERENCE = [
  [8, 12, 120, 36, 31, 8],
  [16, 19, 816, 136, 79, 16],
  [32, 33, 5984, 528, 191, 32],
  [64, 61, 45760, 2080, 447, 64],
  [128, 117, 357760, 8256, 1023, 128],
  [256, 229, 2829056, 32896, 2303, 256],
  [512, 453, 22500864, 131328, 5119, 512],
  [1024, 901, 179481600, 524800, 11263, 1024],
];

test("the study gives the reference values, a CSV and two plots", () => {
  const { runs, files } = abaxJson(["maxsum", "study", "--out", scratchFolder()]);
  expect(runs).toMatchObject(
    REFERENCE.flatMap(([n, result, ...counts]) =>
      counts.map((additions, i) => ({ algorithm: `maxSubSum${i + 1}`, n, result, additions })),
    ),
  );
  const [csv, ...plots] = files.map((file) => readFileSync(file, "utf8"));
  expect(csv.trim().split("\n")).toEqual([
    "algorithm,n,result,additions,seconds",
    ...runs.map((run) => Object.values(run).join(",")),
  ]);
  expect(plots).toHaveLength(2);
  for (const svg of plots) {
    expect(svg.match(/aria-roledescription="line mark"/g)).toHaveLength(4);
    expect(svg.match(/>maxSubSum\d, O\(.*?\)<\/text>/g)).toHaveLength(4);
    expect(svg.match(/\(log scale\)<\/text>/g)).toHaveLength(2);
    expect(svg).not.toMatch(/NaN|undefined/);
  }
});

test("run prints a line for each algorithm", () => {
  const { stdout } = abax(["maxsum", "run", "examples/numbers.txt"]);
  expect(stdout.match(/^maxSubSum\d +8 +11 +\d+ +[\d.]+ [nµm]?s$/gm)).toHaveLength(4);
  expect(stdout).toContain("from number 1 to number 7");
});

test("run reads standard input, and sums decimals exactly", () => {
  const { runs } = abaxJson(["maxsum", "run", "--algorithm", "4", "-"], { input: "-1\r\n0.1\r\n0.2\r\n" });
  expect(runs).toEqual([
    { algorithm: "maxSubSum4", n: 3, result: 0.3, start: 2, end: 3, additions: 3, seconds: expect.any(Number) },
  ]);
});

test("run refuses a doubtful reading, and takes the flags that it advises", () => {
  const command = ["maxsum", "run", "--algorithm", "4", "--values", "Firm,2023\nShell,5\nTotal,3"];
  expect(abaxError(command)).toContain("(--header yes)");
  expect(abaxError([...command, "--header", "yes"])).toContain("(--totals keep)");
  expect(abaxJson([...command, "--header", "yes", "--totals", "keep"]).runs[0].result).toBe(8);
});

test("run takes the decimal mark and the delimiter", () => {
  const flags = ["--decimal", ",", "--delimiter", "newline", "--algorithm", "4"];
  expect(abaxJson(["maxsum", "run", ...flags], { input: "1 200,5\n2" }).runs[0].result).toBe(1202.5);
});

test("with no positive number, run gives 0 and mentions --non-empty, which gives the largest", () => {
  const command = ["maxsum", "run", "--values", "-2 -3 -1 -5"];
  expect(abax([...command, "--algorithm", "4"]).stdout).toMatch(/maxSubSum4 +4 +0 [^]*--non-empty/);
  expect(abaxJson([...command, "--non-empty"]).runs).toMatchObject(Array(4).fill({ result: -1, start: 3, end: 3 }));
});

test("run says which algorithms it skipped", () => {
  const { stdout, stderr } = abax(["maxsum", "run", "--json"], { input: "1\n".repeat(50_000) });
  expect(stderr).toContain("skipped maxSubSum1, maxSubSum2");
  expect(JSON.parse(stdout).skipped).toEqual(["maxSubSum1", "maxSubSum2"]);
});

test("run reads a column", () => {
  const { runs } = abaxJson(["maxsum", "run", "examples/profits.csv", "--column", "PROFIT", "--algorithm", "4"]);
  expect(runs).toMatchObject([{ n: 8, result: 1100.75, start: 1, end: 7 }]);
});

test.each([
  [["run", "--values", "1\ntwo"], '--values: line 2: "two" is not a number'],
  [["run", "absent.txt"], "no such file"],
  [["run", "examples/numbers.txt", "--values", "1"], "not both"],
  [["run", "--values", "1", "--algorithm", "5"], "from 1 to 4"],
  [["study", "--sizes", "8,100000"], "--algorithm 2,3,4"],
  [["study", "--sizes", "0"], "whole number"],
  [["study", "--sizes", "8,1,024"], "without thousands separators"],
  [["study", "--out", "examples/numbers.txt"], "not a folder"],
])("refuses %j", (args, message) => {
  expect(abaxError(["maxsum", ...args])).toContain(message);
});
