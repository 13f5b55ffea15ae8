import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../../test/support/cli.js";
import { nimWith } from "../../../test/support/game-modules.js";
import { applyMoves, checkGame, perft } from "./index.js";

const ISOLATION = join(root, "examples/isolation.ts");

test("Isolation passes, and its counts are those of knights on 7 by 7 squares", async () => {
  expect(await checkGame(ISOLATION, { games: 5 })).toMatchObject({ problems: [], games: 5 });
  // The board has 240 knight's moves. The second piece stands on any of the 47 squares that the move does not touch.
  expect([await perft(ISOLATION, 2), await perft(ISOLATION, 3)]).toEqual([49 * 48, 240 * 47]);
});

test("settings are checked by the game, and a misspelt one is refused", async () => {
  expect(await applyMoves(ISOLATION, ["b2", "a1"], { rules: { size: 3 } })).toMatchObject({
    winner: 1,
    scores: [0, 1],
  });
  await expect(perft(ISOLATION, 1, { rules: { size: 2 } })).rejects.toThrow(/size must be from 3 to 12 \(line 41\)/);
  await expect(perft(ISOLATION, 1, { rules: { sise: 5 } })).rejects.toThrow('no setting "sise"; it has size');
});

test.each([
  [
    "a state that is changed",
    "play: (r, s, m) => { s.left -= m; s.player ^= 1; return s; }",
    /changed a state in place/,
  ],
  [
    "a Set that is changed",
    "start: () => ({ left: 7, player: 0, seen: new Set() }), play: (r, s, m) => ({ ...nim.play(r, s, m), seen: s.seen.add(m) })",
    /changed a state in place/,
  ],
  ["a reader that changes a state", "board: (s) => (s.reads = 1)", /only reads a state changed it/],
  ["an unsteady order", "legalMoves: (r, s) => (calls++ % 2 ? ['1', '2'] : ['2', '1'])", /another order/],
  ["an unsteady board", "board: () => calls++", /board gives another answer/],
  [
    "a refused move",
    "play(r, s, m) { if (m === '2') throw new Error('no'); return nim.play(r, s, m); }",
    /the legal move 2 is refused: play threw Error: no \(line \d+\)/,
  ],
  ["no end", "play: (r, s) => ({ ...s })", /has not ended, and the limit is 5,000 moves/],
  ["no moves", "legalMoves: () => []", /legalMoves must return .* not \[\]/],
  ["numbers as moves", "legalMoves: () => [1, 2]", /strings .* not \[1,2\]/],
  ["a space in a move", "legalMoves: () => ['take 1']", /no space/],
  ["a forgotten return", "play() {}", /play must return a state, not undefined/],
  ["players 1 and 2", "toMove: (s) => s.player + 2", /toMove must return 0, 1 or null, not 2/],
  ["no result", "result: () => null", /result is null/],
  ["a board that is not JSON", "board: () => new Set()", /plain JSON .* not a Set/],
  ["an escape in a drawing", "draw: () => ({ kind: 'text', lines: ['\\x1b[2J'] })", /draw must return/],
  ["a ragged grid", "draw: () => ({ kind: 'grid', cells: [[{}], [{}, {}]] })", /draw must return/],
  ["a hole in a board", "board: () => ({ rows: [Array(1), NaN] })", /not \{"rows":\[\[undefined\],NaN\]\}/],
  ["a state in place of the rules", "legalMoves: (s) => s.left.moves", /parameters must be \(rules, state\)/],
  ["chance while loading", "board: ((luck) => () => luck)(Math.random())", /board gives another answer .* loads/],
  ["NaN", "evaluate: () => NaN", /evaluate must return a finite number, not NaN/],
  [
    "too wide a margin",
    "maxScore: () => 3, result: (s) => (s.left > 0 ? null : { winner: 0, scores: [9, 0] })",
    /differ by more than maxScore/,
  ],
  ["rules that do not read back", "parseRules: ({ heap = 7 }) => ({ heap: heap + 1 })", /parseRules changes/],
])("the check finds %s", async (_, members, message) => {
  const { problems } = await checkGame(nimWith(members), { games: 5 });
  expect(problems).toEqual([{ message: expect.stringMatching(message), moves: expect.any(Array) }]);
});

test.each([
  ["no maxScore", "scores: (s) => (s.player ? [5, 0] : [0, 5])", [/no maxScore/]],
  ["a winner with less", "scores: (s) => (s.player ? [0, 1] : [1, 0])", [/had the lower score/]],
  ["nothing wrong", "scores: (s) => (s.player ? [5, 0] : [0, 5]), maxScore: () => 5", []],
])("the warnings about scores with %s", async (_, members, warnings) => {
  expect(await checkGame(nimWith(members), { games: 2 })).toMatchObject({
    problems: [],
    warnings: warnings.map((warning) => expect.stringMatching(warning)),
  });
});

test("the running scores are the final ones, if the result has none", async () => {
  const module = nimWith("scores: (s) => [7 - s.left, 2]");
  expect(await applyMoves(module, ["2", "2", "2", "1"])).toMatchObject({ winner: 1, scores: [7, 2] });
});

test("a state that is changed in place is a fault in real play too", async () => {
  const module = nimWith("play: (r, s, m) => (s.left === 3 ? Object.assign(s, nim.play(r, s, m)) : nim.play(r, s, m))");
  await expect(applyMoves(module, ["2", "2", "1"])).rejects.toThrow("after 2 2: play changed a state in place");
});

test("a board's member may be undefined", async () => {
  const module = nimWith("board: (s) => ({ left: s.left, lastMove: undefined })");
  expect((await applyMoves(module, [])).board).toStrictEqual({ left: 7 });
});

test("a state may hold a bigint, and the game that is not changed passes", async () => {
  const module = nimWith("start: () => ({ left: 7, player: 0, bits: 1n << 70n })");
  expect((await checkGame(module, { games: 5 })).problems).toEqual([]);
});

test.each([
  ["id: 'Nim!'", /the id must be/],
  ["id: 'oware'", /oware is a built-in game/],
  ["play: undefined", /no function play/],
  ["title: require('node:fs')", /imports "node:fs", but a game is one file/],
  ["title: missing", /loading it threw ReferenceError: missing is not defined \(line \d+\)/],
  ["title: (", /game\.mjs: line \d+: /],
])("a module with %s is refused", async (members, message) => {
  await expect(checkGame(nimWith(members))).rejects.toThrow(message);
});
