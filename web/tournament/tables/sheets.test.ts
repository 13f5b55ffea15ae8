import { expect, test } from "vitest";
import { doubleElimination, singleElimination } from "../../../src/arena/cup/brackets.js";
import { Schedule } from "../../../src/arena/cup/schedule.js";
import { makeRules } from "../../../src/mancala/rules.js";
import { sheetsOf } from "./sheets.js";

test.each([2, 16, 33, 256, 744, 3000])(
  "the sheets of %i entrants hold each pairing once, in at most 4 columns of 8",
  (size) => {
    const field = Array.from({ length: size }, (_, i) => ({ seed: i + 1, name: `e${i}` }));
    const schedule = new Schedule(
      { names: field.map(({ name }) => name), game: "mancala", rules: makeRules(), seed: 1, losers: "none" },
      new Map(),
    );
    const idsOf = (rounds) => rounds.flatMap(({ pairings }) => pairings.map(({ id }) => id)).sort();
    for (const { rounds } of [
      ...singleElimination(schedule, "main", field).brackets,
      ...doubleElimination(schedule, field).brackets,
    ]) {
      const columns = sheetsOf(rounds).flatMap((sheet) => sheet.rounds);
      expect(sheetsOf(rounds).every((sheet) => sheet.rounds.length <= 4)).toBe(true);
      expect(idsOf(columns)).toEqual(idsOf(rounds));
      expect(columns.every(({ pairings }) => pairings.length > 0 && pairings.length <= 8)).toBe(true);
    }
  },
);
