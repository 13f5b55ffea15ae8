/** Which grade a program earns. The games' results are scripted, except in the last test. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { fillGradebook, runLeague, runTournament } from "../src/arena/index.js";
import { Random } from "../src/common/random.js";
import { abax, scratchFolder } from "./support/cli.js";
import { hasSandbox } from "./support/programs.js";
import { folderOf, rankedRunner, scriptedRunner, storedGames } from "./support/tournament.js";

const ENGINE = 'export * from "abax/mancala";';
const handInsOf = (names, more = {}) =>
  folderOf({
    ...Object.fromEntries(names.map((name) => [`${name}-mancala.mjs`, name === "engine" ? ENGINE : `// ${name}`])),
    ...more,
  });

/** Plays a league, and gives a function that grades it. By default, earlier names beat later ones. */
async function league(names, { files, ...options } = {}, run = runLeague) {
  const out = scratchFolder();
  const pairs = run === runLeague ? { pairs: 2 } : {};
  await run({ handIns: handInsOf(names, files), out, seed: 1, runner: rankedRunner(names), ...pairs, ...options });
  return async ({ cells = {}, absent = [], ...more } = {}) => {
    const rows = [...names, ...absent].map((name) => `${name},${name}@uni,${cells[name] ?? ""}\n`);
    const folder = folderOf({ "in.csv": `id,email,Mark\n${rows.join("")}` });
    const paths = { results: out, gradebook: join(folder, "in.csv"), out: join(folder, "out.csv") };
    const report = await fillGradebook({ ...paths, column: "Mark", scale: [60, 100], ...more });
    const byId = Object.fromEntries(report.grades.map(({ id, grade }) => [id, grade]));
    return { ...report, byId, reasons: Object.fromEntries(report.ungraded.map(({ id, reason }) => [id, reason])) };
  };
}

test("against a baseline, everyone has the same openings, seats and seeds, whatever their names and files", async () => {
  const out = scratchFolder();
  const names = ["al", "zed"];
  await runLeague({ handIns: handInsOf(names), out, against: ["greedy"], pairs: 5, runner: rankedRunner(names) });
  const records = Object.values(storedGames(out)).map((text) => JSON.parse(text));
  const testOf = (name) =>
    records
      .filter(({ first, second }) => first === name || second === name)
      .map(({ first, seed, moves }) => `${first === name} ${seed} ${moves.slice(0, 4)}`)
      .sort();
  expect(new Set(testOf("al")).size).toBe(10);
  expect(testOf("zed")).toEqual(testOf("al"));
});

test("against a baseline, the grade is the score on the scale, and has Wilson's margin", async () => {
  const losses = { al: 1, bo: 2, cy: 16 };
  const runner = scriptedRunner(({ id, names }) => {
    const student = names.find((name) => name !== "random");
    return Number(id.split("-g")[1]) <= losses[student] ? "random" : student;
  });
  const options = { against: ["random"], pairs: 8, runner };
  const { grades, by, reasons } = await (await league(["al", "bo", "cy", "crash"], options))({ scale: [0, 100] });
  // Wilson's intervals for 15, 14 and 0 of 16 reach to 0.7167, 0.6398 and 0.1936.
  expect(grades).toMatchObject([
    { unrounded: 93.75, grade: 94, margin: 23, games: 16 },
    { unrounded: 87.5, grade: 88, margin: 24 },
    { unrounded: 0, grade: 0, margin: 20 },
  ]);
  expect([by, reasons]).toEqual(["score", { crash: "crash never made a legal move (error: it broke)" }]);
  expect((await (await league(["cy"], options))()).byId).toEqual({ cy: 60 });
  expect((await (await league(["al"], options))({ scale: [0, 4] })).grades).toMatchObject([
    { grade: 3.8, margin: 0.9 },
  ]);
});

test("among classmates, the grade is linear in the expected score, from LOW at 0 to HIGH for the best", async () => {
  const names = ["al", "bo", "cy", "di"];
  const runner = scriptedRunner(({ seed, names }) => names.toSorted()[Number(new Random(seed).fraction() > 0.7)]);
  const { standings } = await runLeague({ handIns: handInsOf(names), out: scratchFolder(), seed: 1, pairs: 9, runner });
  const grade = await league(names, { pairs: 9, runner });
  const expected = standings.map(({ name, expectedScore }) => [
    name,
    Math.round(60 + (40 * expectedScore) / standings[0].expectedScore),
  ]);
  expect((await grade()).byId).toEqual(Object.fromEntries(expected));
  expect(Object.values((await grade({ by: "rank" })).byId).toSorted((a, b) => a - b)).toEqual([60, 73, 87, 100]);
});

test("a program that never moved, or is Abax's engine, gets no grade and changes nobody's", async () => {
  const alone = await (await league(["al", "bo", "cy"]))();
  const grade = await league(["engine", "al", "bo", "cy", "crash1", "crash2"]);
  const report = await grade();
  const earned = ({ grades }) => grades.map((grade) => ({ ...grade, pseudonym: undefined }));
  expect(earned(report)).toEqual(earned(alone));
  expect(report.byId.al).toBe(100);
  expect(report.reasons).toEqual({
    engine: "engine plays as Abax's own engine",
    crash1: expect.stringContaining("never made a legal move"),
    crash2: expect.stringContaining("never made a legal move"),
  });
  expect((await grade({ fallbackGrade: 5 })).byId).toEqual({ ...alone.byId, engine: 5, crash1: 5, crash2: 5 });
  expect((await grade({ allowEngine: true })).byId.engine).toBe(100);
});

