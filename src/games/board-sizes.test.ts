import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/support/cli.js";
import { Random } from "../common/random.js";
import { applyMoves, checkGame, perft } from "./node/index.js";
import { findGame } from "./registry.js";

const DIRECTIONS = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => [y, x])).filter(([y, x]) => y || x);
const emptyBoard = (rows, columns) => Array.from({ length: rows }, () => new Array(columns).fill(-1));

/** How many squares of `owner` follow one another, beyond a square. */
function runFrom(board, row, column, [y, x], owner) {
  let run = 0;
  while (board[row + y * (run + 1)]?.[column + x * (run + 1)] === owner) run++;
  return run;
}

test.each([
  [7, 6, 4],
  [2, 2, 2],
  [4, 9, 3],
  [12, 3, 5],
  [20, 20, 10],
])("Connect Four of %i columns and %i rows, with %i in a row, follows a plain model", (columns, rows, inARow) => {
  const game = findGame("connect4");
  const random = new Random(columns, rows);
  for (let round = 0; round < 4; round++) {
    const board = emptyBoard(rows, columns);
    let state = game.start(game.parseRules({ columns, rows, inARow }));
    let winner = null;
    for (let ply = 0; winner === null && ply < rows * columns; ply++) {
      const moves = board[0].flatMap((owner, column) => (owner < 0 ? [`${column + 1}`] : []));
      expect(state.legalMoves).toEqual(moves);
      const move = random.pick(moves);
      const row = board.findLastIndex((squares) => squares[move - 1] < 0);
      board[row][move - 1] = ply % 2;
      const run = (y, x) => runFrom(board, row, move - 1, [y, x], ply % 2);
      if (DIRECTIONS.some(([y, x]) => 1 + run(y, x) + run(-y, -x) >= inARow)) winner = ply % 2;
      state = state.play(move);
    }
    expect([state.board, state.result.winner]).toEqual([board, winner]);
  }
});

test.each([4, 6, 10, 16])("Othello of size %i follows a plain model", (size) => {
  const game = findGame("othello");
  const random = new Random(size);
  const board = emptyBoard(size, size);
  const half = size / 2;
  [board[half - 1][half - 1], board[half][half], board[half - 1][half], board[half][half - 1]] = [1, 1, 0, 0];
  const flips = (row, column, player) =>
    DIRECTIONS.flatMap(([y, x]) => {
      const run = runFrom(board, row, column, [y, x], 1 - player);
      const isClosed = board[row + y * (run + 1)]?.[column + x * (run + 1)] === player;
      return Array.from({ length: isClosed ? run : 0 }, (_, i) => [row + y * (i + 1), column + x * (i + 1)]);
    });
  const places = (player) =>
    board.flatMap((squares, row) =>
      squares.flatMap((owner, column) => (owner < 0 && flips(row, column, player).length > 0 ? [[row, column]] : [])),
    );
  const nameOf = ([row, column]) => String.fromCharCode(97 + column) + (row + 1);
  let state = game.start(game.parseRules({ size }));
  for (let player = 0; places(player).length > 0 || places(1 - player).length > 0; player = 1 - player) {
    const open = places(player);
    expect(state.legalMoves).toEqual(open.length > 0 ? open.map(nameOf) : ["pass"]);
    const place = open.length > 0 ? random.pick(open) : undefined;
    if (place) for (const [row, column] of [place, ...flips(...place, player)]) board[row][column] = player;
    state = state.play(place ? nameOf(place) : "pass");
  }
  expect(state.board).toEqual(board);
  expect(state.result.scores[0] + state.result.scores[1]).toBe(game.maxScore({ size }));
});

test("Connect Four on 4 by 4 has 161,029 positions, as John Tromp counted", () => {
  const game = findGame("connect4");
  let level = [game.start({ columns: 4, rows: 4 })];
  let count = 0;
  while (level.length > 0) {
    count += level.length;
    const next = level.flatMap((state) => state.legalMoves.map((move) => state.play(move)));
    level = [...new Map(next.map((state) => [state.formatBoard(), state])).values()];
  }
  expect(count).toBe(161_029);
}, 120_000);

test("Othello on 4 by 4 is won by white, 11 discs to 3, which with the empty squares is a margin of 10", () => {
  const value = (state, alpha, beta) => {
    if (state.result) return (state.result.scores[0] - state.result.scores[1]) * (state.ply % 2 ? -1 : 1);
    for (const move of state.legalMoves)
      if (alpha < beta) alpha = Math.max(alpha, -value(state.play(move), -beta, -alpha));
    return alpha;
  };
  expect(value(findGame("othello").start({ size: 4 }), -17, 17)).toBe(-10);
});

test("the settings reach the questions and the drawing", async () => {
  expect(await perft("connect4", 3, { rules: { columns: 11 } })).toBe(11 ** 3);
  const { drawing } = await applyMoves("connect4", ["11"], { rules: { columns: 11, rows: 2 } });
  expect(drawing).toMatch(/ 10 +11\n( +\.){11}\n( +\.){10} +X\n/);
  expect(await checkGame("othello", { games: 1, rules: { size: 6 } })).toMatchObject({ problems: [], warnings: [] });
});

test.each([
  ["connect4", { columns: 21 }, "columns must be a whole number from 2 to 20, not 21"],
  ["connect4", { rows: "6" }, 'rows must be a whole number from 2 to 20, not "6"'],
  ["connect4", { inARow: 8 }, "inARow must be a whole number from 2 to 7, not 8"],
  ["connect4", { inarow: 3 }, 'no setting "inarow"'],
  ["othello", { size: 7 }, "size must be even"],
  ["othello", { size: null }, "size must be a whole number from 4 to 16, not null"],
])("%s refuses %j", (id, rules, message) => {
  expect(() => findGame(id).parseRules(rules)).toThrow(message);
});

test("a module in Python is refused in plain words", async () => {
  const path = join(scratchFolder(), "nim.py");
  writeFileSync(path, "def start(rules):\n    return 21\n");
  await expect(perft(path, 1)).rejects.toThrow(
    "nim.py is Python, but a game's module must be TypeScript or JavaScript",
  );
});
