import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import fs from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { readTournamentStatus, runTournament } from "../src/arena/index.js";
import { planTournament } from "../src/arena/publish/internal.js";
import { Random } from "../src/common/random.js";
import { abax, abaxError, root, scratchFolder } from "./support/cli.js";
import { folderOf, randomRunner, SMALL_GAME, SMALL_RULES, storedGames } from "./support/tournament.js";

/** Every change to a folder ends in a rename, so failing the Nth one stands for a kill at that moment. */
const renames = { left: Infinity };
beforeEach(() => {
  const { open, rename } = fs;
  // Waiting for the disk would take most of these tests' time.
  fs.open = async (...args) => Object.assign(await open(...args), { sync: async () => {} });
  fs.rename = (...args) => (renames.left-- > 0 ? rename(...args) : Promise.reject(new Error("killed")));
  syncBuiltinESMExports();
  return () => {
    Object.assign(fs, { open, rename });
    syncBuiltinESMExports();
  };
});

/** The fake runner's moves depend on the programs here, so that a new file changes the results. */
function setUp(count, settings = {}, handIns = folderOf(programs(count)), out = scratchFolder()) {
  const { play, played } = randomRunner();
  const seedOf = ({ seed, entrants }) => new Random(seed, entrants[0].hash + entrants[1].hash).below(2 ** 31);
  const runner = {
    play: async (job, options) => ({ ...(await play({ ...job, seed: seedOf(job) }, options)), seed: job.seed }),
  };
  const run = async (options) => {
    const report = await runTournament({
      handIns,
      out,
      rules: SMALL_RULES,
      runner,
      // Pseudonyms depend on the programs, so a fresh run with a repaired one would have another draw.
      showNames: true,
      onWarning() {},
      ...settings,
      ...options,
    });
    return { ...report, played: played.splice(0) };
  };
  return { handIns, out, run };
}

const programs = (count) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`p${i}-mancala`, `p${i}`]));
const involves = (name) => (game) => game.first === name || game.second === name;
const fixture = ({ id, first, second }) => `${id} ${first} ${second}`;
const read = (...path) => readFileSync(join(...path), "utf8");
const allRecords = (out) =>
  readdirSync(out, { recursive: true })
    .filter((path) => /-g\d+\.json$/.test(path))
    .map((path) => read(out, path));

test("a withdrawn champion ranks last, its games count for nobody, and reinstating it undoes all that", async () => {
  const { handIns, out, run } = setUp(8);
  const before = await run();
  const records = storedGames(out);
  const [champion] = before.ranking;
  rmSync(join(handIns, `${champion}-mancala`));
  const warned = await run();
  expect(warned.missing).toEqual([champion]);
  expect(warned.notes.join()).toMatch(new RegExp(`${champion}.*--withdraw.*--replay`));

  const after = await run({ withdraw: [champion] });
  expect(after).toMatchObject({ missing: [], appeals: [{ action: "withdraw", name: champion }] });
  expect(after.results.at(-1)).toMatchObject({ name: champion, rank: 8, stageReached: "withdrawn" });
  expect(after.games.filter(involves(champion))).toEqual([]);
  const old = before.games.map(fixture);
  const needed = after.games.filter((game) => !old.includes(fixture(game)));
  expect(after.played.toSorted()).toEqual(needed.map(({ id }) => id).sort());
  expect(allRecords(out)).toEqual(expect.arrayContaining(Object.values(records)));
  expect(read(out, "results.csv")).toMatch(/,appeal\n[^]*,withdrawn\n$/);

  const state = JSON.parse(/id="state">(.*?)<\/script>/.exec(read(out, "results.html"))[1]);
  const viewed = planTournament(state.settings, new Map(state.results.map((result) => [result.id, result])));
  expect(viewed.ranking.map(({ name }) => name)).toEqual(after.ranking);
  expect(viewed.notes.join()).toMatch(new RegExp(`Withdrawn.*${champion}`));

  expect(await run({ withdraw: [champion] })).toEqual({ ...after, played: [] });
  expect(await run()).toEqual({ ...after, played: [] });
  expect(await run({ reinstate: [champion] })).toMatchObject({ ranking: before.ranking, played: [] });
  expect(storedGames(out)).toEqual(records);
});

test("a withdrawal gives the same result at every stage", async () => {
  const { ranking, games } = await setUp(5).run({ withdraw: ["p1"] });
  for (const pause of [{ stopAfter: "groups" }, { stopBefore: "final" }]) {
    const { run } = setUp(5);
    await run(pause);
    expect(await run({ withdraw: ["P1"] })).toMatchObject({ ranking, games });
  }
});

