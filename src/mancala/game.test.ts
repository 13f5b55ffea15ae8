import fc from "fast-check";
import { describe, expect, test } from "vitest";
import reference from "../../test/support/mancala-reference.json";
import { anyGame, plainPerft } from "../../test/support/mancala.js";
import { applyMove, formatBoard, legalMoves, makeRules, parseBoard, startPosition, winnerOf } from "./index.js";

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
  const total = (board) => board.flat(2).reduce((a, b) => a + b);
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
