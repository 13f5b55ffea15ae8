/** Nothing public gives a name that a student did not choose for the program. */
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { runLeague, runTournament } from "../src/arena/index.js";
import { choosePublicNames, hideNames } from "../src/arena/intake/pseudonyms.js";
import { Feed } from "../src/arena/internal.js";
import { GameInProgress } from "../src/arena/records/game-in-progress.js";
import { drawGroups } from "../src/arena/cup/draw.js";
import { planTournament } from "../src/arena/cup/plan.js";
import { root, scratchFolder } from "./support/cli.js";
import { folderOf, randomRunner, SMALL_RULES, storedGames } from "./support/tournament.js";

const LOGINS = ["aadams", "bbaker", "cclark", "ddavis", "eevans", "ffrank", "ggreen"];
const UNKNOWN_PREFIX = "Kimura, Bo (483920) upload-rocket";
const PRIVATE = new RegExp([...LOGINS, "Kimura", "483920", "Petrov", "hhill"].join("|"), "i");
const classOf = (names, salt = "") =>
  Object.fromEntries(names.map((name) => [`${name}-mancala.py`, `# ${name}${salt}`]));
const CLASS = { ...classOf([...LOGINS, UNKNOWN_PREFIX]), "hw3_2026_105_Ivan Petrov-mancala.py": "" };

/** Games are random, but bbaker forfeits with a message that names its file. */
const runner = {
  async play(job) {
    const player = job.entrants.findIndex(({ name }) => name === "bbaker");
    if (player < 0) return randomRunner().play(job);
    const game = new GameInProgress(job);
    for (const move of job.opening) game.play(move, 0);
    game.forfeits.push({ player, cause: "error", message: "no move (bbaker-mancala.py, line 2)" });
    return game.record(job.entrants.map(({ name }) => `I am ${name}`));
  },
};

const readIn = (out, name) => readFileSync(join(out, name), "utf8");
const pageOf = (out) =>
  readIn(out, "results.html")
    .match(/<script type="application\/json".*/g)
    .join("\n");
const stateOf = (out) => JSON.parse(/id="state">(.*)<\/script>/.exec(pageOf(out))[1]);
const keyOf = (out) =>
  Object.fromEntries(parse(readIn(out, "results.csv"), { columns: true }).map((row) => [row.name, row.pseudonym]));

async function servedCup(out, onWarning = () => {}) {
  const feed = await Feed.open(out, { showOutput: true, onWarning, onError: onWarning });
  const state = await feed.cup(null, 0);
  return JSON.stringify([state, await Promise.all(state.results.map(({ id }) => feed.game(id)))]);
}

async function servedLeague(out, onWarning = () => {}) {
  const feed = await Feed.open(out, { showOutput: true, onWarning, onError: onWarning });
  const state = await feed.results();
  return JSON.stringify([state, await Promise.all(state.games.map(({ id }) => feed.game(id)))]);
}

const common = { rules: SMALL_RULES, runner, showOutput: true, seed: 1 };
const cup = (options) => runTournament({ ...common, ...options });
const league = (options) => runLeague({ ...common, pairs: 1, ...options });

/** Leaves students.json as Abax 0.3 wrote it. */
function asVersion1(out) {
  const { handIns } = JSON.parse(readIn(out, "students.json"));
  writeFileSync(
    join(out, "students.json"),
    JSON.stringify({ version: 1, handIns: handIns.filter(({ entrant }) => entrant) }),
  );
}

describe.each([
  ["a cup", cup, servedCup],
  ["a league", league, servedLeague],
])("%s", (_, play, served) => {
  test("shows pseudonyms in place of logins and unknown prefixes, unless it is told to show names", async () => {
    const options = { handIns: folderOf(CLASS), out: scratchFolder(), add: ["greedy"] };
    const { out } = options;
    await play(options);
    const key = keyOf(out);
    expect(key).toMatchObject({ greedy: "" });
    for (const text of [pageOf(out), await served(out)]) {
      expect(text).not.toMatch(PRIVATE);
      for (const name of [...LOGINS, UNKNOWN_PREFIX]) expect(key[name]).toMatch(/^[A-Z][a-z]+ [A-Z][a-z]+$/);
      for (const [name, pseudonym] of Object.entries(key)) expect(text).toContain(`"${pseudonym || name}"`);
      expect(text).toContain(`no move (${key.bbaker}-mancala.py, line 2)`);
    }

    await play({ ...options, showNames: true });
    for (const text of [pageOf(out), await served(out)]) expect(text).toContain('"aadams"');
    folderOf(classOf(LOGINS, " repaired"), options.handIns);
    await play(options);
    expect(keyOf(out)).toEqual(key);
  });

  test("shows the names of a download, but not one that has another system's form by chance", async () => {
    const download = ["1-9 - Bo Kimura - Jan 5, 2026 1230 PM - rocket", "2-9 - Al Li - Jan 6, 2026 905 AM - comet"];
    const out = scratchFolder();
    await play({ handIns: folderOf(classOf([...download, "hw3_2026_105_Ivan Petrov"])), out });
    const page = pageOf(out);
    asVersion1(out);
    for (const text of [page, await served(out)]) {
      expect(text).not.toMatch(PRIVATE);
      for (const name of ["rocket", "comet"]) expect(text).toContain(`"${name}"`);
    }
  });

  test("of Abax 0.3 is served without logins, and resumes with its games", async () => {
    const options = { handIns: folderOf(CLASS), out: scratchFolder() };
    await play({ ...options, showNames: true });
    asVersion1(options.out);
    const games = storedGames(options.out);
    const warnings = [];
    const text = await served(options.out, (message) => warnings.push(message));
    expect(text).not.toMatch(PRIVATE);
    expect(warnings).toEqual([expect.stringContaining("has stored no pseudonyms")]);
    await play(options);
    expect(storedGames(options.out)).toEqual(games);
    expect(pageOf(options.out)).not.toMatch(PRIVATE);
  });
});

