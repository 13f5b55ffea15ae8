import { expect, test } from "vitest";
import { Random } from "../../common/random.js";
import { PRESETS } from "../../mancala/rules.js";
import { planLeague } from "./plan.js";
import { fitStrengths, PRIOR_PRECISION } from "./ratings.js";
import { completeSettings } from "./format.js";
import { rankLeague } from "./standings.js";

const setupOf = (size, more = {}) => {
  const entrants = Array.from({ length: size }, (_, i) => ({ name: String(i), hash: `hash ${i}` }));
  return { entrants, against: [], seed: 1, pairs: 1, opponents: 31, game: "mancala", rules: PRESETS.kalah, ...more };
};
const higherWins = ({ first, second }) => ({ winner: Number(first) > Number(second) ? first : second });

function played(setup, resultOf = higherWins) {
  const results = new Map();
  for (;;) {
    const plan = planLeague(setup, results, (seed, count) => Array(count).fill([String(seed)]));
    if (plan.pending.length === 0) return { ...plan, standings: rankLeague(setup, plan.scores) };
    for (const game of plan.pending) results.set(game.id, { stores: [0, 0], forfeits: [], ...resultOf(game) });
  }
}

test("32 entrants play everyone from both seats, with an opening for each pairing", () => {
  const { games, standings } = played(setupOf(32));
  expect(new Set(games.map(({ first, second }) => `${first} ${second}`)).size).toBe(32 * 31);
  expect(games).toHaveLength(32 * 31);
  expect(new Set(games.map(({ opening }) => opening[0])).size).toBe(16 * 31);
  expect(standings.map(({ name, rank }) => Number(name) + rank)).toEqual(Array(32).fill(32));
  expect([standings[0].score, standings[31].score]).toEqual([1, 0]);
  expect(standings[0].elo).toBeLessThan(2000);
  expect(standings[31].elo).toBe(-standings[0].elo);
  expect(standings[0].rankHigh).toBeLessThan(standings[31].rankLow);
});

test.each([4, 5, 9, 31])("a larger class meets at most %i opponents, whatever its order", (opponents) => {
  const setup = setupOf(40, { opponents });
  const { games, standings } = played(setup);
  for (const row of standings) expect(row.games).toBeLessThanOrEqual(2 * opponents);
  const shuffled = played({ ...setup, entrants: new Random(1).shuffled(setup.entrants) });
  expect(shuffled.games).toEqual(games);
  expect(shuffled.standings).toEqual(standings);
});

test.each([12, 32, 33, 80])("by default, each of %i entrants plays at least 60 games", (size) => {
  const { standings } = played(completeSettings(setupOf(size, { pairs: undefined }), undefined));
  expect(Math.min(...standings.map(({ games }) => games))).toBeGreaterThanOrEqual(60);
});

test("after the placement, opponents are nearer in strength", () => {
  const { games } = played(setupOf(100));
  const meanGap = (stage) => {
    const gaps = games.filter((game) => game.stage === stage).map(({ first, second }) => Math.abs(first - second));
    return gaps.reduce((sum, gap) => sum + gap) / gaps.length;
  };
  expect(meanGap("league")).toBeLessThan(0.7 * meanGap("placement"));
});

test("equal points share a rank, and the next rank is left out", () => {
  const { standings } = played(setupOf(4), (game) =>
    [game.first, game.second].includes("0") ? higherWins(game) : { winner: null },
  );
  expect(standings.map(({ rank }) => rank)).toEqual([1, 1, 1, 4]);
});

test("a double forfeit scores nothing, and breaking the naming rule comes last", () => {
  const causes = { 2: "error", 3: "naming" };
  const { standings } = played(setupOf(4), (game) => {
    const seats = [game.first, game.second];
    const forfeits = seats.flatMap((name, player) => (causes[name] ? [{ player, cause: causes[name] }] : []));
    if (forfeits.length === 0) return higherWins(game);
    return { forfeits, winner: forfeits.length === 1 ? seats[1 - forfeits[0].player] : null };
  });
  expect(standings).toMatchObject([
    { name: "1", rank: 1, score: 1 },
    { name: "0", rank: 2 },
    { name: "2", rank: 3, score: 0, forfeits: 6, rankHigh: 3, disqualified: false },
    { name: "3", rank: 4, score: 0, rankLow: 4, disqualified: true },
  ]);
});

test.each([0, 3, 5, 10])(
  "with %i points of 10, two strengths are those that a scan of the posterior finds",
  (points) => {
    const logPosterior = (x) =>
      -points * Math.log1p(Math.exp(-2 * x)) - (10 - points) * Math.log1p(Math.exp(2 * x)) - PRIOR_PRECISION * x * x;
    const grid = Array.from({ length: 8001 }, (_, i) => i / 1000 - 4);
    const best = grid.reduce((a, b) => (logPosterior(b) > logPosterior(a) ? b : a));
    const strengths = fitStrengths([points, 10 - points], [{ a: 0, b: 1, games: 10 }]);
    expect(strengths).toEqual([expect.closeTo(best, 2), expect.closeTo(-best, 2)]);
  },
);
