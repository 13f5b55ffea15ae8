import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test as anyTest } from "vitest";
import { readTournamentStatus, runTournament } from "../src/arena/index.js";
import { abax, abaxError, abaxJson, main, root, scratchFolder } from "./support/cli.js";
import { hasShell } from "./support/programs.js";
import {
  folderOf,
  randomRunner,
  shellEntrant,
  SMALL_GAME,
  SMALL_RULES,
  startAbax,
  storedGames,
} from "./support/tournament.js";

/** The entrants here are shell scripts. */
const test = anyTest.runIf(hasShell());

const THREE = {
  "ann-mancala": shellEntrant(),
  "bob-mancala": shellEntrant("cl bl al"),
  "cy-mancala": shellEntrant("br ar cr"),
};

/** The tournament's folder lies among the hand-ins, where it must not be scanned. */
function setUp(files = THREE) {
  const handIns = folderOf(files);
  const out = join(handIns, "cup");
  return { handIns, out, run: ["tournament", "run", handIns, "--out", out, ...SMALL_GAME] };
}

test("the command says how to go on after a pause, and prints what the library's calls give", async () => {
  const { handIns, out, run } = setUp();
  const paused = abax([...run, "--stop-after", "groups"]);
  expect([paused.status, paused.stderr]).toEqual([0, expect.stringContaining("without --stop-after")]);
  expect(await readTournamentStatus(out)).toEqual(abaxJson(["tournament", "status", out]));
  expect(abaxJson([...run, "--stop-before", "final"])).toMatchObject({ status: "paused", ranking: [], files: [] });
  const printed = abaxJson(run);
  expect(await runTournament({ handIns, out, rules: SMALL_RULES })).toStrictEqual(printed);
});

test("other settings are refused by their flags", async () => {
  const { handIns, out, run } = setUp();
  await runTournament({ handIns, out, rules: SMALL_RULES, runner: randomRunner(), stopAfter: "groups" });
  const message = abaxError([
    ...run,
    "--time",
    "5",
    "--seed",
    "2",
    "--stones",
    "3",
    "--add",
    "greedy",
    "--add",
    "random",
  ]);
  for (const difference of ["--time was 60, and is now 5", "--seed was 1", "stones was 2", "is now greedy random"]) {
    expect(message).toContain(difference);
  }
  expect(message).toMatch(/Undo that, or choose another --out$/);
});

test.each([[{ "thesis.tex": "mine" }], [{ "tournament.json": "{}" }], [{ "games/a.part": "", "live/b": "" }]])(
  "a folder that holds %j is refused and left alone",
  (files) => {
    const out = folderOf(files);
    const before = readdirSync(out, { recursive: true });
    expect(abaxError(["tournament", "run", folderOf(THREE), "--out", out])).toContain("--out");
    expect(readdirSync(out, { recursive: true })).toEqual(before);
  },
);

test("a missing Scheme stops the run before any game, and fixes no setting", async () => {
  const { out, run } = setUp({ ...THREE, "dee-mancala.ss": "" });
  expect(abaxError([...run, "--scheme", "/no/such/scheme"])).toMatch(/scheme/i);
  expect(storedGames(out)).toEqual({});
  const other = { handIns: folderOf(THREE), out, rules: SMALL_RULES, seed: 2, runner: randomRunner() };
  expect((await runTournament({ ...other, stopAfter: "groups" })).games).toHaveLength(6);
});

test("the command reads --teams, and prints the warnings about it", () => {
  const teams = join(folderOf({ "pairs.csv": "team,name\nRed,ann\n" }), "pairs.csv");
  expect(abax([...setUp().run, "--teams", teams, "--stop-after", "groups"]).stderr).toContain('teams of one: "Red"');
});

