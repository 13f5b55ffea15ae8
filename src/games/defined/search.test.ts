import fc from "fast-check";
import { expect, test } from "vitest";
import { findGame } from "../registry.js";
import { Position } from "./position.js";
import { bestMove, searchValue } from "./search.js";

const after = (id, moves) => moves.reduce((position, move) => position.play(move), findGame(id).start({}));

/** Minimax for player 0, with no pruning. */
function plainValue(position, depth) {
  if (depth === 0 || position.toMove === null) return searchValue(position, 0, 0);
  const values = position.legalMoves.map((move) => plainValue(position.play(move), depth - 1));
  return position.toMove === 0 ? Math.max(...values) : Math.min(...values);
}

test("pruning changes no value, and the best move has the best value", () => {
  const games = fc.constantFrom("oware", "connect4", "othello");
  fc.assert(
    fc.property(games, fc.array(fc.nat(), { maxLength: 40, size: "max" }), (id, choices) => {
      let position = after(id, []);
      for (const choice of choices) {
        const next = position.play(position.legalMoves[choice % position.legalMoves.length]);
        if (next.toMove !== null) position = next;
      }
      const value = plainValue(position, 3);
      expect(searchValue(position, 0, 3)).toBe(value);
      expect(plainValue(position.play(bestMove(position, position.legalMoves, 3, () => false)), 2)).toBe(value);
    }),
    { numRuns: 25 },
  );
});

test("it wins at once, blocks a win, and answers even with no time", () => {
  const threat = after("connect4", [..."41424"]);
  expect(bestMove(threat, threat.legalMoves, 2, () => false)).toBe("4");
  const chance = threat.play("7");
  expect(bestMove(chance, chance.legalMoves, 100, () => true)).toBe("4");
});

test("Connect Four's evaluation prefers the middle column", () => {
  expect(Position.evaluate(after("connect4", ["4"]))).toBeGreaterThan(Position.evaluate(after("connect4", ["1"])));
});
