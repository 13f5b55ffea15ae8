import { expect, test } from "vitest";
import { applyMove, Engine, makeRules, startPosition } from "../../mancala/index.js";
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
