import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { scratchFolder } from "../support/cli.js";
import { pdfPages, pdfText } from "../support/pdf.js";

/** The bundle that the command `abax` makes must unpack into a cover, two reports and two programs that run. */
export function expectWholeBundle(abax) {
  const out = scratchFolder();
  const run = (program, ...args) => execFileSync(program, args, { cwd: out, encoding: "utf8" });
  const read = (path) => readFileSync(join(out, path));
  const name = "Ζωή Иванова Brontë";
  const details = ["--course", "CS 2", "--date", "1 May", "--source", "A <b>book</b>", "--source", "Office hours"];
  const { files } = JSON.parse(run(abax, "bundle", "--name", name, ...details, "--out", out, "--json"));
  expect(files).toEqual([join(out, "Program2Brontë.zip")]);
  expect(readdirSync(out)).toHaveLength(1);

  run("unzip", files[0]);
  const cover = pdfPages(read("cover-sheet.pdf"));
  expect(cover).toHaveLength(1);
  for (const text of [name, "CS 2", "1 May", "A <b>book</b>", "Office hours", "Abax generated"])
    expect(cover[0]).toContain(text);

  run("unzip", "MaxSubSumBrontë.zip", "-d", "sums");
  const sums = pdfText(read("sums/maxsum-report.pdf"));
  for (const text of [name, "Time per call", "Additions per call", "give the same sum"]) expect(sums).toContain(text);
  expect(sums).not.toMatch(/\bns\b/);
  expect(sums).toMatch(/1,024 +901 .* 179,481,600 .* 524,800 .* 11,263 .* 1,024/);
  expect(run(process.execPath, "sums/source/main.js")).toMatch(/maxSubSum1 +1,024 +901 +179,481,600/);

  run("unzip", "BoardGameBrontë.zip", "-d", "board");
  const board = pdfText(read("board/board-report.pdf"));
  expect(board).toMatch(/All [\d,]+ cases passed/);
  expect(board).not.toMatch(/not reached|\bns\b/);
  expect(run(process.execPath, "board/source/main.js")).toContain("moveTo(5, 1, 4)\n  player 5 at (1, 4)");
}
