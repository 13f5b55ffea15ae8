import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { applyMove, legalMoves, makeRules, startPosition } from "../../src/mancala/index.js";
import { stepsOf, trailOf } from "./board/trail.js";
import { formatLink, newGame, parseLink, statesOf } from "./game.js";
import { judge } from "../../src/mancala/internal.js";

it("opens a link of version 1", () => {
  const link = readFileSync("test/samples/mancala-link-v1.txt", "utf8").trim();
  const game = parseLink(link.split("?")[1]);
  expect(game).toMatchObject({ rules: { bowls: 3, capture: "none" }, engineSeat: null, level: 5, at: 1 });
  expect(statesOf(game).at(-1)).toEqual({
    board: [
      1,
      3,
      [
        [1, 2, 3],
        [4, 5, 0],
      ],
    ],
    player: 1,
    quietMoves: 0,
  });
});

it("opens a link of version 2", () => {
  const link = readFileSync("test/samples/mancala-link-v2.txt", "utf8").trim();
  const game = parseLink(link.split("?")[1]);
  expect(game).toMatchObject({ rules: { bowls: 6, stones: 4 }, engineSeat: 1, level: 3, at: 1 });
  expect(game.moves.map((move) => move.join(""))).toEqual(["al", "bl", "fl"]);
});

it("opens a link of version 3", () => {
  const link = readFileSync("test/samples/mancala-link-v3.txt", "utf8").trim();
  const game = parseLink(link.split("?")[1]);
  expect(game).toMatchObject({ rules: makeRules("avalanche"), engineSeat: null, advice: true, at: 1 });
  expect(statesOf(game).at(-1).board.flat(2)).toEqual([2, 4, 4, 4, 0, 5, 5, 1, 4, 4, 0, 5, 5, 5]);
});

it.each([
  ["v=4", "needs a newer Abax"],
  ["v=2&moves=hl&at=2", "at must be a whole number from 0 to 1"],
  ["v=2&moves=hl&at=-1", "at must be"],
  ["moves=hlhl", "is empty"],
  ["moves=hla", "is not a move"],
  ["level=9", "level must be one of"],
  ["bowls=13", "bowls must be"],
  ["board=(0+0+((1)(1)))", "the rules have 8"],
])("refuses the link %s", (query, reason) => {
  expect(() => parseLink(query)).toThrow(reason);
});

const games = fc
  .record({
    bowls: fc.integer({ min: 1, max: 12 }),
    stones: fc.integer({ min: 1, max: 24 }),
    sownStores: fc.constantFrom("own", "both", "none"),
    capture: fc.constantFrom("opposite", "even-if-empty", "none"),
    skipOrigin: fc.boolean(),
    relay: fc.boolean(),
  })
  .filter(({ relay, sownStores }) => !relay || sownStores !== "none")
  .chain((settings) => fc.tuple(fc.constant(makeRules(settings)), fc.array(fc.nat(), { maxLength: 40, size: "max" })))
  .map(([rules, picks]) => {
    const game = { ...newGame(), rules, start: startPosition(rules) };
    let state = game.start;
    for (const pick of picks) {
      const legal = legalMoves(rules, state);
      if (legal.length === 0) break;
      game.moves.push(legal[pick % legal.length]);
      state = applyMove(rules, state, game.moves.at(-1));
    }
    return game;
  });

it("reads back any link that it wrote", () => {
  fc.assert(
    fc.property(games, fc.nat(), (played, pick) => {
      const game = { ...played, at: pick % (played.moves.length + 1) };
      expect(parseLink(formatLink(game))).toEqual(game);
    }),
  );
});

it("shows a sowing that ends where the rules do", () => {
  fc.assert(
    fc.property(games, (game) => {
      const states = statesOf(game);
      for (const [i, move] of game.moves.entries()) {
        const [before, after] = states.slice(i, i + 2);
        if (after.player === null) continue;
        const { captured, landing } = trailOf(game.rules, before, move);
        const { board } = stepsOf(game.rules, before, move).flat().at(-1);
        expect(after.board[before.player] - board[before.player]).toBe(captured);
        if (captured === 0) expect(board).toEqual(after.board);
        expect(landing === `${before.player}store`).toBe(after.player === before.player);
      }
    }),
    { numRuns: 50 },
  );
});

it("judges a move against the best, and gives the lead as player 0's", () => {
  const scoredMoves = [
    { move: ["a", "l"], score: 3 },
    { move: ["a", "r"], score: -2 },
  ];
  expect(judge(7, 1, ["a", "r"], scoredMoves)).toMatchObject({ best: ["a", "l"], lead: -3, loss: 5 });
});
