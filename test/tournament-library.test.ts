import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { InputError, readTournamentStatus, runTournament } from "../src/arena/index.js";
import { folderOf, randomRunner, SMALL_RULES, storedGames } from "./support/tournament.js";

/** The runner is a fake, so these files are never run. */
const THREE = { "ann-mancala": "ann", "bob-mancala": "bob", "cy-mancala": "cy" };
const sha256 = (text) => createHash("sha256").update(text).digest("hex");

/** The tournament's folder lies among the hand-ins, where it must not be scanned. */
function setUp(files = THREE) {
  const handIns = folderOf(files);
  const out = join(handIns, "cup");
  const runner = randomRunner();
  const warnings = [];
  const onWarning = (message) => warnings.push(message);
  const run = (options) => runTournament({ handIns, out, rules: SMALL_RULES, runner, onWarning, ...options });
  return { handIns, out, runner, warnings, run };
}

/** The message of the InputError that a call rejects with, which must name no flag. */
async function refusal(call) {
  const error = await call.catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).not.toMatch(/\s--\w/);
  return error.message;
}

test("each stage copies the programs as it starts, and a missing file keeps its last copy", async () => {
  const { handIns, out, warnings, run } = setUp();
  expect((await run({ stopAfter: "groups" })).status).toBe("paused");
  expect(readdirSync(join(out, "stages"))).toEqual(["groups.json"]);

  const marked = (mark) => Object.fromEntries(Object.entries(THREE).map(([file, text]) => [file, `${text} ${mark}`]));
  folderOf(marked("knockout"), handIns);
  expect(await run({ stopBefore: "final" })).toMatchObject({ status: "paused", ranking: [], files: [] });
  expect(existsSync(join(out, "results.csv"))).toBe(false);

  const { brackets } = await run({ stopBefore: "final" });
  const absent = brackets[0].rounds.at(-1).pairings[0].sides[0].name;
  folderOf(marked("final"), handIns);
  rmSync(join(handIns, `${absent}-mancala`));
  const { games } = await run();
  expect(warnings).toContain(`the file of ${absent} is missing, so the final stage uses the earlier copy`);

  expect(new Set(games.map(({ stage }) => stage)).size).toBe(3);
  const stored = storedGames(out);
  for (const { id, stage, first, second } of games) {
    const version = (name) => (stage === "groups" ? THREE : marked(name === absent ? "knockout" : stage));
    const hashes = [first, second].map((name) => sha256(version(name)[`${name}-mancala`]));
    expect(JSON.parse(stored[`${id}.json`]).hashes).toEqual(hashes);
  }
});

test("other settings and other entrants are refused by name", async () => {
  const { handIns, out, run } = setUp();
  await run({ stopAfter: "groups" });
  expect(await refusal(run({ seed: 2, limits: { seconds: 5 } }))).toContain(
    "seed was 1, and is now 2; limits.seconds was 60, and is now 5",
  );
  rmSync(join(out, "games", Object.keys(storedGames(out))[0]));
  rmSync(join(handIns, "cy-mancala"));
  folderOf({ "dee-mancala": "" }, handIns);
  expect(await refusal(run())).toContain("new entrants: dee; missing entrants: cy");
});

test.each([
  [{ "teams.csv": "team,name\nRed,ann\nBlue,ann\n" }, {}, /teams\.csv: line 3/],
  [{}, { teams: "absent.csv" }, /absent\.csv: no such file/],
  [{ "late/Ann-mancala.js": "" }, {}, /two entrants are named/],
  [{}, { handIns: "absent" }, /cannot read .*absent: no such file/],
  [{}, { out: undefined }, /out must be a path/],
  [{}, { add: "greedy" }, /add must be an array/],
  [{}, { losers: "triple" }, /losers must be one of/],
  [{}, { stopAfter: "knockout" }, /stopAfter must be one of groups/],
])("%j with %j stops the run before any game, and fixes no setting", async (files, options, message) => {
  const { out, run } = setUp({ ...THREE, ...files });
  expect(await refusal(run(options))).toMatch(message);
  expect(storedGames(out)).toEqual({});
  expect((await run({ handIns: folderOf(THREE), seed: 2, stopAfter: "groups" })).games).toHaveLength(6);
});