test.each([false, true])("a cup's page plans the cup that was played (begun with names: %s)", async (showNames) => {
  const options = { handIns: folderOf(CLASS), out: scratchFolder(), withdraw: ["cclark"] };
  await cup({ ...options, showNames });
  const { results } = await cup(options);
  const state = stateOf(options.out);
  const plan = planTournament(state.settings, new Map(state.results.map((result) => [result.id, result])));
  expect(plan.ranking).toMatchObject(results.map(({ name, pseudonym = name, wins }) => ({ name: pseudonym, wins })));
  expect(JSON.stringify(plan)).not.toMatch(PRIVATE);
});

test("neither the logins nor the seed give a cup's pseudonyms or its groups", async () => {
  const play = async (salt) => {
    const out = scratchFolder();
    const { groups } = await cup({ handIns: folderOf(classOf([...LOGINS, "hhill"], salt)), out });
    return { key: keyOf(out), groups: groups.map(({ standings }) => standings.map(({ name }) => name).sort()) };
  };
  const [one, again, other] = [await play("1"), await play("1"), await play("2")];
  expect(again).toEqual(one);
  expect(LOGINS.filter((login) => one.key[login] === other.key[login])).toEqual([]);
  expect(one.groups).not.toEqual(drawGroups([...LOGINS, "hhill"], 1).map(({ members }) => members.sort()));
});

test("a league's page is in the order of the pseudonyms, which a late hand-in does not change", async () => {
  const options = { handIns: folderOf(classOf(LOGINS)), out: scratchFolder() };
  await league(options);
  const key = keyOf(options.out);
  folderOf({ ...classOf(["abel"]), [`x_9_509_${key.aadams}-mancala.py`]: "" }, options.handIns);
  await league(options);
  expect(keyOf(options.out)).toMatchObject(key);

  const { games, standings } = stateOf(options.out);
  expect(new Set(standings.map(({ name }) => name)).size).toBe(LOGINS.length + 2);
  const firstLegs = games.filter(({ id }) => id.endsWith("-g1")).map(({ first, second }) => [first, second]);
  const names = standings.map(({ name }) => name).sort();
  expect(firstLegs).toEqual(names.flatMap((name, i) => names.slice(i + 1).map((other) => [name, other])));
  for (const fileName of Object.keys(storedGames(options.out)))
    expect(pageOf(options.out)).not.toContain(fileName.slice(0, 20));
});

test("a hand-in with a baseline's name plays", async () => {
  const handIns = folderOf({ "leeann_1001_5001_minimax-mancala.py": "", "greedy-mancala.py": "" });
  const { ranking } = await league({ handIns, out: scratchFolder(), against: ["minimax", "greedy"] });
  expect(ranking.sort()).toEqual(["greedy-2", "minimax-2"]);
});

test("a cup of Abax 0.3 keeps the names that it read, and goes on without what it could not read", async () => {
  const whole = "483920-117734 - Bo Kimura - Jan 5, 2026 1230 PM - rocket";
  const handIns = folderOf(classOf(["aadams", whole]));
  const out = scratchFolder();
  // Added files play under their whole names, as that release's hand-ins did.
  await cup({ add: ["aadams", whole].map((name) => join(handIns, `${name}-mancala.py`)), out, showNames: true });
  const records = ["aadams", whole].map((entrant) => ({
    entrant,
    system: "plain",
    path: `${entrant}-mancala.py`,
    students: [],
    late: null,
  }));
  const settings = JSON.stringify({ ...JSON.parse(readIn(out, "tournament.json")), added: [] });
  folderOf({ "tournament.json": settings, "students.json": JSON.stringify({ version: 1, handIns: records }) }, out);
  folderOf({ "dan_mancala.py": "" }, handIns);
  for (let run = 0; run < 2; run++) {
    const { ranking, skipped } = await cup({ handIns, out });
    expect(ranking.sort()).toEqual([whole, "aadams"]);
    expect(skipped).toMatchObject([{ path: "dan_mancala.py", leftOut: true }]);
    expect(pageOf(out)).not.toMatch(PRIVATE);
  }
});

test("a cup of version 5 resumes with its draw and its pseudonyms", async () => {
  const sample = scratchFolder();
  cpSync(join(root, "test/samples/tournament-v5"), sample, { recursive: true });
  const out = join(sample, "cup");
  const games = storedGames(out);
  expect(await cup({ handIns: sample, out })).toMatchObject({ status: "finished" });
  expect(storedGames(out)).toMatchObject(games);
  expect(keyOf(out)).toEqual({ ann: "Snowy Camel", bob: "Alpine Puffin" });
});

test("the largest class gets different pseudonyms", () => {
  const others = Array.from({ length: 4096 }, (_, i) => `s${i}`);
  expect(new Set(choosePublicNames(undefined, "secret", { own: [], handIns: [], others }).values()).size).toBe(4096);
});

test.each([
  ["José Ng-mancala.py", "Amber Fox-mancala.py"],
  ["file:///tmp/Jos%C3%A9%20Ng-mancala.mjs:2", "file:///tmp/Amber Fox-mancala.mjs:2"],
  ['"josé..." of al, also', '"Amber Fox..." of Jade Owl, also'],
])("the names in %j are hidden", (text, shown) => {
  const pseudonyms = new Map(Object.entries({ "José Ng": "Amber Fox", al: "Jade Owl" }));
  expect(hideNames(text, ["al", "José Ng"], pseudonyms)).toBe(shown);
});
