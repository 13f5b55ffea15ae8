import { describe, expect, test } from "vitest";
import { choose } from "./choose.js";
import { cube, cubeLines } from "./cube.js";
import { queens } from "./queens.js";
import { tictactoe, ties, wins } from "./tictactoe.js";
import { parseBoard, warmup } from "./warmup.js";

test.each([
  [5, "x", 120n, 1440n],
  [6, "o", 148n, 5328n],
  [7, "x", 444n, 47952n],
  [8, "o", 168n, 72576n],
  [9, "x", 62n, 81792n],
])("tic-tac-toe won at move %i", (moves, winner, boards, games) => {
  expect(wins(moves)).toEqual({ moves, winner, boards, games });
});

test("tic-tac-toe ties", () => expect(ties()).toEqual({ boards: 16n, games: 46080n }));

test("the warm-up agrees with enumeration", () => {
  const full = Array.from({ length: 512 }, (_, n) =>
    n.toString(2).padStart(9, "0").replace(/1/g, "x").replace(/0/g, "o"),
  );
  const lines = "012 345 678 036 147 258 048 246".split(" ");
  const holds = (board, mark) => lines.some((line) => [...line].every((square) => board[square] === mark));
  for (const pattern of [".........", "xxo.o....", "xxxooxoxo", "o...x...x"]) {
    const boards = full.filter((board) => new RegExp(pattern).test(board) && !holds(board, "o"));
    expect(warmup(parseBoard(pattern))).toMatchObject({
      ties: BigInt(boards.filter((board) => !holds(board, "x")).length),
      xWins: BigInt(boards.filter((board) => holds(board, "x") && board.split("x").length === 6).length),
    });
  }
});

test.each(["XXO.O....", "xxo/.o./...", "x x o\r\n- o -\r\n_ _ _\r\n", "x,x,o;.,o,.;.,.,."])(
  "reads board %j",
  (text) => {
    expect(parseBoard(text).join("")).toBe("xxo.o....");
  },
);

test("choose gives Pascal's triangle", () => {
  let row = [1n];
  for (let n = 0; n <= 12; n++) {
    row.push(0n);
    expect(row.map((_, k) => choose(k, n).count)).toEqual(row);
    row = row.map((count, k, above) => count + (above[k - 1] ?? 0n));
  }
  expect(choose(50, 100)).toMatchObject({ count: 100891344545564193334812497256n, nodes: 2600 });
});

test("queens", () => {
  expect([1, 2, 3, 4, 5, 6, 7, 8].map((n) => Number(queens(n).count))).toEqual([1, 0, 0, 2, 10, 4, 40, 92]);
  expect(queens(10)).toMatchObject({ count: 724n, nodes: 25945 });
});

test("the cube has 76 lines, and no tie with 19 crosses", () => {
  expect(new Set(cubeLines().map((line) => String(line.toSorted()))).size).toBe(76);
  expect(cube(19)).toMatchObject({ count: 0n, nodes: 0 });
});

test("tic-tac-toe counts ties only at move 9", () => {
  expect(tictactoe()).toStrictEqual({ moves: 7, winner: "x", boards: 444n, games: 47952n });
  expect(tictactoe(9).ties).toEqual({ boards: 16n, games: 46080n });
});

test.each([
  [/square 3 .* "0"/, () => parseBoard("xx0......")],
  [/1 to 13/, () => queens(30)],
  [/1 or more/, () => queens(0)],
  [/the limit is/, () => choose(500_000, 1_000_000)],
  [/0 to 1,000,000/, () => choose(1, 99_999_999_999)],
  [/give N from 0 to/, () => cube(32)],
  [/0 to 64/, () => cube(65)],
])("bad input is refused with %s", (message, action) => {
  expect(action).toThrow(message);
});

describe.runIf(process.env.ABAX_SLOW_TESTS === "1")("large puzzles", { timeout: 900_000 }, () => {
  test("queens 11", () => expect(queens(11)).toMatchObject({ count: 2680n, nodes: 94822 }));
  test("queens 12", () => expect(queens(12)).toMatchObject({ count: 14200n, nodes: 435170 }));
  test("cube 20", () => expect(cube(20)).toMatchObject({ count: 304n, nodes: 8179 }));
  test("cube 21", () => expect(cube(21).count).toBe(136288n));
});
