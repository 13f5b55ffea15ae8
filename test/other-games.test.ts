/** The arena's calls and commands with a game other than Mancala. games-cup.test.ts plays real starters. */
import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { checkClass, checkEntrant, fillGradebook, runLeague, runMatch, runTournament } from "../src/arena/index.js";
import { readHandIns } from "../src/arena/intake/hand-ins.js";
import { seededOpening } from "../src/arena/openings/seeded-opening.js";
import { formatScores, signed } from "../src/arena/publish/wording.js";
import { scoreOf, tally } from "../src/arena/competition/scores.js";
import { openGame } from "../src/games/node/index.js";
import { abax, abaxError, abaxJson, root, scratchFolder } from "./support/cli.js";
import { FIRST_MOVE, nimWith } from "./support/game-modules.js";
import { folderOf, randomRunner, SMALL_RULES } from "./support/tournament.js";

const BUILT_INS = ["greedy", "random", "minimax"];

const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const moduleCopyIn = (folder) =>
  join(
    folder,
    readdirSync(folder).find((name) => name.startsWith("module-")),
  );
const randomCup = (options) => runTournament({ add: BUILT_INS, runner: randomRunner(), ...options });
const randomLeague = (options) => runLeague({ add: BUILT_INS, runner: randomRunner(), ...options });

describe("hand-ins", () => {
  test("are those of the game being played, and another game's file is a helper or is skipped", async () => {
    const folder = folderOf({
      "ann-mancala.py": "",
      "bob-othello.py": "",
      "cy/cy-mancala.py": "",
      "cy/cy-othello.py": "",
      "leedi_1_501_di-othello-1.py": "",
      "leeed_2_502_work.zip": zipSync({ "src/ed-othello.py": Buffer.from("") }),
    });
    const mancala = await readHandIns(folder, [], { game: "mancala" });
    expect(mancala.entrants.map(({ fileName }) => fileName).sort()).toEqual(["ann-mancala.py", "cy-mancala.zip"]);
    expect(mancala.skipped).toContainEqual({
      path: "bob-othello.py",
      reason: "not named NAME-mancala: it is an entrant for othello",
    });
    const othello = await readHandIns(folder, [], { game: "othello" });
    expect(othello.entrants.map(({ name }) => name).sort()).toEqual(["bob", "cy", "di", "ed"]);
  });

  test.each([
    [["ann-othello.py"], "ann-othello.py is an entrant for othello, but the game is mancala"],
    [["ann-hex.py", "bob-hex.ts"], "the hand-ins' names end in -hex, but the game is mancala"],
  ])("named %j are refused without the game, even if built-ins could play", async (names, message) => {
    const handIns = folderOf(Object.fromEntries(names.map((name) => [name, ""])));
    const refusal = { code: "another-game", message: expect.stringContaining(message) };
    await expect(randomCup({ handIns, out: scratchFolder() })).rejects.toMatchObject(refusal);
    await expect(randomLeague({ handIns, out: scratchFolder() })).rejects.toMatchObject(refusal);
    await expect(checkClass(handIns)).rejects.toMatchObject(refusal);
  });

  test("are checked, alone or as a class, by the game's rules", async () => {
    const folder = folderOf({ "ann-oware.mjs": FIRST_MOVE, "bob-oware.mjs": 'export const getmove = () => "z";' });
    const { handIns } = await checkClass(folder, { game: "oware", sandbox: "off" });
    expect(handIns[0].problems).toEqual([]);
    expect(handIns[1].problems[0]).toContain("the legal moves are a b c d e f");
    await expect(checkEntrant(join(folder, "ann-oware.mjs"))).rejects.toMatchObject({ code: "another-game" });
  });

  test("get teams, an appeal and grades", async () => {
    const game = nimWith();
    const out = scratchFolder();
    const handIns = folderOf({
      "leeann_1_501_ann-nim.py": "# a",
      "leebob_2_502_bob-nim.py": "# b",
      "leecy_3_503_cy-nim.py": "# c",
      "teams.csv": "team,name\nRed,ann-nim.py\nRed,bob\n",
    });
    const { results } = await randomCup({ game, handIns, out, add: [], withdraw: ["cy"] });
    expect(results.map(({ team }) => team || null)).toEqual(["Red", "Red", null]);
    const gradebook = join(folderOf({ "in.csv": "Student,ID,Section,Nim (9)\nA,1,A,\nB,2,A,\n" }), "in.csv");
    const options = { results: out, gradebook, column: "Nim", scale: [60, 100], out: `${gradebook}.out` };
    expect((await fillGradebook(options)).grades.map(({ id }) => id)).toEqual(expect.arrayContaining(["1", "2"]));
  });

  test("are scored for Gradescope", async () => {
    const file = join(scratchFolder(), "results.json");
    const players = [folderOf({ "ann-mancala.mjs": FIRST_MOVE }), "random"];
    await expect(runMatch({ game: "othello", players, gradescope: { file } })).rejects.toThrow("NAME-othello");
    expect(readJson(file).score).toBe(0);
    folderOf({ "ann-othello.mjs": FIRST_MOVE }, players[0]);
    await runMatch({ game: "othello", players, games: 2, gradescope: { file }, runner: randomRunner() });
    expect(readJson(file).tests[0].output).toMatch(/^2 games against random/);
  });
});

