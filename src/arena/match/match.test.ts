import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { Random } from "../../common/random.js";
import { applyMove, makeRules, parseMove, startPosition } from "../../mancala/index.js";
import { builtInEntrant } from "../entrants/entrant.js";
import { DEFAULT_LIMITS } from "../records/limits.js";
import { playMatch } from "./match.js";
import { schedule } from "./schedule.js";

const entrants = [builtInEntrant("greedy"), builtInEntrant("random")];
const plan = (games, rules = {}) => ({
  entrants,
  game: "mancala",
  rules: makeRules(rules),
  limits: DEFAULT_LIMITS,
  seed: 1,
  games,
});

/** The result follows from the job alone, but a loss for greedy takes longer. */
const runner = (delay = (_job, winner) => (winner === "greedy" ? 0 : 4)) => ({
  async play(job, { signal }) {
    const winner = new Random(job.seed).pick(["greedy", "greedy", "greedy", "random", null]);
    await setTimeout(delay(job, winner), null, { signal });
    const [first, second] = job.entrants.map(({ name }) => name);
    return { id: job.id, first, second, winner, end: "finished", moves: job.opening, forfeits: [], lastChances: [] };
  },
});

describe("the schedule", () => {
  test("swaps seats within a pair, and gives each pair a new position even when short openings run out", () => {
    const { rules } = plan(0, { bowls: 3, stones: 3 });
    const jobs = [...schedule(plan(3000, rules))];
    const positions = new Set();
    for (let i = 0; i < jobs.length; i += 2) {
      expect(jobs[i + 1]).toMatchObject({ opening: jobs[i].opening, entrants: jobs[i].entrants.toReversed() });
      const play = (state, move) => applyMove(rules, state, parseMove(rules, move));
      positions.add(JSON.stringify(jobs[i].opening.reduce(play, startPosition(rules))));
    }
    expect(positions.size).toBe(1500);
    expect(jobs.at(-1).opening.length).toBeGreaterThan(4);
  });

  test("follows the seed", () => {
    expect([...schedule(plan(4))]).toEqual([...schedule(plan(9))].slice(0, 4));
    expect([...schedule({ ...plan(1), seed: 2 })][0].opening).not.toEqual([...schedule(plan(1))][0].opening);
  });
});

describe("a match", () => {
  test("decides a test at the same game, whatever the finishing order", async () => {
    const run = (jobs) => playMatch(runner(), plan(1000), { jobs, sprt: { elo0: 0, elo1: 50 } });
    const alone = await run(1);
    expect(alone).toMatchObject({ sprt: { accepted: "H1" }, interrupted: false });
    expect(alone.games.length).toBeLessThan(200);
    expect(await run(16)).toEqual(alone);
  });

  test("counts an unpaired game in the score only", async () => {
    const { players, pentanomial, games } = await playMatch(runner(), plan(21), { jobs: 4 });
    const points = games.map(({ winner }) => ({ greedy: 2, null: 1, random: 0 })[winner]);
    const count = (value) => points.filter((each) => each === value).length;
    expect(players[0]).toMatchObject({ wins: count(2), draws: count(1), losses: count(0) });
    const pairs = Array.from({ length: 10 }, (_, pair) => points[2 * pair] + points[2 * pair + 1]);
    expect(pentanomial).toEqual([0, 1, 2, 3, 4].map((sum) => pairs.filter((each) => each === sum).length));
  });

  test("keeps what finished behind an abandoned game", async () => {
    const abandon = new AbortController();
    const stuck = runner(({ id }) => {
      if (id === "game-0005") abandon.abort();
      return id === "game-0002" ? 1e6 : 0;
    });
    const result = await playMatch(stuck, plan(10), { jobs: 2, signal: abandon.signal });
    expect(result.games.map(({ id }) => id)).toEqual(["game-0001", "game-0003", "game-0004"]);
    expect(result.pentanomial.reduce((a, b) => a + b)).toBe(1);
    expect(result.interrupted).toBe(true);
  });

  test("fails when its runner does, ending the other games", async () => {
    const broken = runner(({ id }) => (id === "game-0002" ? expect.unreachable("broken") : 1e6));
    await expect(playMatch(broken, plan(10), { jobs: 2 })).rejects.toThrow("broken");
  });

  test("counts the openings that tiny rules force it to repeat", async () => {
    const result = await playMatch(runner(), plan(20, { bowls: 1, stones: 1 }), { jobs: 2 });
    expect(result.repeatedOpenings).toBeGreaterThan(5);
  });
});
