import { expect, test } from "vitest";
import { abax, abaxError, abaxJson } from "../../../test/support/cli.js";

const run = ["board", "run", "--size", "10"];

test("the demo ends with its eight players, and draws them", () => {
  const cells = abaxJson(["board", "demo"]).players.map(({ x, y }) => `${x},${y}`);
  expect(cells.sort().join(" ")).toBe("3,2 4,3 4,6 5,7 6,3 8,2 9,3 9,8");
  expect(abax(["board", "demo"]).stdout).toContain(" 3   .  .  .  2  .  7  .  .  6  .");
});

test.each([
  [[], [], { id: 1, x: 6, y: 5 }],
  [["--blocking"], [11], { id: 1, x: 3, y: 2 }],
])("the example runs with %j", (flags, blockedLines, first) => {
  const { results, players } = abaxJson([...run, "examples/board-script.txt", ...flags]);
  expect(results.filter(({ ok }) => !ok).map(({ line }) => line)).toEqual([7, 8, ...blockedLines]);
  expect(players).toEqual([first, { id: 2, x: 4, y: 3 }]);
});

test("a script may be written as people type", () => {
  const input =
    "\uFEFF# title\r\n\r\n INSERT 1 (3, 2) // a\r\nInsert(2,4,3);\rmoveTo\t1\t3\t9\nprint by ID\nprintByCoordinate";
  const { results, players } = abaxJson(run, { input });
  expect(results.map(({ ok, line }) => ok && line)).toEqual([3, 4, 5, 6, 7]);
  expect(players).toEqual([
    { id: 1, x: 3, y: 9 },
    { id: 2, x: 4, y: 3 },
  ]);
});

test("a line that does not parse is named", () => {
  expect(abaxError(run, { input: "find 1\n\njump 1\n" })).toContain('standard input, line 3: unknown command "jump"');
});
