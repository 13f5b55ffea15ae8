import fc from "fast-check";
import { describe, expect, test } from "vitest";
import avalanche from "../../test/support/avalanche-reference.json";
import reference from "../../test/support/mancala-reference.json";
import { anyGame, anyRules, plainPerft, plainValue } from "../../test/support/mancala.js";
import { applyMove, formatBoard, legalMoves, makeRules, parseBoard, startPosition, winnerOf } from "./index.js";

const total = (board) => board.flat(2).reduce((a, b) => a + b);

function play(settings, board, player, move, quietMoves = 0) {
  const position = { board: parseBoard(board), player, quietMoves };
  const state = applyMove(makeRules({ bowls: position.board[2][0].length, ...settings }), position, [...move]);
  return { ...state, board: formatBoard(state.board) };
}

describe("Mancala2003", () => {
  const start = formatBoard(startPosition(makeRules()).board);

  test.each([
    ["al", "(1 0 ((0 8 8 8 8 8 8 8) (9 9 9 9 9 9 9 8)))", 1],
    ["ar", "(0 0 ((0 9 9 9 9 9 9 9) (8 8 8 8 8 8 8 9)))", 1],
    ["hl", "(1 0 ((9 9 9 9 9 9 9 0) (8 8 8 8 8 8 8 8)))", 0],
    ["hr", "(0 0 ((8 8 8 8 8 8 8 0) (9 9 9 9 9 9 9 9)))", 1],
  ])("opens with %s", (move, board, player) => {
    expect(play({}, start, 0, move)).toMatchObject({ board, player });
  });

  test.each(reference.mancala2003Moves)("$name", ({ board, player, move, after, next }) => {
    expect(play({}, board, player, move)).toMatchObject({ board: after, player: next });
  });
});

describe("Avalanche", () => {
  const rules = makeRules("avalanche");
  const start = startPosition(rules);

  test.each(Object.entries(avalanche.firstMoves))("opens with %s", (move, { board, next }) => {
    expect(play(rules, formatBoard(start.board), 0, move)).toMatchObject({ board, player: next });
  });

  test("has the reference's perft", () => {
    const counts = avalanche.perft.slice(0, 6);
    expect(counts.map((_, i) => plainPerft(rules, start, i + 1))).toEqual(counts);
  });

  test.each(avalanche.solved.slice(0, 3))("$board is worth $value", ({ board, player, value }) => {
    expect(plainValue(rules, { board: parseBoard(board), player, quietMoves: 0 })).toBe(value);
  });

  test("a move on the largest board ends, and keeps every stone", () => {
    const count = fc.integer({ min: 0, max: 2 ** 48 });
    fc.assert(
      fc.property(anyGame(anyRules(12, { relay: true }), count), ({ rules, position }) => {
        const { board } = applyMove(rules, position, legalMoves(rules, position)[0]);
        expect(total(board)).toBe(total(position.board));
      }),
    );
  });
});

test.each(Object.entries(reference.perft))("the plain rules give the perft of %s", (preset, counts) => {
  const rules = makeRules(preset);
  const depth = preset === "mancala2003" ? 3 : 6;
  expect(plainPerft(rules, startPosition(rules), depth)).toBe(counts[depth - 1]);
});