test.each([
  [["greedy", "--bowls", "3"], "--bowls is only for Mancala"],
  [["greedy", "--rules", "kalah"], "--rules kalah is only for Mancala"],
  [["greedy", "--board", "(0 0 ((1) (1)))"], "Oware cannot start from a given board"],
  [["engine"], "engine plays only Mancala"],
  [["examples/baseline-mancala.ss"], "but the game is oware; choose the game with --game"],
])("a match of Oware refuses %j", (args, message) => {
  expect(abaxError(["match", "random", ...args, "--game", "oware"])).toContain(message);
});

describe("a folder", () => {
  test("of a match keeps the module, and a record is replayed by that copy alone", async () => {
    const game = nimWith("draw: ({ left }) => ({ kind: 'text', lines: [`${left} left`] })");
    const out = scratchFolder();
    await runMatch({ game, rules: { heap: 9 }, players: ["greedy", "random"], games: 2, out, runner: randomRunner() });
    const record = join(out, "game-0001.json");
    expect(abax(["replay", record]).stdout).toMatch(/move +scores.*\n0 left\n/s);
    appendFileSync(moduleCopyIn(out), "// changed");
    expect(abaxError(["replay", record])).toMatch(/module-\w{64} is missing or damaged/);
    expect(abaxError(["replay", record, "--game", game, "--analyse"])).toContain("--analyse knows Mancala");
  });

  test.each([
    ["cup", randomCup],
    ["league", randomLeague],
  ])("of a %s resumes only with the same game, module, rules and clock", async (_, run) => {
    const game = nimWith();
    const out = scratchFolder();
    const first = await run({ game, out });
    const refusals = [
      [{}, "holds games of nim, not of mancala"],
      [{ game: "oware", acceptRepair: true }, "holds games of nim, not of oware"],
      [{ game: nimWith("title: 'Nim'") }, "the module of nim has changed"],
      [{ game, rules: { heap: 8 } }, "the rule heap was 7, and is now 8"],
      [{ game, limits: { gameSeconds: 5 } }, "limits.gameSeconds was not given, and is now 5"],
      [{ game: nimWith("maxScore: () => 2"), acceptRepair: true }, "maxScore is not the same"],
      [{ game: nimWith("board: ({ left }) => [left]"), acceptRepair: true }, "would have gone differently"],
    ];
    for (const [options, message] of refusals) await expect(run({ out, ...options })).rejects.toThrow(message);

    const copy = moduleCopyIn(out);
    rmSync(copy);
    const runner = randomRunner();
    expect((await run({ game, out, runner })).ranking).toEqual(first.ranking);
    expect(readFileSync(copy)).toEqual(readFileSync(game));
    expect((await run({ game: nimWith("title: 'Nim'"), acceptRepair: true, out, runner })).games).toEqual(first.games);
    expect(runner.played).toEqual([]);
  });

  test("is written in the newest versions", async () => {
    const cup = scratchFolder();
    const league = scratchFolder();
    await randomCup({ rules: SMALL_RULES, out: cup, stopAfter: "groups" });
    await randomLeague({ rules: SMALL_RULES, out: league });
    const files = [join(cup, "tournament.json"), join(league, "league.json"), join(cup, "games/group-a-1v2-g1.json")];
    expect(files.map((file) => readJson(file).version)).toEqual([5, 3, 3]);
  });

  test("of each version for other games and clocks still opens", async () => {
    const samples = join(root, "test/samples");
    expect(abaxJson(["replay", join(samples, "game-v3.json")])).toMatchObject({ version: 3, game: "connect4" });
    const cup = scratchFolder();
    cpSync(join(samples, "tournament-v4"), cup, { recursive: true });
    expect(abaxJson(["tournament", "status", cup, "--game", moduleCopyIn(cup)])).toMatchObject({
      status: "stopped",
      played: 2,
    });
    const options = { add: ["greedy", "random"], limits: { gameSeconds: 30 } };
    const runner = randomRunner();
    expect((await runTournament({ ...options, game: moduleCopyIn(cup), out: cup, runner })).status).toBe("finished");
    expect(runner.played).not.toContain("group-a-1v2-g1");

    const league = scratchFolder();
    cpSync(join(samples, "league-v2"), league, { recursive: true });
    expect(await randomLeague({ ...options, game: "oware", out: league })).toMatchObject({ played: 0, reused: 2 });
  });
});

