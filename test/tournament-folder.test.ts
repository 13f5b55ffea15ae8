import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test as anyTest } from "vitest";
import { abax, abaxError, abaxJson, main, root, scratchFolder } from "./support/cli.js";
import { hasShell } from "./support/programs.js";
import { folderOf, shellEntrant, SMALL_GAME, startAbax, storedGames } from "./support/tournament.js";

/** The entrants here are shell scripts. */
const test = anyTest.runIf(hasShell());

const THREE = {
  "ann-mancala": shellEntrant(),
  "bob-mancala": shellEntrant("cl bl al"),
  "cy-mancala": shellEntrant("br ar cr"),
};
const sha256 = (text) => createHash("sha256").update(text).digest("hex");

/** The tournament's folder lies among the hand-ins, where it must not be scanned. */
function setUp(files = THREE) {
  const handIns = folderOf(files);
  const out = join(handIns, "cup");
  return { handIns, out, run: ["tournament", "run", handIns, "--out", out, ...SMALL_GAME] };
}

test("each stage copies the programs as it starts, and a missing file keeps its last copy", () => {
  const { handIns, out, run } = setUp();
  const paused = abax([...run, "--stop-after", "groups"]);
  expect([paused.status, paused.stderr]).toEqual([0, expect.stringContaining("without --stop-after")]);
  expect(readdirSync(join(out, "stages"))).toEqual(["groups.json"]);

  const marked = (mark) =>
    Object.fromEntries(Object.entries(THREE).map(([file, text]) => [file, `${text}# ${mark}\n`]));
  folderOf(marked("knockout"), handIns);
  expect(abaxJson([...run, "--stop-before", "final"])).toMatchObject({ status: "paused", ranking: [], files: [] });
  expect(existsSync(join(out, "results.csv"))).toBe(false);

  const { brackets } = abaxJson([...run, "--stop-before", "final"]);
  const absent = brackets[0].rounds.at(-1).pairings[0].sides[0].name;
  folderOf(marked("final"), handIns);
  rmSync(join(handIns, `${absent}-mancala`));
  const { stdout, stderr } = abax([...run, "--json"]);
  expect(stderr).toContain(`the file of ${absent} is missing, so the final stage uses the earlier copy`);

  const { games } = JSON.parse(stdout);
  expect(new Set(games.map(({ stage }) => stage)).size).toBe(3);
  const stored = storedGames(out);
  for (const { id, stage, first, second } of games) {
    const version = (name) => (stage === "groups" ? THREE : marked(name === absent ? "knockout" : stage));
    const hashes = [first, second].map((name) => sha256(version(name)[`${name}-mancala`]));
    expect(JSON.parse(stored[`${id}.json`]).hashes).toEqual(hashes);
  }
});

test("other settings and other entrants are refused by name", () => {
  const { handIns, out, run } = setUp();
  abaxJson([...run, "--stop-after", "groups"]);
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
  rmSync(join(out, "games", Object.keys(storedGames(out))[0]));
  rmSync(join(handIns, "cy-mancala"));
  folderOf({ "dee-mancala": shellEntrant() }, handIns);
  expect(abaxError(run)).toContain("new entrants: dee; missing entrants: cy");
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

test.each([
  [{ "dee-mancala.ss": "" }, ["--scheme", "/no/such/scheme"], /scheme/i],
  [{ "teams.csv": "team,name\nRed,ann\nBlue,ann\n" }, [], /teams\.csv: line 3/],
  [{}, ["--teams", "absent.csv"], /absent\.csv: no such file/],
  [{ "late/Ann-mancala.js": "" }, [], /two entrants are named/],
])("%j with %j stops the run before any game, and binds nothing", (files, flags, message) => {
  const { out, run } = setUp({ ...THREE, ...files });
  expect(abaxError([...run, ...flags])).toMatch(message);
  expect(storedGames(out)).toEqual({});
  const other = ["tournament", "run", folderOf(THREE), "--out", out, ...SMALL_GAME, "--seed", "2"];
  expect(abaxJson([...other, "--stop-after", "groups"]).games).toHaveLength(6);
});

test("likely slips in teams.csv are pointed out, and can be corrected afterwards", () => {
  const { handIns, out, run } = setUp({ ...THREE, "teams.csv": "team,name\nRed,ann\nRed.,bob\nRed,cyy\n" });
  const { stderr } = abax(run);
  expect(stderr).toContain(`line 4: no entrant's file has the name "cyy"`);
  expect(stderr).toContain('teams of one: "Red."');
  const kept = storedGames(out);
  folderOf({ "teams.csv": "team,name\nRed,ann\nRed,bob\nRed,cy\n" }, handIns);
  expect(abaxJson(run).results.map(({ teamRank }) => teamRank)).toEqual([1, 1, 1]);
  expect(storedGames(out)).toEqual(kept);
});

test("a torn record is played again, and an altered one is refused", () => {
  const { out, run } = setUp();
  const whole = abaxJson(run);
  const { id, first, second } = whole.games.find(({ winner }) => winner !== null);
  const path = join(out, "games", `${id}.json`);
  truncateSync(path, 100);
  const { stdout, stderr } = abax([...run, "--json"]);
  expect(stderr).toContain("is not a whole record");
  expect(JSON.parse(stdout).games).toEqual(whole.games);

  const record = JSON.parse(readFileSync(path, "utf8"));
  writeFileSync(path, JSON.stringify({ ...record, winner: record.winner === first ? second : first }));
  expect(abaxError(run)).toContain("the winner should be");
  writeFileSync(path, JSON.stringify({ ...record, first: second, second: first }));
  expect(abaxError(run)).toContain("not the scheduled game");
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
  expect(abaxJson(run).games.length).toBeGreaterThan(Object.keys(kept).length);
  expect(storedGames(out)).toMatchObject(kept);
  expect(readFileSync(join(out, "results.csv"), "utf8")).toBe(readFileSync(join(sample, "expected.csv"), "utf8"));

  writeFileSync(join(out, "tournament.json"), '{"format": "abax-tournament", "version": 3}');
  expect(abaxError(run)).toContain("needs a newer Abax");
});
