import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { runLeague, runTournament } from "../src/arena/index.js";
import { abax, root, scratchFolder } from "./support/cli.js";
import { folderOf, randomRunner, SMALL_GAME, SMALL_RULES, storedGames } from "./support/tournament.js";

const programsOf = (...names) => Object.fromEntries(names.map((name) => [`${name}-mancala.mjs`, `// ${name}`]));

function leagueOf(files) {
  const handIns = folderOf(files);
  const out = join(scratchFolder(), "league");
  const run = (options) =>
    runLeague({
      handIns,
      out,
      seed: 1,
      pairs: 1,
      showNames: true,
      rules: SMALL_RULES,
      runner: randomRunner(),
      ...options,
    });
  const fresh = (options) => run({ ...options, out: scratchFolder() });
  return { handIns, out, run, fresh };
}

test("a late, replaced or removed hand-in costs only its own games, and gives a fresh run's ranking", async () => {
  const { handIns, out, run, fresh } = leagueOf(programsOf("bo", "cy", "di"));
  expect(await run()).toMatchObject({ status: "finished", format: "round-robin", played: 6, reused: 0 });
  const firstRecords = storedGames(out);
  const steps = [
    [() => folderOf(programsOf("al"), handIns), { played: 6, reused: 6, changes: { entered: ["al"] } }],
    [() => folderOf({ "cy-mancala.mjs": "// new" }, handIns), { played: 6, reused: 6, changes: { replaced: ["cy"] } }],
    [() => rmSync(join(handIns, "bo-mancala.mjs")), { played: 0, reused: 6, changes: { removed: ["bo"] } }],
    [() => folderOf(programsOf("cy"), handIns), { played: 0, reused: 6 }],
  ];
  for (const [change, expected] of steps) {
    change();
    const report = await run();
    expect(report).toMatchObject(expected);
    expect(report.standings).toEqual((await fresh()).standings);
  }
  expect(await run({ pairs: 2 })).toMatchObject({ played: 6, reused: 6 });
  expect(storedGames(out)).toMatchObject(firstRecords);
});

test("with opponents chosen by strength, a late hand-in also gives a fresh run's ranking", async () => {
  const { handIns, run, fresh } = leagueOf(programsOf(..."abcdefgh"));
  await run({ opponents: 4 });
  folderOf(programsOf("late"), handIns);
  const report = await run({ opponents: 4 });
  expect(report.format).toBe("by-strength");
  expect(report.reused).toBeGreaterThan(0);
  expect(report.standings).toEqual((await fresh({ opponents: 4 })).standings);
});

test("copies of one program get records of their own and share a rank, and a team takes its better rank", async () => {
  const copies = { "al-mancala.mjs": "// same", "di-mancala.mjs": "// same" };
  const { out, run } = leagueOf({ ...copies, ...programsOf("bo", "cy"), "teams.csv": "team,name\nT,bo\nT,cy\n" });
  const { standings } = await run({ pairs: 2 });
  expect(Object.keys(storedGames(out))).toHaveLength(24);
  const [al, bo, cy, di] = standings.toSorted((a, b) => a.name.localeCompare(b.name));
  expect({ ...al, name: "di" }).toEqual(di);
  expect([bo.teamRank, cy.teamRank]).toEqual(Array(2).fill(Math.min(bo.rank, cy.rank)));
  const rows = parse(readFileSync(join(out, "results.csv")), { columns: true, cast: true });
  expect(rows).toMatchObject(
    standings.map(({ rank, name, team, teamRank, score, elo, rankLow, rankHigh }) => {
      const ranks = { rank, "team rank": teamRank, "rank low": rankLow, "rank high": rankHigh };
      return { ...ranks, name, team: team ?? "", score, elo };
    }),
  );
  expect(rows.at(-1).elo).toBeLessThan(0);
});

test("with players to play against, entrants meet only those, who are not ranked", async () => {
  const { run } = leagueOf(programsOf("al", "bo"));
  const { games, ranking } = await run({ against: ["greedy", "random"] });
  expect(ranking.toSorted()).toEqual(["al", "bo"]);
  expect(games.map(({ first, second }) => [first, second].sort().join())).toEqual(
    ["al,greedy", "al,random", "bo,greedy", "bo,random"].flatMap((names) => [names, names]),
  );
  await expect(run({ against: ["greedy"], add: ["greedy"] })).rejects.toThrow("another player has that name");
});

test.each([
  [2, {}],
  [5, {}],
  [1, { against: ["greedy", "random"] }],
])("a new league of %i with %j gives each entrant at least 60 games, and says so first", async (size, options) => {
  const { run } = leagueOf(programsOf(...Array.from({ length: size }, (_, i) => `p${i}`)));
  const events = [];
  const listeners = { onForecast: (forecast) => events.push(forecast), onProgress: () => events.push("progress") };
  const { standings, games } = await run({ ...options, ...listeners, pairs: undefined });
  expect(Math.min(...standings.map((row) => row.games))).toBeGreaterThanOrEqual(60);
  expect(events[0].games).toBe(games.length);
  expect(standings[0].games - standings[0].games / events[0].pairs).toBeLessThan(70);
});

