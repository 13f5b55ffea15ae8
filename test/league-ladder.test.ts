/** A league that is run again and again: its history, and its games' numbers. */
import { cpSync, existsSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { runLeague } from "../src/arena/index.js";
import { Feed } from "../src/arena/internal.js";
import { gameNumber } from "../src/arena/publish/internal.js";
import { root, scratchFolder } from "./support/cli.js";
import { folderOf, SMALL_RULES, storedGames, walkoverRunner } from "./support/tournament.js";

const LOGINS = ["aadams", "bbaker", "cclark"];
const handIn = (names, version = 1) =>
  Object.fromEntries(names.map((name) => [`${name}-mancala.py`, `# ${name} ${version}`]));

function ladder(options = {}) {
  const [handIns, out] = [folderOf(handIn(LOGINS)), scratchFolder()];
  const read = (name) => readFileSync(join(out, name), "utf8");
  const runner = walkoverRunner(["aabel", ...LOGINS]);
  const run = () => runLeague({ handIns, out, rules: SMALL_RULES, pairs: 1, runner, ...options });
  const state = () => JSON.parse(/id="state">(.*)<\/script>/.exec(read("results.html"))[1]);
  return { handIns, out, read, run, state };
}

const openFeed = (out, warnings) =>
  Feed.open(out, {
    showOutput: false,
    onWarning: (text) => warnings.push(text),
    onError: (error) => warnings.push(error),
  });

test.each([false, true])("a game's number stays its own, and leads to its record (names: %s)", async (showNames) => {
  const { handIns, read, run, state } = ladder({ showNames });
  await run();
  const before = state().games;
  folderOf(handIn(["aabel"]), handIns);
  await run();
  expect(state().games).toEqual(expect.arrayContaining(before));

  folderOf(handIn(["bbaker"], 2), handIns);
  const { standings } = await run();
  const shown = Object.fromEntries(standings.map(({ name, pseudonym = name }) => [name, pseudonym]));
  const after = state().games;
  const kept = before.filter(({ id }) => after.some((game) => gameNumber(game.id) === gameNumber(id)));
  expect(kept).toEqual(before.filter(({ first, second }) => ![first, second].includes(shown.bbaker)));

  const key = parse(read("game-numbers.csv"), { columns: true });
  for (const { id, first, second, opening } of [...before, ...after]) {
    const rows = key.filter(({ number }) => number === gameNumber(id));
    expect(rows).toMatchObject([{ id }]);
    const record = JSON.parse(read(rows[0].record));
    expect([shown[record.first], shown[record.second]]).toEqual([first, second]);
    expect(record.moves.slice(0, record.openingLength)).toEqual(opening);
  }
});

test("only a finished run with new standings adds to the history", async () => {
  const { handIns, out, read, run, state } = ladder({ showNames: true });
  await run();
  const files = () => ["history.json", "game-numbers.csv", "results.html"].map(read);
  const first = files();
  await run();
  expect(files()).toEqual(first);
  expect(state().history).toBeUndefined();

  folderOf(handIn(["aabel"]), handIns);
  const stop = new AbortController();
  const stopping = { jobs: 1, stop: stop.signal, onProgress: () => stop.abort() };
  await runLeague({ handIns, out, rules: SMALL_RULES, runner: walkoverRunner(["aabel", ...LOGINS]), ...stopping });
  expect(read("history.json")).toBe(first[0]);
  await run();
  expect(state().history.map(({ places }) => places.map((place) => place?.rank))).toEqual([
    [undefined, 1, 2, 3],
    [1, 2, 3, 4],
  ]);
  expect((await (await openFeed(out, [])).results()).history).toEqual(state().history);
});

test("a run that is stopped while it prepares the programs leaves the last results as they were", async () => {
  const { handIns, out, read, run } = ladder();
  await run();
  const files = () => ["league.json", "students.json", "results.csv", "results.html"].map(read);
  const before = files();
  folderOf(handIn(["aabel"]), handIns);
  const stop = new AbortController();
  const stopping = { stop: stop.signal, onForecast: () => stop.abort() };
  const report = await runLeague({ handIns, out, rules: SMALL_RULES, runner: walkoverRunner([]), ...stopping });
  expect([report.status, report.played]).toEqual(["interrupted", 0]);
  expect(files()).toEqual(before);
});

test("a history of version 1 goes on, and none of its names reaches the page", async () => {
  const { out, read, run, state } = ladder();
  await run();
  cpSync(join(root, "test/samples/history-v1.json"), join(out, "history.json"));
  const [sample] = JSON.parse(read("history.json")).runs;
  await run();
  expect(JSON.parse(read("history.json")).runs).toEqual([sample, expect.anything()]);
  const places = [{ rank: 3, score: 0.25 }, { rank: 1, score: 0.75 }, null];
  expect(state().history[0]).toEqual({ time: sample.time, entrants: 3, places });
  expect(read("results.html")).not.toMatch(/aadams|bbaker|cclark|zzimmer/);
});

test.each([
  ['{"version":1,"ru', "history.json is damaged"],
  ['{"version":2}', "a later release"],
])("the history %s stops a run before it changes anything", async (text, message) => {
  const { handIns, out, read, run } = ladder();
  await run();
  writeFileSync(join(out, "history.json"), text);
  folderOf(handIn(["aabel"]), handIns);
  await expect(run()).rejects.toThrow(message);
  expect([read("history.json"), existsSync(join(out, "results.html"))]).toEqual([text, true]);
  const warnings = [];
  expect((await (await openFeed(out, warnings)).results()).standings).toHaveLength(3);
  expect(warnings).toEqual([expect.stringContaining(message)]);
});

test("the server names a record that is cut short, until a run has played its game again", async () => {
  const { out, run } = ladder();
  await run();
  const path = join(out, "games", Object.keys(storedGames(out))[0]);
  truncateSync(path, 40);
  const warnings = [];
  const feed = await openFeed(out, warnings);
  expect(await feed.results()).toMatchObject({ tornRecords: 1 });
  expect(warnings).toEqual([expect.stringContaining(`${path} is not a whole record`)]);
  await run();
  await expect.poll(() => feed.results(), { timeout: 30_000 }).not.toHaveProperty("tornRecords");
});
