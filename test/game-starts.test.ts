/** Where games begin: at a layout from a seed, or at the usual start with no opening. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { effectiveGames } from "../src/arena/competition/scores.js";
import { readResults } from "../src/arena/grades/read-results.js";
import { scaleGrades } from "../src/arena/grades/scale.js";
import { runLeague, runMatch, runTournament } from "../src/arena/index.js";
import { publicGame } from "../src/arena/publish/public-data.js";
import { GameInProgress } from "../src/arena/records/game-in-progress.js";
import { findGame } from "../src/games/internal.js";
import { applyMoves, checkGame, openGame } from "../src/games/node/index.js";
import { entrantOf, playGame } from "./support/arena.js";
import { abax, abaxJson, scratchFolder } from "./support/cli.js";
import { FIRST_MOVE, nimWith } from "./support/game-modules.js";
import { hasPython } from "./support/programs.js";
import { folderOf, randomRunner, storedGames } from "./support/tournament.js";

const heapOf = (seed) => 20 + (seed % 50);
const SEEDED = "seededStart: true, start: (rules, seed) => ({ left: 20 + (seed % 50), player: 0 })";
const recordsIn = (out) => Object.values(storedGames(out)).map((text) => JSON.parse(text));
const handInsFor = (id) => folderOf({ [`ann-${id}.mjs`]: FIRST_MOVE, [`bob-${id}.mjs`]: `${FIRST_MOVE}\n` });

/** Keeps each job, and plays the first legal move for both entrants. */
function steadyRunner() {
  const jobs = [];
  async function play(job) {
    jobs.push(job);
    const game = new GameInProgress(job);
    for (const move of job.opening) game.play(move, 0);
    while (!game.over) game.play(findGame(job.game).legalMoves(job.rules, game.state)[0], 0);
    return game.record(["", ""]);
  }
  return { play, jobs };
}

/** Each pair has one seed, that no other has, and each game takes exactly that seed's heap. */
function expectOwnLayouts(records) {
  const seeds = records
    .toSorted((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }))
    .map(({ rules }) => rules.startSeed);
  expect(seeds.length).toBeGreaterThan(2);
  expect(seeds.map((seed) => seeds.indexOf(seed))).toEqual(seeds.map((_, index) => index - (index % 2)));
  expect(records.map(({ moves }) => moves.reduce((sum, move) => sum + Number(move), 0))).toEqual(
    records.map(({ rules }) => heapOf(rules.startSeed)),
  );
}

