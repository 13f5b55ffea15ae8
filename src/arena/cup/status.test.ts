import { expect, it } from "vitest";
import { PRESETS } from "../../mancala/rules.js";
import { estimateSecondsLeft } from "./status.js";

// Four groups of 12 games, then rounds of 16, 8, 4 and 2 games.
const names = Array.from({ length: 16 }, (_, i) => `entrant-${i}`);
const setup = { names, game: "mancala", rules: PRESETS.mancala2003, seed: 1, losers: "none" };

it.each([
  [1, [], 78 * 60],
  [10, [], (5 + 2 + 1 + 1 + 1) * 60],
  [1000, [], 5 * 60],
  [2, [10, 500], 39 * 60 - 35],
])("with %i slots, and games running for %j s, 16 entrants need %i s", (slots, elapsed, seconds) => {
  expect(estimateSecondsLeft(setup, new Map(), { slots, gameSeconds: 60, elapsed })).toBe(seconds);
});
