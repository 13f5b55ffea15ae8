import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { abaxJson, root, scratchFolder } from "../../test/support/cli.js";
import { expectReleasedNames, fieldPaths } from "../../test/support/release-names.js";
import { applyMove, formatBoard, makeRules, startPosition } from "../mancala/index.js";

const REPORTS = ["maxsum-report.pdf", "board-report.pdf"];

test("the demo does all four jobs and a tournament, names the files it wrote, and may be run again", async () => {
  const out = scratchFolder();
  for (const report of REPORTS) writeFileSync(join(out, report), "left by an earlier run");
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
  // Only the tournament reads what an earlier run left, so only it is run again.
  // It comes from dist/, because it reads built files.
  const { tournamentDemo } = await import(join(root, "dist/cli/tournament/demo.js"));
  const again = await tournamentDemo({ out, seed: 1 });
  expect(JSON.parse(JSON.stringify(again.data))).toEqual(tournament);

  for (const report of REPORTS) {
    expect(files).toContain(join(out, report));
    expect(readFileSync(join(out, report), "latin1")).toMatch(/^%PDF-/);
  }
  for (const file of files) expect(statSync(file).size).toBeGreaterThan(0);
});