test("scores count in a tie-break only up to maxScore, so a forfeit never beats playing on", async () => {
  const choice = { game: await openGame(nimWith("maxScore: () => 5")), rules: { heap: 7 } };
  const scoresOf = (result) => [0, 1].map((player) => scoreOf(choice, result, player, ["a", "b"]));
  expect(scoresOf({ winner: "a", stores: [40, 10], forfeits: [] })).toMatchObject([
    { stones: 15, margin: 5 },
    { stones: 10, margin: -5 },
  ]);
  expect(scoresOf({ winner: "a", stores: [0, 0], forfeits: [{ player: 1, cause: "error" }] })[1].margin).toBe(-5);
});

test("fractions that add up to the same total are level in a tie-break", async () => {
  const choice = { game: await openGame(nimWith()), rules: { heap: 7 } };
  const winBy = (score) => scoreOf(choice, { winner: "a", stores: [score, 0], forfeits: [] }, 0, ["a", "b"]);
  expect(tally([0.1, 0.2].map(winBy))).toEqual(tally([0.3, 0].map(winBy)));
});

test("fractions and negative scores are shown as they are", () => {
  expect([signed(3), signed(-3.4), formatScores([2, 1]), formatScores([2, -1])]).toEqual([
    "+3",
    "-3.40",
    "2-1",
    "2 to -1",
  ]);
});

test("an opening leaves at least half of a short game to the entrants", async () => {
  const game = await openGame(nimWith());
  const lengths = (heap) => [1, 2, 3, 4, 5].map((seed) => seededOpening({ game, rules: { heap } }, [seed], 12).length);
  expect(Math.max(...lengths(7))).toBeLessThanOrEqual(3);
  expect(lengths(100)).toEqual([12, 12, 12, 12, 12]);
});

describe.each([
  ["always drawn", "result: ({ left }) => (left > 0 ? null : { winner: null })", 7],
  ["over at its first move", "", 1],
])("a game that is %s", (_, members, heap) => {
  test("still gives a champion, a league and a match", async () => {
    const options = { game: nimWith(members), rules: { heap } };
    const cup = await randomCup({ ...options, out: scratchFolder(), losers: "double" });
    expect(cup.results[0].stageReached).toBe("champion");
    expect(cup.brackets.at(-1).rounds[0].pairings[0].decidedBy).toBe("higher-seed");
    const { standings } = await randomLeague({ ...options, out: scratchFolder(), pairs: 2 });
    expect(standings.map(({ score, elo }) => [score, Math.abs(Math.round(elo))])).toEqual(Array(3).fill([0.5, 0]));
    const match = await runMatch({ ...options, players: ["greedy", "random"], games: 12, runner: randomRunner() });
    expect(match.pentanomial).toEqual([0, 0, 6, 0, 0]);
    expect(match.repeatedOpenings).toBeGreaterThan(0);
  });
});