test("an error about the folder has a code", async () => {
  const { handIns, run } = setUp();
  await expect(run({ out: handIns })).rejects.toMatchObject({ code: "folder-not-empty" });
  await expect(run({ out: folderOf({ "tournament.json": "{}" }) })).rejects.toMatchObject({ code: "settings-damaged" });
  await expect(readTournamentStatus(handIns)).rejects.toMatchObject({ code: "no-tournament" });
});

test("likely mistakes in teams.csv are pointed out, and can be corrected afterwards", async () => {
  const { handIns, out, warnings, run } = setUp({ ...THREE, "teams.csv": "team,name\nRed,ann\nRed.,bob\nRed,cyy\n" });
  await run();
  expect(warnings.join()).toContain(`line 4: no entrant's file has the name "cyy"`);
  expect(warnings.join()).toContain('teams of one: "Red."');
  const kept = storedGames(out);
  folderOf({ "teams.csv": "team,name\nRed,ann\nRed,bob\nRed,cy\n" }, handIns);
  expect((await run()).results.map(({ teamRank }) => teamRank)).toEqual([1, 1, 1]);
  expect(storedGames(out)).toEqual(kept);
});

test("a torn record is played again, though not touched by a reader, and an altered one is refused", async () => {
  const { out, warnings, run } = setUp();
  const whole = await run();
  const { id, first, second } = whole.games.find(({ winner }) => winner !== null);
  const path = join(out, "games", `${id}.json`);
  truncateSync(path, 100);
  const torn = storedGames(out);
  expect((await readTournamentStatus(out)).status).toBe("stopped");
  expect(storedGames(out)).toEqual(torn);
  expect((await run()).games).toEqual(whole.games);
  expect(warnings.join()).toContain("is not a whole record");

  const record = JSON.parse(readFileSync(path, "utf8"));
  writeFileSync(path, JSON.stringify({ ...record, winner: record.winner === first ? second : first }));
  expect(await refusal(run())).toContain("the winner should be");
  writeFileSync(path, JSON.stringify({ ...record, first: second, second: first }));
  expect(await refusal(run())).toContain("not the scheduled game");
});

test("32 entrants, stopped three times and resumed, play no game twice and end as an undisturbed run does", async () => {
  const files = Object.fromEntries(Array.from({ length: 32 }, (_, i) => [`e${i}-mancala`, `${i}`]));
  const undisturbed = await setUp(files).run();
  const { out, runner, run } = setUp(files);
  for (const games of [10, 95, 115]) {
    const stop = new AbortController();
    const onProgress = (done) => done >= games && stop.abort();
    expect((await run({ jobs: 4, stop: stop.signal, onProgress })).status).toBe("interrupted");
    expect(await readTournamentStatus(out)).toMatchObject({ status: "stopped", played: runner.played.length });
  }
  const resumed = await run();
  expect({ ...resumed, files: [], skipped: [] }).toEqual({ ...undisturbed, files: [] });
  expect(runner.played.toSorted()).toEqual(undisturbed.games.map(({ id }) => id).sort());
  expect(readFileSync(resumed.files[0], "utf8")).toBe(readFileSync(undisturbed.files[0], "utf8"));
  expect(await readTournamentStatus(out)).toMatchObject({ status: "finished", champion: resumed.ranking[0] });
});

test("the callbacks hear of the hand-ins and of every move", async () => {
  const heard = [];
  let moves = 0;
  const { run } = setUp({ ...THREE, "notes.txt": "" });
  const { games, skipped } = await run({
    add: ["greedy"],
    onHandIns: (...found) => heard.push(found),
    onMove: () => moves++,
  });
  expect(skipped).toEqual([{ path: "notes.txt", reason: "not named NAME-mancala" }]);
  expect(heard).toEqual([[["ann", "bob", "cy"], skipped]]);
  expect(moves).toBe(games.flatMap((game) => game.moves).length);
});

test("a limit given outside `limits` is refused, not ignored", async () => {
  const options = { out: "never-made", add: ["greedy", "random"], forbidEngine: true };
  await expect(runTournament(options)).rejects.toThrow(/an option's name must be one of .*, not 'forbidEngine'/);
});