test("a new league draws a seed, keeps it and its pairs, and leaves it off the page", async () => {
  const { handIns, out, run } = leagueOf(programsOf("al", "bo"));
  const seedOf = (folder) => JSON.parse(readFileSync(join(folder, "league.json"), "utf8")).seed;
  const other = scratchFolder();
  await run({ seed: undefined, pairs: 2, out: other });
  await run({ seed: undefined, pairs: 2 });
  expect(seedOf(out)).not.toBe(seedOf(other));
  folderOf(programsOf("cy"), handIns);
  expect(await run({ seed: undefined, pairs: undefined })).toMatchObject({ reused: 4, played: 8 });
  expect(readFileSync(join(out, "results.html"), "utf8")).not.toContain(String(seedOf(out)));
});

test("a replay plays an entrant's games again from the same openings, once, and deletes nothing", async () => {
  const { out, run } = leagueOf(programsOf("al", "bo", "cy"));
  await expect(run({ replay: ["al"] })).rejects.toThrow("no games to replay");
  const courseOf = ({ games }) => games.map(({ first, second, moves }) => [first, second, moves]);
  const before = await run();
  const after = await run({ replay: ["AL"] });
  expect(after).toMatchObject({ played: 4, reused: 2 });
  expect(courseOf(after)).toEqual(courseOf(before));
  expect(Object.keys(storedGames(out))).toHaveLength(10);
  for (const replay of [["al"], undefined])
    expect(await run({ replay })).toMatchObject({ played: 0, games: after.games });
  await expect(run({ replay: ["zed"] })).rejects.toThrow('no entrant is named "zed"');
});

test("a baseline that cannot load stops the run, and gives nobody a win", async () => {
  const { out, run } = leagueOf({ "al-mancala.mjs": 'export * from "abax/mancala";' });
  const against = [join(folderOf({ "staff-mancala.mjs": "throw new Error('typo')" }), "staff-mancala.mjs")];
  await expect(run({ against, runner: undefined, sandbox: "off" })).rejects.toThrow(/staff, which .* typo/);
  expect(storedGames(out)).toEqual({});
});

test("a stopped league has no results until it is resumed", async () => {
  const { handIns, out, run, fresh } = leagueOf(programsOf("al", "bo"));
  await run();
  folderOf(programsOf("cy"), handIns);
  const stop = new AbortController();
  const stopped = await run({ jobs: 1, stop: stop.signal, onMove: () => stop.abort() });
  expect(stopped).toMatchObject({ status: "interrupted", played: 1, ranking: [], files: [] });
  expect(existsSync(join(out, "results.csv"))).toBe(false);
  expect(await run()).toMatchObject({ played: 3, standings: (await fresh()).standings });
});

test("a folder with other settings, of a newer version or of the other kind is refused, and left whole", async () => {
  const { handIns, out, run } = leagueOf(programsOf("al", "bo"));
  await run();
  await expect(run({ seed: 2, limits: { seconds: 3 } })).rejects.toThrow(/seed was 1, and is now 2; limits.seconds/);
  await expect(run({ handIns: scratchFolder() })).rejects.toThrow("needs 2 entrants, not 0");
  await expect(run({ pairs: 0 })).rejects.toThrow("pairs must be a whole number");
  await expect(runTournament({ handIns, out })).rejects.toThrow("holds a league, not a tournament");
  await expect(run({ out: folderOf({ "tournament.json": "{}" }) })).rejects.toThrow("holds a tournament, not a league");
  writeFileSync(join(out, "league.json"), '{"format":"abax-league","version":4}');
  await expect(run()).rejects.toThrow("needs a newer Abax");
  expect(existsSync(join(out, "results.csv"))).toBe(true);
});

test("a folder of version 1 opens whole", async () => {
  const sample = join(root, "test/samples/league-v1");
  const out = scratchFolder();
  cpSync(sample, out, { recursive: true });
  const add = ["greedy", "random", "minimax:depth=1", "minimax:depth=2", "minimax:depth=3", "minimax:depth=4"];
  const report = await runLeague({ out, add, opponents: 4, rules: SMALL_RULES, runner: randomRunner() });
  expect(report).toMatchObject({ played: 0, reused: Object.keys(storedGames(sample)).length });
  expect(readFileSync(join(out, "results.csv"), "utf8")).toBe(readFileSync(join(sample, "results.csv"), "utf8"));
});

test("a folder of version 3 opens whole, with the seed that it drew", async () => {
  const out = scratchFolder();
  cpSync(join(root, "test/samples/league-v3"), out, { recursive: true });
  const options = { out, add: ["greedy"], against: ["random"], rules: SMALL_RULES, runner: randomRunner() };
  expect(await runLeague(options)).toMatchObject({ played: 0, reused: 2 });
});

test("the command plays real games, and names a forfeit", () => {
  const handIns = folderOf({ "al-mancala.mjs": 'throw new Error("broken");' });
  const args = ["league", "run", handIns, "--out", scratchFolder(), "--add", "greedy", "--pairs", "1", ...SMALL_GAME];
  const { status, stdout } = abax(args);
  expect(status).toBe(0);
  expect(stdout).toMatch(/1 +greedy +1-2 +1\.000.*\n +2 +al +1-2 +0\.000/);
  expect(stdout).toMatch(/al +error +2 .*broken/);
  expect(stdout).toContain("2 games: 2 played now, 0 reused.");
});