describe("a module with seededStart", () => {
  test("gives each pair of a match its own layout, unless the rules fix one", async () => {
    const options = { game: nimWith(SEEDED), players: ["greedy", "random"], games: 6 };
    const out = scratchFolder();
    const { games } = await runMatch({ ...options, out, runner: randomRunner() });
    const paths = games.map(({ id }) => join(out, `${id}.json`));
    const records = paths.map((path) => JSON.parse(readFileSync(path, "utf8")));
    expectOwnLayouts(records);
    const { startSeed } = records[0].rules;
    expect(publicGame(records[0], false, new Map()).startSeed).toBe(startSeed);
    expect(abax(["replay", paths[0], "--game", options.game]).stdout).toContain(`The start's seed is ${startSeed}.`);
    expect(abaxJson(["game", "apply", options.game, "--seed", `${startSeed}`]).board).toBe(heapOf(startSeed));

    const runner = steadyRunner();
    await runMatch({ ...options, rules: { startSeed: 5 }, runner });
    expect(runner.jobs.map(({ rules }) => rules.startSeed)).toEqual([5, 5, 5, 5, 5, 5]);
  });

  test("gives each pair of a cup its own layout, extra pairs too, and the cup resumes", async () => {
    const options = { game: nimWith(SEEDED), add: ["greedy", "random"], out: scratchFolder() };
    await runTournament({ ...options, runner: steadyRunner() });
    expectOwnLayouts(recordsIn(options.out));
    expect(recordsIn(options.out).some(({ openingLength }) => openingLength > 0)).toBe(true);
    const runner = steadyRunner();
    expect([(await runTournament({ ...options, runner })).status, runner.jobs]).toEqual(["finished", []]);
  });

  test.each(["level", "none"])(
    "gives everyone the same layouts against a baseline, with %s openings",
    async (openings) => {
      const [out, seed] = [scratchFolder(), 8_765_432_101_234];
      const options = { game: nimWith(SEEDED), handIns: handInsFor("nim"), against: ["random"], out, seed, openings };
      await runLeague({ ...options, pairs: 3, runner: steadyRunner() });
      const [ann, bob] = ["ann", "bob"].map((name) =>
        recordsIn(out).filter(({ first, second }) => [first, second].includes(name)),
      );
      expect(ann).toHaveLength(6);
      expectOwnLayouts(ann);
      expect(bob.map(({ rules, moves }) => [rules, moves])).toEqual(ann.map(({ rules, moves }) => [rules, moves]));
      expect(JSON.stringify(ann) + readFileSync(join(out, "results.html"), "utf8")).not.toContain(`${seed}`);
      expect(await runLeague({ ...options, pairs: 4, runner: steadyRunner() })).toMatchObject({ played: 4 });
    },
  );

  test.runIf(hasPython())("shows its layout to entrants who search", async () => {
    const entrants = [
      entrantOf(
        "ann-nim.mjs",
        `export const getmove = (board, _, { state }) => (state.board === board ? 1 : "wrong");`,
      ),
      entrantOf(
        "bob-nim.py",
        `def getmove(board, player, context): return 1 if context.state.board == board else "wrong"`,
      ),
    ];
    const record = await playGame(entrants, {
      game: await openGame(nimWith(SEEDED)),
      rules: { heap: 7, startSeed: 3 },
    });
    expect([record.forfeits, record.moves.length]).toEqual([[], 23]);
  });

  test("is checked from many seeds, and a problem names its seed", async () => {
    const start =
      "start(rules, seed) { if (seed % 4 === 0) throw new Error('no room'); return { left: 3, player: 0 }; }";
    const { problems } = await checkGame(nimWith(`seededStart: true, ${start}`));
    expect(/no room.*the start's seed is (\d+)/.exec(problems[0].message)[1] % 4).toBe(0);
  });

  test("is the only kind that gets a seed", async () => {
    const game = nimWith("start: (rules, left = 9) => ({ left, player: 0 })");
    expect((await applyMoves(game, [], { seed: 4 })).board).toBe(9);
    await expect(applyMoves(game, [], { rules: { startSeed: 4 } })).rejects.toThrow('no setting "startSeed"');
  });
});

describe("with no openings", () => {
  test("a league plays one pair, keeps the setting, and takes repeats for no evidence", async () => {
    const options = { game: "connect4", handIns: handInsFor("connect4"), against: ["greedy"], out: scratchFolder() };
    const methods = [{ scale: [0, 100], by: "score" }, { rubric: [{ against: "greedy", points: 100 }] }];
    const margins = async () => {
      const results = await readResults(options.out, false, () => {});
      return methods.map(
        (method) => scaleGrades(results, { method, teamOf: () => undefined }).outcomes.get("ann").margin,
      );
    };
    expect(await runLeague({ ...options, openings: "none", runner: steadyRunner() })).toMatchObject({ played: 4 });
    const ofOnePair = await margins();
    // Wilson's interval for 1 of 2 reaches 40.5 points either way.
    for (const margin of ofOnePair) expect(Math.abs(margin - 40.55)).toBeLessThan(0.5);
    expect(await runLeague({ ...options, pairs: 5, runner: steadyRunner() })).toMatchObject({ played: 16 });
    expect(recordsIn(options.out).filter(({ openingLength }) => openingLength > 0)).toEqual([]);
    expect(await margins()).toEqual(ofOnePair);
    await expect(runLeague({ ...options, openings: "level" })).rejects.toThrow("openings was none, and is now level");
  });

  test("repeats do not tell two ranks apart", async () => {
    const annWins = async (job) => {
      const game = new GameInProgress(job);
      for (const move of job.entrants[0].name === "ann" ? "1212121" : "12121232") game.play(move, 0);
      return game.record(["", ""]);
    };
    const options = { game: "connect4", handIns: handInsFor("connect4"), openings: "none", pairs: 10 };
    const { standings } = await runLeague({ ...options, out: scratchFolder(), runner: { play: annWins } });
    expect(standings[0]).toMatchObject({ name: "ann", wins: 20, rankLow: 1, rankHigh: 2 });
  });

  test("games that differ count in full", () => {
    const game = (move) => ({ opponent: "a", course: { player: 0, moves: [move] } });
    expect(["abcd", "aaaa", "aabb", "aaab"].map((moves) => effectiveGames([...moves].map(game)))).toEqual([
      4, 1, 2, 1.6,
    ]);
  });

  test("a match plays one pair, and refuses a sequential test", async () => {
    const options = { players: ["greedy", "random"], openings: "none", runner: randomRunner() };
    expect((await runMatch(options)).games.map(({ openingLength }) => openingLength)).toEqual([0, 0]);
    await expect(runMatch({ ...options, sprt: { elo0: 0, elo1: 5 } })).rejects.toThrow("needs many openings");
  });
});
