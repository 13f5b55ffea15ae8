import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { abaxJson, scratchFolder } from "../../test/support/cli.js";
import { expectReleasedNames, fieldPaths } from "../../test/support/release-names.js";
import { applyMove, formatBoard, makeRules, startPosition } from "../mancala/index.js";

test("the demo does all four jobs and a tournament, names the files it wrote, and may be run again", () => {
  const out = scratchFolder();
  const demo = abaxJson(["demo", "--out", out]);
  expectReleasedNames("json-demo", fieldPaths("demo", demo));
  const { maxsum, board, bdd, mancala, tournament, files } = demo;
  expect(maxsum.runs.at(-1)).toMatchObject({ n: 1024, result: 901 });
  expect(board.players.length).toBeGreaterThan(0);
  expect(JSON.stringify(bdd)).toContain('"boards":"444"');

  const rules = makeRules();
  const end = mancala.moves.reduce((state, move) => applyMove(rules, state, [...move]), startPosition(rules));
  expect([end.player, formatBoard(end.board)]).toEqual([null, mancala.board]);

  expect(tournament.ranking).toHaveLength(4);
  expect(tournament.ranking[0]).toBe("engine:depth=6");
  expect(abaxJson(["demo", "--out", out]).tournament).toEqual(tournament);

  for (const report of ["maxsum-report.pdf", "board-report.pdf"]) {
    expect(files).toContain(join(out, report));
    expect(readFileSync(join(out, report), "latin1")).toMatch(/^%PDF-/);
  }
  for (const file of files) expect(statSync(file).size).toBeGreaterThan(0);
});
