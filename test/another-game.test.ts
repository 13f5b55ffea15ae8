/** The arena must know no particular game, so it referees one here that exists nowhere else: take 1 or 2, and the last wins. */
import { beforeEach, expect, test } from "vitest";
import { seededOpening } from "../src/arena/openings/seeded-opening.js";
import { parseRecord, replayRecord } from "../src/arena/records/parse-record.js";
import { findSupport, openGame } from "../src/games/node/internal.js";
import { entrantOf, playGame } from "./support/arena.js";
import { nimWith } from "./support/game-modules.js";

let game;
beforeEach(async () => {
  game = await openGame(nimWith());
});

test("it is played, recorded and replayed", async () => {
  const entrants = ["left % 3", '"1"'].map((body, i) =>
    entrantOf(`p${i}-nim.mjs`, `export const getmove = (left) => ${body};`),
  );
  const record = await playGame(entrants, { game, rules: { heap: 7 } });
  expect(record).toMatchObject({ game, winner: "p0", moves: ["1", "1", "2", "1", "2"], board: "0" });
  const states = replayRecord(parseRecord(JSON.parse(JSON.stringify(record))));
  expect(states.map(({ board }) => board)).toEqual([7, 6, 5, 3, 2, 0]);
});

test("minimax finds the winning strategy, which leaves a multiple of 3", async () => {
  const record = await playGame(["minimax:depth=10", "random"], { game, rules: { heap: 10 } });
  const heaps = replayRecord(record).filter(({ ply }) => ply % 2 === 1);
  expect(heaps.map(({ board }) => board)).toEqual([9, 6, 3, 0]);
});

test("its openings stop short of the end", () => {
  expect(seededOpening({ game, rules: { heap: 3 } }, [2], 12).length).toBeLessThanOrEqual(1);
});

test("the positions for a check are distinct turns of that player, from the first to the last", () => {
  const positions = findSupport(game).trialPositions({ heap: 40 }, 1);
  expect(positions.map(({ toMove }) => toMove)).toEqual([1, 1, 1, 1, 1]);
  expect(positions[0].ply).toBe(1);
  expect(positions[4].board).toBeLessThanOrEqual(4);
});
