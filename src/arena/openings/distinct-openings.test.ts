import { expect, test } from "vitest";
import { findGame } from "../../games/internal.js";
import { applyMove, Engine, makeRules, startPosition } from "../../mancala/index.js";
import { createSolver } from "../../mancala/solver/internal.js";
import { distinctOpenings } from "./distinct-openings.js";

test("level openings repeat by seed, and a deeper search finds them far more even than random ones", () => {
  const rules = makeRules();
  const first = (kind) =>
    Array.from(
      { length: 20 },
      (
        (book) => () =>
          book.next().value
      )(distinctOpenings({ game: "mancala", rules }, 1, kind)),
    );
  const engine = new Engine();
  const lead = (opening) => {
    const position = opening.reduce((state, move) => applyMove(rules, state, [...move]), startPosition(rules));
    return Math.abs(engine.search(position, { depth: 9 }).score);
  };
  const totalLead = (kind) =>
    first(kind)
      .map(lead)
      .reduce((a, b) => a + b);
  expect(first("level")).toEqual(first("level"));
  expect(totalLead("level")).toBeLessThan(totalLead("random") / 2);
});

test.each([
  ["connect4", ["4 3 1 5", "7 1 6 2"]],
  ["othello", ["f5 d6 c5 f4", "e6 f4 f3 f2"]],
])("%s keeps the openings that it had before it took settings", (game, expected) => {
  const openings = distinctOpenings({ game, rules: findGame(game).parseRules({}) }, 67386227434463, "level");
  expect(expected.map(() => openings.next().value.join(" "))).toEqual(expected);
});

test("most of Avalanche's level openings are exact draws, and none is worth more than 2 stones", () => {
  const rules = makeRules({ preset: "avalanche", stones: 3 });
  const openings = distinctOpenings({ game: "mancala", rules }, 1, "level");
  const solver = createSolver(rules, startPosition(rules));
  const margins = Array.from({ length: 10 }, () => {
    const moves = openings.next().value;
    const position = moves.reduce((state, move) => applyMove(rules, state, [...move]), startPosition(rules));
    return Math.abs(solver.solve(position).value);
  });
  expect(Math.max(...margins)).toBeLessThanOrEqual(2);
  expect(margins.filter((margin) => margin === 0).length).toBeGreaterThan(5);
});