test("during the groups, a missing file stops the run until it is withdrawn", async () => {
  const { handIns, out, run } = setUp(3);
  await run({ stopAfter: "groups" });
  rmSync(join(out, "games/group-a-1v2-g1.json"));
  rmSync(join(handIns, "p0-mancala"));
  await expect(run()).rejects.toThrow("missing entrants: p0 (withdraw");
  expect((await run({ withdraw: ["p0"] })).ranking.at(-1)).toBe("p0");
  expect((await run({ withdraw: ["p1", "p2"] })).notes.join()).toContain("no champion");
});

test.each([1, 2, 3, 4])("after a replay, the results are those of a fresh run (seed %i)", async (seed) => {
  const random = new Random(seed);
  const count = 3 + random.below(6);
  const settings = { seed, losers: random.pick(["consolation", "double", "none"]) };
  const { handIns, run } = setUp(count, settings);
  await run(random.pick([{}, {}, { stopAfter: "groups" }, { stopBefore: "final" }]));
  const replay = random.shuffled(["p0", "p1", "p2"]).slice(0, 1 + random.below(2));
  for (const name of replay) folderOf({ [`${name}-mancala`]: `${name} mended` }, handIns);

  const after = await run({ replay });
  const { ranking, games } = await setUp(count, settings, handIns).run();
  expect(after).toMatchObject({ ranking, games });
  const theirs = games.filter((game) => game.stage === "groups" && replay.some((name) => involves(name)(game)));
  expect(after.played.filter((id) => id.startsWith("group")).sort()).toEqual(theirs.map(({ id }) => id).sort());
  expect((await run({ replay })).played).toEqual([]);
});

test("an unchanged file is replayed once, and nobody else's games are", async () => {
  const { run } = setUp(4);
  const { games } = await run();
  const own = games.filter(involves("p2")).map(({ id }) => id);
  expect((await run({ replay: ["p2"] })).played.sort()).toEqual(own.sort());
  expect((await run({ replay: ["p2"] })).played).toEqual([]);
});

test("a run that is killed at any step of an appeal loses nothing, and the same command finishes it", async () => {
  const first = setUp(3);
  await first.run();
  const records = Object.values(storedGames(first.out));
  folderOf({ "p0-mancala": "mended" }, first.handIns);
  const appeal = { replay: ["p0"], withdraw: ["p1"], stopAfter: "groups" };
  const { groups, games } = await setUp(3, {}, first.handIns).run({ ...appeal, replay: [] });
  let kills = 0;
  for (let finished = false; !finished; kills++) {
    const { out, run } = setUp(3, {}, first.handIns);
    cpSync(first.out, out, { recursive: true });
    renames.left = kills;
    finished = await run(appeal).then(Boolean, (error) => void expect(error.message).toBe("killed"));
    renames.left = Infinity;
    await readTournamentStatus(out);
    expect(await run(appeal)).toMatchObject({ groups, games, appeals: { length: 2 } });
    expect(allRecords(out)).toEqual(expect.arrayContaining(records));
  }
  expect(kills).toBeGreaterThan(records.length);
});

test("a mistaken appeal is refused, and changes nothing", async () => {
  const { handIns, out, run } = setUp(3);
  await expect(run({ replay: ["p0"] })).rejects.toThrow("no games to replay");
  await run();
  rmSync(join(handIns, "p2-mancala"));
  await expect(run({ withdraw: "p0" })).rejects.toThrow("withdraw must be an array");
  await expect(run({ withdraw: ["p0"], reinstate: ["p0"] })).rejects.toThrow("both");
  await expect(run({ withdraw: ["p0"], replay: ["p0"] })).rejects.toThrow("while it is withdrawn");
  await expect(run({ replay: ["p2"] })).rejects.toThrow("its file is missing");
  await expect(run({ withdraw: ["p0"], seed: 2 })).rejects.toThrow("other settings");
  const command = ["tournament", "run", handIns, "--out", out, ...SMALL_GAME];
  expect(abaxError([...command, "--withdraw", "p9"])).toContain('--withdraw: no entrant is named "p9"');
  expect(abax(command).stdout).toMatch(/for p2, .*--withdraw NAME.*--replay NAME/);
  expect(existsSync(join(out, "set-aside"))).toBe(false);
});

test("a folder of version 3 keeps its appeals, and the records that they set aside", async () => {
  const out = scratchFolder();
  cpSync(join(root, "test/samples/tournament-v3"), out, { recursive: true });
  const { run } = setUp(3, {}, undefined, out);
  const appeals = [
    { action: "withdraw", name: "p1" },
    { action: "replay", name: "p0" },
  ];
  expect(await run({ replay: ["p0"], stopAfter: "groups" })).toMatchObject({ appeals, played: [] });
  // Of p1's four games in the groups, the two against p0 are from before the replay.
  expect((await run({ reinstate: ["p1"], stopAfter: "groups" })).played).toHaveLength(2);
});
