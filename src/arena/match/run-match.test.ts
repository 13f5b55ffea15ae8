import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { abaxJson, scratchFolder } from "../../../test/support/cli.js";
import { DEFAULT_LIMITS, runMatch } from "../index.js";

const players = ["greedy", "random"];

/** The first player wins every game. */
function fakeRunner(jobs = []) {
  return {
    async play(job) {
      jobs.push(job);
      const [first, second] = job.entrants.map(({ name }) => name);
      return { id: job.id, first, second, winner: "greedy", end: "finished", moves: [], forfeits: [], lastChances: [] };
    },
  };
}

test("resolves with what the command prints", async () => {
  const result = await runMatch({ players, games: 2, rules: "kalah" });
  expect(result).toStrictEqual(abaxJson(["match", ...players, "--games", "2", "--rules", "kalah"]));
});

test("has the command's defaults, and gives null for an infinite Elo", async () => {
  const jobs = [];
  const { games, elo } = await runMatch({ players, runner: fakeRunner(jobs) });
  expect(games).toHaveLength(20);
  expect(jobs[0].limits).toStrictEqual(DEFAULT_LIMITS);
  expect(jobs[0].rules).toMatchObject({ bowls: 8, stones: 8 });
  expect(elo).toEqual({ difference: null, low: expect.any(Number), high: null });
});

test("warns and refuses without naming a flag", async () => {
  const warnings = [];
  const out = scratchFolder();
  const onWarning = (message) => warnings.push(message);
  const options = { players, games: 1, limits: { seconds: 0.01 }, out, onWarning, runner: fakeRunner() };
  await runMatch(options);
  expect(warnings).toEqual([expect.stringContaining("no return game"), expect.stringMatching(/^limits.seconds 0.01 /)]);
  expect(readdirSync(out)).toEqual(["game-0001.json"]);
  const message = `${out} already holds a match's records`;
  await expect(runMatch(options)).rejects.toMatchObject({ code: "folder-has-records", message });
});

test.each([
  [{ players: ["greedy"] }, "players must be two"],
  [{ games: 0 }, "games must be a whole number from 1 to 100000, not 0"],
  [{ games: "4" }, "not '4'"],
  [{ seed: -1 }, "seed must be"],
  [{ jobs: 0 }, "jobs must be"],
  [{ rules: "chess" }, "preset must be one of"],
  [{ limits: { time: 1 } }, "a name in limits must be one of seconds,"],
  [{ limits: { seconds: NaN } }, "limits.seconds must be"],
  [{ sandbox: true }, "sandbox must be one of auto, require, off"],
  [{ lease: 10 }, "lease is for a run with a queue"],
  [{ openings: "book" }, "openings must be one of level, random"],
  [{ sprt: { elo0: 10, elo1: 0 } }, "an elo0 and a greater elo1"],
])("refuses %j", async (options, message) => {
  await expect(runMatch({ players, ...options })).rejects.toThrow(message);
});