test.each([
  [{ sownStores: "both" }, "(0 0 ((1 2) (1 1)))", "br", "(0 1 ((1 0) (1 2)))", 1],
  [{ sownStores: "both" }, "(0 0 ((1 1) (1 1)))", "br", "(0 1 ((1 0) (1 1)))", 1],
  [{ sownStores: "none" }, "(0 0 ((1 1) (1 1)))", "al", "(0 0 ((0 1) (2 1)))", 1],
  [{ skipOrigin: true }, "(0 0 ((1 5) (1 1)))", "bl", "(1 0 ((3 0) (2 2)))", 1],
  [{ relay: true, capture: "none" }, "(0 0 ((2 0) (1 2)))", "al", "(1 0 ((0 1) (0 3)))", 1],
  [{ relay: true }, "(0 0 ((2 0) (1 2)))", "al", "(5 0 ((0 0) (0 0)))", null],
  [{ relay: true, sownStores: "both" }, "(0 3 ((2 1) (1 2)))", "al", "(1 4 ((0 1) (0 3)))", 1],
  [{ relay: true }, "(0 0 ((1 1) (1 1)))", "ar", "(1 0 ((1 0) (0 2)))", 1],
  [{ relay: true, skipOrigin: true, capture: "none" }, "(0 0 ((2 0) (4 0)))", "al", "(3 0 ((0 2) (1 0)))", 1],
  [{ extraTurn: false }, "(0 0 ((1 1) (1 1)))", "al", "(1 0 ((0 1) (1 1)))", 1],
  [{ capture: "none" }, "(0 0 ((0 1 1) (4 1 1)))", "bl", "(0 0 ((1 0 1) (4 1 1)))", 1],
  [{ capture: "even-if-empty" }, "(0 0 ((0 1 1) (0 1 1)))", "bl", "(1 0 ((0 0 1) (0 1 1)))", 1],
  [{ leftovers: "emptied" }, "(0 0 ((1 0) (2 3)))", "al", "(6 0 ((0 0) (0 0)))", null],
  [{ leftovers: "nobody" }, "(0 0 ((1 0) (2 3)))", "al", "(1 0 ((0 0) (2 3)))", null],
  [{ endAtMajority: true }, "(5 0 ((1 1) (2 1)))", "al", "(7 3 ((0 0) (0 0)))", null],
  [{ endAtMajority: true }, "(4 0 ((1 1) (2 2)))", "al", "(5 0 ((0 1) (2 2)))", 0],
  [{ quietLimit: 1, leftovers: "nobody" }, "(0 0 ((1 1) (2 3)))", "bl", "(2 5 ((0 0) (0 0)))", null],
  [{}, "(9007199254740000 0 ((1 1) (2 3)))", "al", "(9007199254740001 0 ((0 1) (2 3)))", 0],
  [{}, "(0 0 ((5000000001 0) (0 1)))", "al", "(1000000001 0 ((1000000000 1000000000) (1000000000 1000000001)))", 0],
])("%j: %s after %s", (settings, board, move, after, player) => {
  expect(play(settings, board, 0, move)).toMatchObject({ board: after, player });
});

test("the hundredth quiet move stalls the game, and a stone in a store starts the count again", () => {
  expect(play({}, "(0 0 ((1 1) (2 3)))", 0, "bl", 98)).toMatchObject({ player: 1, quietMoves: 99 });
  expect(play({}, "(0 0 ((1 1) (2 3)))", 0, "bl", 99)).toMatchObject({ player: null, end: "stalled" });
  expect(play({}, "(0 0 ((1 1) (2 3)))", 0, "al", 99)).toMatchObject({ player: 0, quietMoves: 0 });
});

test("the other row is swept before the winner is named", () => {
  expect(winnerOf(parseBoard(play({}, "(6 5 ((1 0) (3 0)))", 0, "al").board))).toBe(1);
  expect(winnerOf(parseBoard(play({}, "(6 4 ((1 0) (3 0)))", 0, "al").board))).toBe(null);
});

test.each([
  [{}, "(0 0 ((0 1) (1 1)))", "al", "player 0's bowl a is empty"],
  [{}, "(0 0 ((1 1) (1 1)))", "cl", 'there is no bowl "c"; the bowls are a to b'],
  [{}, "(0 0 ((1 1) (0 0)))", "al", "the game is over: a row is empty"],
  [{ directions: "counterclockwise" }, "(0 0 ((1 1) (1 1)))", "ar", "counterclockwise only"],
  [{ bowls: 3 }, "(0 0 ((1 1) (1 1)))", "al", "the board has 2 bowls a row, but the rules have 3"],
])("%j refuses %s %s", (settings, board, move, message) => {
  expect(() => play(settings, board, 0, move)).toThrow(message);
});

test("a move keeps every stone, leaves its position alone, and is the same from either seat", () => {
  const turn = ([store0, store1, [row0, row1]]) => [store1, store0, [row1.toReversed(), row0.toReversed()]];
  fc.assert(
    fc.property(anyGame(), ({ rules, position }) => {
      const before = JSON.stringify(position);
      const turned = { ...position, board: turn(position.board), player: 1 - position.player };
      for (const move of legalMoves(rules, position)) {
        const after = applyMove(rules, position, move);
        expect(total(after.board)).toBe(total(position.board));
        expect(turn(applyMove(rules, turned, move).board)).toEqual(after.board);
      }
      expect(JSON.stringify(position)).toBe(before);
    }),
  );
});
