import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/cli.js";

// The archive takes its source from the build that it is part of.
const { sourceFolder } = await import(new URL("../../../dist/report/hand-in/archive.js", import.meta.url).href);
const sums = await sourceFolder("maxsum/node/example-main.js");

function drive(args, input = "") {
  const cwd = scratchFolder();
  for (const [path, contents] of Object.entries<string>(sums)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), contents);
  }
  const ran = spawnSync(process.execPath, ["source/main.js", ...args], { cwd, input, encoding: "utf8" });
  const rows = [...ran.stdout.matchAll(/^maxSubSum(\d) +\S+ +(\S+) +(\S+) +[\d.,]+ µs$/gm)];
  return { ...ran, rows: rows.map((row) => row.slice(1).join(" ")) };
}

const TEXTBOOK = ["1 11 120", "2 11 36", "3 11 31", "4 11 8"];

test.each([
  ["4 -3 5 -2 -1 2 6 -2".split(" "), "", TEXTBOOK],
  [[], "\ufeff4, -3, 5, -2\r\n-1\t2 6 -2\r\n", TEXTBOOK],
  [["-5", "-1", "--algorithm", "2"], "", ["2 0 3"]],
  [["--algorithm", "3", "-"], "[]", ["3 0 0"]],
])("the driver runs %j with the input %j", (args, input, rows) => expect(drive(args, input).rows).toEqual(rows));

test("the driver skips what would take hours, and says how to run it", () => {
  const { rows, stderr } = drive([], "1\n".repeat(65_536));
  expect(rows).toEqual(["3 65536 1,114,111", "4 65536 65,536"]);
  expect(stderr).toMatch(/--algorithm 1 runs it.*--algorithm 2 runs it/s);
});

test.each([
  [["1", "2x"], '"2x" is not a plain integer'],
  [["1,000"], '"000" is not a plain integer'],
  [["--algorithm", "5", "1"], "takes 1, 2, 3 or 4"],
  [["--algorithm", "4", "9007199254740991", "2"], "too large to be exact"],
])("the driver refuses %j", (args, message) => {
  expect(drive(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("the four functions have the textbook's names", () => {
  expect(sums["source/maxsum/textbook.js"].match(/(?<=function )maxSubSum\d/g).join()).toBe(
    "maxSubSum1,maxSubSum2,maxSubSum3,maxSubSum4",
  );
});

test("the source cites only files that come with it", async () => {
  for (const files of [sums, await sourceFolder("board/example-main.js")]) {
    const names = [...Object.keys(files).map((path) => basename(path)), "Node.js"];
    const cited = Object.values(files)
      .join("\n")
      .match(/[\w.-]+\.(ts|js|md)\b/g);
    expect(cited.filter((name) => !names.includes(name))).toEqual([]);
  }
});