test("beating only programs that never moved earns no grade, not even the fallback", async () => {
  const { byId, reasons } = await (await league(["al", "crash"]))({ fallbackGrade: 0 });
  expect([byId, reasons]).toEqual([{ crash: 0 }, { al: expect.stringContaining("strength is unknown") }]);
});

test("a team gets its best program's grade, but not from the engine, and an added player takes no place", async () => {
  const names = ["engine", "=a", "b", "c", "d", "crash"];
  const files = { "teams.csv": "team,name\nT,b\nT,c\nT,crash\nT,engine\n" };
  const grade = await league(names, { files, add: ["greedy"], runner: rankedRunner(["greedy", ...names]) });
  const { byId, grades, reasons } = await grade({ by: "rank" });
  expect(byId).toEqual({ "=a": 100, b: 87, c: 87, d: 60, crash: 87 });
  expect(grades.at(-1)).toMatchObject({ entrant: "crash", earnedBy: "b" });
  expect(Object.keys(reasons)).toEqual(["engine"]);
});

test("a team that is named by its students' ids is graded as one that is named by its entrants", async () => {
  const files = { "teams.csv": "team,name\nT,bo@uni\nT,crash@uni\nT,engine@uni\nT,zoe@uni\n" };
  const grade = await league(["engine", "al", "bo", "crash"], { files });
  const options = { by: "rank", absent: ["zoe"] };
  const earned = { al: 100, bo: 60, crash: 60, zoe: 60 };
  expect((await grade(options)).byId).toEqual(earned);
  expect((await grade({ ...options, fallbackGrade: 70 })).byId).toEqual({ ...earned, engine: 70 });
});

test("a baseline that never moved is named, and its games do not count", async () => {
  const broken = join(folderOf({ "crash-mancala.mjs": "" }), "crash-mancala.mjs");
  const grade = await league(["al"], { against: ["greedy", broken], runner: rankedRunner(["greedy", "al", "crash"]) });
  const { byId, warnings } = await grade();
  expect([byId, warnings]).toEqual([{ al: 60 }, [expect.stringContaining("your player crash")]]);
});

test("a cup is graded by rank, without the withdrawn and those that never moved", async () => {
  const grade = await league(["al", "bo", "cy", "di", "crash"], { withdraw: ["al"] }, runTournament);
  const { by, byId, grades, reasons } = await grade({ fallbackGrade: 0 });
  expect([by, byId, reasons]).toEqual(["rank", { bo: 100, cy: 80, di: 60, crash: 0 }, { al: "al was withdrawn" }]);
  expect(grades[1].margin).toBeGreaterThanOrEqual(20);
});

test("numbers that stay in the column and are not today's grades are named", async () => {
  const grade = await league(["al", "bo", "cy", "crash"]);
  const cells = { al: 100, bo: 61, cy: "EX", crash: 66.67 };
  expect((await grade({ cells })).outdated).toMatchObject([{ id: "bo" }, { id: "crash" }]);
  expect((await grade({ cells, overwrite: true })).outdated).toMatchObject([{ id: "crash" }]);
  expect((await grade({ cells: { gone: 88 }, absent: ["gone", "never"] })).outdated).toMatchObject([{ id: "gone" }]);
});

test.runIf(hasSandbox())("the manual's three commands take a zipped download to a filled gradebook", () => {
  const playing = (pick) => `import { legalMoves } from "abax/mancala";
export const getmove = (board, player, { rules }) => legalMoves(rules, { board, player, quietMoves: 0 }).at(${pick});`;
  const files = {
    "aaaann_1_501_ann-mancala.mjs": `// Ann's\n${playing(0)}`,
    "bbbbob_LATE_2_502_bob-mancala.mjs": `// Bob's\n${playing(0)}`,
    "team_3_3_503_trio-mancala.mjs": playing(-1),
    "eeeeve_5_505_eve-mancala.mjs": 'export function getmove() { throw new Error("out of ideas"); }',
    "ffffay_6_506_fay-mancala.mjs": "",
    "teams.csv": "team,name\nTeam 3,trio\nTeam 3,4\n",
  };
  const students = ["Aaa, Ann", "Bbb, Bob", "Ccc, Cat", "Ddd, Dan", "Eee, Eve", "Fff, Fay"];
  const cwd = folderOf({
    "submissions.zip": zipSync(
      Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])),
    ),
    "export.csv": `Student,ID,Section,Mancala (9)\n${students.map((name, i) => `"${name}",${i + 1},A,\n`).join("")}`,
  });
  const run = (command) => abax(command.split(" "), { cwd });
  expect(run("check submissions.zip").stdout).toContain("5 hand-ins, 2 with problems");
  const played = run("league run submissions.zip --out league --time 1");
  expect(played.stderr).toMatch(/180 games to play[^]*that may take/);
  const { stdout } = run("grades league --gradebook export.csv --column Mancala --scale 60,100 --out upload.csv");
  expect(stdout).toMatch(/Bbb, Bob +2 +\d+ +±\d+ +bob .* late/);
  expect(stdout).toMatch(/Eee, Eve +5 +eve never made a legal move .*out of ideas/);
  expect(stdout).toMatch(/Fff, Fay +6 +fay never made a legal move/);
  const lines = readFileSync(join(cwd, "upload.csv"), "utf8").trim().split("\n");
  const [ann, bob, cat, dan, eve, fay] = lines.slice(1).map((line) => line.split(",").at(-1));
  for (const cell of [ann, bob, cat]) expect(cell).toMatch(/^([6-9]\d|100)$/);
  expect([dan, eve, fay, Math.max(ann, bob, cat)]).toEqual([cat, "", "", 100]);
});