test("a running game can be followed, excludes another run, and outlasts the first Ctrl-C", async () => {
  const gate = join(scratchFolder(), "open");
  const waiter = shellEntrant("al bl cl", `while [ $player = 1 ] && [ ! -e ${gate} ]; do sleep 0.05; done`);
  const { out, run } = setUp({ "ann-mancala": waiter, "bob-mancala": waiter });
  const live = join(out, "live");
  const lines = () => readdirSync(live).flatMap((name) => readFileSync(join(live, name), "utf8").trim().split("\n"));
  const { child, ended, until } = startAbax([...run, "--jobs", "1", "--sandbox", "off"]);
  await until(() => existsSync(live) && lines().length > 1);
  const [game, move] = lines().map((line) => JSON.parse(line));
  expect(move).toMatchObject({ game: game.id, index: 0, move: "al" });
  expect(abaxError(run)).toContain("another run is using");

  process.kill(-child.pid, "SIGINT");
  await until((stderr) => stderr.includes("Stopping"));
  writeFileSync(gate, "");
  expect(await ended).toMatchObject({ status: 1, stderr: expect.stringContaining("run the same command again") });
  expect(Object.keys(storedGames(out))).toEqual([`${game.id}.json`]);
  expect(readdirSync(live)).toEqual([]);
});

test("SIGTERM abandons the running games, which leave no record", async () => {
  const { out, run } = setUp({
    "ann-mancala": shellEntrant("al", "sleep 50"),
    "bob-mancala": shellEntrant("al", "sleep 50"),
  });
  const { child, ended, until } = startAbax(run);
  await until(() => existsSync(join(out, "games")));
  child.kill("SIGTERM");
  expect(await ended).toMatchObject({ status: 1, stderr: expect.stringContaining("Stopped.") });
  expect(readdirSync(join(out, "games"))).toEqual([]);
});

test("a skipped file's name cannot steer the terminal", () => {
  const { handIns, run } = setUp();
  folderOf({ "a\x1b[2J\u202eb.txt": "" }, handIns);
  expect(abax([...run, "--stop-after", "groups"]).stderr).toContain("skipped a\\u001b[2J\\u202eb.txt:");
});

test("a full disk stops the run between games, and it resumes", ({ skip }) => {
  const { handIns, out, run } = setUp();
  const small = scratchFolder();
  const onSmallDisk = (script, ...args) =>
    spawnSync("unshare", ["-rm", "sh", "-c", `mount -t tmpfs -o size=84k tmpfs ${small} && ${script}`, "sh", ...args], {
      encoding: "utf8",
    });
  skip(onSmallDisk("true").status !== 0, "this system does not let a user mount a small disk");

  const command = [process.execPath, main, ...run, "--out", small, "--sandbox", "off", "--jobs", "1"];
  const { stdout, stderr } = onSmallDisk(`"$@"; echo $?; cp -r ${small} ${out}`, ...command);
  expect([stdout, stderr]).toEqual(["1\n", expect.stringContaining("the disk is full")]);
  const kept = storedGames(out);
  expect(Object.keys(kept).length).toBeGreaterThan(0);

  const undisturbed = abaxJson(["tournament", "run", handIns, "--out", scratchFolder(), ...SMALL_GAME]);
  expect(abaxJson(run).games).toEqual(undisturbed.games);
  expect(storedGames(out)).toMatchObject(kept);
});

test("a folder of version 1 resumes, and one from the future is refused", () => {
  const sample = scratchFolder();
  cpSync(join(root, "test/samples/tournament-v1"), sample, { recursive: true });
  const out = join(sample, "cup");
  const run = ["tournament", "run", sample, "--out", out, ...SMALL_GAME, "--add", "greedy"];
  const kept = storedGames(out);
  expect(abaxJson([...run, "--show-names"]).games.length).toBeGreaterThan(Object.keys(kept).length);
  expect(storedGames(out)).toMatchObject(kept);
  expect(readFileSync(join(out, "results.csv"), "utf8")).toBe(readFileSync(join(sample, "expected.csv"), "utf8"));

  writeFileSync(join(out, "tournament.json"), '{"format": "abax-tournament", "version": 99}');
  expect(abaxError(run)).toContain("needs a newer Abax");
});
