import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { serveApp } from "./support/app.js";
import { abaxError, abaxJson, root, scratchFolder } from "./support/cli.js";
import { hasShell } from "./support/programs.js";
import { folderOf, shellEntrant, SMALL_GAME } from "./support/tournament.js";

const SECRET = "weights = [3, 1, 4, 1, 5, 9]";
/** Fails as an interpreter does: with its path and a line of its source. */
const TRACEBACK = `#!/bin/sh
read start; echo "@abax ready"; read question
echo 'File "/home/teacher/hand-ins/bob-mancala", line 7, at 1/2 of <b>depth</b>'; tail -n 1 "$0" | sed 's/^/  7 | /'
echo "@abax error oops in /home/teacher/bob.py"; exit
${SECRET}
`;
const SLOWLY = { timeout: 60_000, interval: 200 };

/** Unlike fetch, this sends the path as it is written. */
const request = (url, path) =>
  new Promise((resolve, reject) => {
    get(new URL(url).origin, { path }, async (response) => {
      resolve({ status: response.statusCode, text: (await response.toArray()).join("") });
    }).on("error", reject);
  });
const read = async (url, route) => JSON.parse((await request(url, `/tournament/v1/${route}`)).text);

/** The version-1 sample, which has played its group. */
function sampleCup() {
  const sample = scratchFolder();
  cpSync(join(root, "test/samples/tournament-v1"), sample, { recursive: true });
  const out = join(sample, "cup");
  return { out, run: ["tournament", "run", sample, "--out", out, ...SMALL_GAME, "--add", "greedy", "--show-names"] };
}

test("a folder that is missing or holds something else is refused", () => {
  expect(abaxError(["serve", join(scratchFolder(), "cpu")])).toContain("there is no folder");
  expect(abaxError(["serve", folderOf({ "ann-mancala": "" })])).toContain("holds no tournament");
});

test.runIf(hasShell())("only the public fields get out, from the server and in the posted page", async () => {
  const out = scratchFolder();
  const handIns = folderOf({ "ann-mancala": shellEntrant(), "bob-mancala": TRACEBACK });
  const run = ["tournament", "run", handIns, "--out", out, ...SMALL_GAME, "--sandbox", "off", "--show-names"];
  abaxJson(run);
  const path = join(out, "games/group-a-1v2-g1.json");
  const record = JSON.parse(readFileSync(path, "utf8"));
  expect(record.output.join()).toContain(SECRET);
  writeFileSync(path, JSON.stringify({ ...record, remark: "private" }));
  const beat = { updated: new Date().toISOString(), host: hostname(), pid: process.pid, slots: 1, workers: null };
  folderOf({ "run.json": JSON.stringify(beat), "games/notes.json": JSON.stringify(record) }, out);

  const url = await serveApp(out);
  expect(url).toMatch(/\/#\/tournament$/);
  const state = await read(url, "state.json");
  expect(Object.keys(state)).toEqual(["version", "status", "epoch", "settings", "results", "live"]);
  expect(Object.keys(state.settings)).toEqual(["names", "seed", "losers", "rules", "seconds"]);
  const bob = record.first === "bob" ? 0 : 1;
  const { id, moves, times } = record;
  const [{ phase }] = record.forfeits;
  expect(state.results[0]).toEqual({
    id,
    winner: "ann",
    stores: expect.any(Array),
    forfeits: [{ player: bob, cause: "error", phase }],
  });
  expect(await read(url, `games/${id}.json`)).toEqual({
    ...{ id, moves, times, lastChances: [], end: "error" },
    forfeits: [{ player: bob, cause: "error", phase, message: "" }],
    output: ["", ""],
    withheld: true,
  });
  expect(await read(await serveApp(out, "--show-output"), `games/${id}.json`)).toMatchObject({
    forfeits: [{ player: bob, cause: "error", message: "oops in /home/teacher/bob.py" }],
    output: record.output,
    withheld: false,
  });

  const files = [
    `programs/${record.hashes[0]}`,
    "stages/groups.json",
    "run.json",
    "tournament.json",
    "results.csv",
    "games/notes.json",
  ];
  for (const prefix of ["/", "/../", "/tournament/v1/", "/tournament/v1/games/../", "/tournament/v1/games/..%2F"]) {
    for (const file of files) expect((await request(url, prefix + file)).status, prefix + file).toBe(404);
  }
  const page = readFileSync(join(out, "results.html"), "utf8");
  expect(page).toContain(`id="game-${id}"`);
  for (const text of [SECRET, "oops", "/home/teacher", out, record.hashes[0]]) expect(page).not.toContain(text);

  rmSync(join(out, "run.json"));
  abaxJson([...run, "--show-output"]);
  for (const text of [SECRET, "oops"]) expect(readFileSync(join(out, "results.html"), "utf8")).toContain(text);
  abaxJson(run);
  expect(readFileSync(join(out, "results.html"), "utf8") === page).toBe(true);
});

test.runIf(hasShell())("a viewer gets each result once, and starts afresh when a record is taken back", async () => {
  const { out, run } = sampleCup();
  // This stores how names are shown, and a change in that would begin another epoch.
  abaxJson([...run, "--stop-after", "groups"]);
  const url = await serveApp(out);
  const { epoch, results, status } = await read(url, "state.json");
  expect([status, results.length]).toEqual(["stopped", 2]);
  const news = () => read(url, `state.json?epoch=${epoch}&known=2`);
  expect(await news()).toEqual({ version: 1, status, epoch, results: [], live: [] });

  const { games, files } = abaxJson(run);
  await expect.poll(async () => (await news()).status, SLOWLY).toBe("finished");
  expect((await news()).results.map(({ id }) => id)).toEqual(games.slice(2).map(({ id }) => id));

  // As a folder that was finished before there were pages.
  expect(files).toEqual([join(out, "results.csv"), join(out, "results.html")]);
  const page = readFileSync(files[1], "utf8");
  rmSync(files[1]);
  abaxJson(run);
  expect(readFileSync(files[1], "utf8") === page).toBe(true);

  rmSync(join(out, "games", `${games.at(-1).id}.json`));
  abaxJson([...run, "--stop-before", "final"]);
  expect(files.filter((file) => existsSync(file))).toEqual([]);
  await expect.poll(async () => (await news()).results.length, SLOWLY).toBe(games.length - 1);
  expect(await news()).toMatchObject({ status: "stopped", settings: { names: ["ann", "greedy"] } });
});
