import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fillGradebook, runTournament } from "../src/arena/index.js";
import { abax, abaxError, root, scratchFolder } from "./support/cli.js";
import { hasPosixFiles } from "./support/programs.js";
import { folderOf, randomRunner, rankedRunner, SMALL_RULES } from "./support/tournament.js";

const sample = (name) => readFileSync(join(root, "test/samples/gradebooks", name), "utf8");
const CANVAS = sample("canvas-gradebook.csv");
const MOODLE = sample("moodle-grading-worksheet.csv");

/** A finished cup's folder with this ranking, for up to five entrants. */
async function cup(names, { handIns, ...options } = {}) {
  const files = Object.fromEntries(names.map((name) => [`${name}-mancala.mjs`, `// ${name}`]));
  const out = scratchFolder();
  await runTournament({ handIns: folderOf(files), out, runner: rankedRunner(names), ...options });
  return folderOf(handIns ? { "students.json": JSON.stringify({ version: 1, handIns }) } : {}, out);
}

const handIn = (system, entrant, id, fullName) => ({
  entrant,
  system,
  path: `in/${entrant}`,
  students: [{ id, fullName }],
  late: null,
});

async function fill(results, contents, options) {
  const folder = folderOf({ "in.csv": contents });
  const [gradebook, out] = [join(folder, "in.csv"), join(folder, "out.csv")];
  const report = await fillGradebook({ results, gradebook, out, column: "Mancala", scale: [60, 100], ...options });
  const byId = Object.fromEntries(report.grades.map(({ id, grade }) => [id, grade]));
  return { ...report, byId, bytes: readFileSync(out), text: readFileSync(out, "utf8") };
}

test("Canvas is joined by id, whatever the entrants call themselves", async () => {
  const handIns = [handIn("canvas", "bob", "1001"), handIn("canvas", "ann", "1002"), handIn("canvas", "dan", "7")];
  const report = await fill(await cup(["bob", "dan", "ann"], { handIns }), CANVAS, { scale: [60, 110] });
  expect(report.text).toBe(CANVAS.replace("1,10.00,,", "1,10.00,110,").replace("8.50,,", "8.50,60,"));
  expect(report).toMatchObject({
    column: "Mancala (9001)",
    grades: [{ name: "Aaa, Ann", id: "1001" }, { id: "1002" }],
    withoutHandIn: [{ id: "1003" }, { id: "1004" }],
    withoutStudent: [{ entrant: "dan", grade: 85 }],
    warnings: expect.arrayContaining([expect.stringContaining("maximum is 100")]),
  });
});

test("Moodle is joined by participant, and a group's number is never taken for one", async () => {
  const cupOf = (a, b) =>
    cup(["a", "b"], { handIns: [handIn("moodle", "a", "7002", a), handIn("moodle", "b", "7001", b)] });
  const results = await cupOf("Bob Bbb", "Ann Aaa");
  const { text } = await fill(results, MOODLE, { column: "grade" });
  expect(text).toBe(MOODLE.replace('grading",,', 'grading",60,').replace('late",,', 'late",100,'));
  const german = "Kennung,Vollständiger Name,Bewertung\nTeilnehmer/in7001,Ann Aaa,\n";
  expect((await fill(results, german, { column: "Bewertung", idColumn: "Kennung" })).grades).toMatchObject([
    { grade: 60 },
  ]);
  const ofGroups = await cupOf("Red", "Blue");
  expect((await fill(ofGroups, MOODLE, { column: "grade" })).text).toBe(MOODLE);
  const groups = "Identifier,Full name,Group,Mancala\nP 7001,A,Red,\nP 7002,B,Green,\nP 7003,C,Red,\n";
  expect((await fill(ofGroups, groups)).byId).toEqual({ "P 7001": 100, "P 7003": 100 });
  await expect(fill(results, CANVAS)).rejects.toThrow("no column for moodle's ids");
});

const title = "Mancala [Total Pts: 100 Score] |9001";
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const tabbed = (a, b) => `"Last Name"\t"Username"\t"${title}"\r\n"Å"\t"ann"\t"${a}"\r\n"B"\t"bob"\t"${b}"\r\n`;
test.each([
  ["UTF-16", (a, b) => utf16(tabbed(a, b))],
  ["big-endian UTF-16", (a, b) => utf16(tabbed(a, b)).swap16()],
  ["Windows-1252", (a, b) => Buffer.from(`Name,Login,Mancala\rÅsa,ann,${a}\rZoë,bob,${b}`, "latin1")],
  ["a first column", (a, b) => `\ufeffMancala,login,note\n${a},ann,"é\n""x"""\r\n\n${b},bob,5" disk`],
  ["semicolons", (a, b) => `Class list\nlogin;Mancala\nann;${a}\nbob;${b.replace(".", ",")}\n`],
  [
    "commas in its names",
    (a, b) => `Student;login;Mancala\nA, Ann;ann;${a}\nStudent, Bob;bob;${b.replace(".", ",")}\n`,
  ],
  ["semicolons and points", (a, b) => `login;x;Mancala\nann;1.5;${a}\nbob;2;${b}\n`],
  ["quoted decimal commas", (a, b) => `login,x,Mancala\nann,"1,5",${a}\nbob,2,${b && '"2,5"'}\n`],
  ["short rows", (a, b) => `login,x,Mancala\nann${a && `,,${a}`}\n"bob",2${b && `,${b}`}`],
])("a file with %s keeps every other byte", async (_, file) => {
  const { bytes } = await fill(await cup(["ann", "bob"]), file("", ""), { scale: [2.5, 10] });
  expect(bytes.toString("latin1")).toBe(Buffer.from(file("10", "2.5")).toString("latin1"));
});

test("filled cells are kept, and only numbers can be overwritten", async () => {
  const results = await cup(["a", "b", "c"]);
  const file = "id,Mancala\na,EX\nb,7\nc,Needs Grading\n";
  expect(await fill(results, file)).toMatchObject({
    text: "id,Mancala\na,EX\nb,7\nc,60\n",
    kept: [{ cell: "EX" }, { cell: "7" }],
  });
  expect(await fill(results, file, { overwrite: true })).toMatchObject({
    text: "id,Mancala\na,EX\nb,80\nc,60\n",
    grades: [{ replaced: "7" }, { grade: 60 }],
  });
});

test("a doubtful match gets no grade", async () => {
  const file = "name,login,Mancala\nAnn,x1,\nZed,ann,\nBob B,bobby,\nCy,cy2,\n";
  const report = await fill(await cup(["ann", "bob", "cy", "cy2"]), file);
  expect(report).toMatchObject({ text: file, grades: [], withoutStudent: [{ entrant: "ann" }, { entrant: "bob" }] });
  expect(report.ungraded.map(({ name }) => name)).toEqual(["Ann", "Zed", "Cy"]);
});

test.each([
  ["id,Mancala (1),Mancala (2)\na,,", {}, "give the whole title"],
  ["id,Chess\na,", {}, 'The titles are "id", "Chess"'],
  ["name,Mancala\nAaa, Ann,5", {}, "line 2 has more cells"],
  ['id,Mancala\n"a,', {}, "never closed"],
  [CANVAS, { column: "Final Score" }, "is a total"],
  [CANVAS, { column: "ID" }, "says who a student is"],
  [CANVAS, { by: "score" }, "a cup has no scores"],
  [CANVAS, { scale: [100, 60] }, "the lower first"],
])("refusal %#", async (file, options, message) => {
  await expect(fill(await cup(["a", "b"]), file, options)).rejects.toThrow(message);
});

test("the command grades a real cup, but not an unfinished one, and never writes over its input", async () => {
  const folder = folderOf({ "in.csv": CANVAS, "in/ann-mancala": "a", "in/bob-mancala": "b", "in/cat-mancala": "c" });
  const out = scratchFolder();
  await runTournament({
    handIns: join(folder, "in"),
    out,
    rules: SMALL_RULES,
    runner: randomRunner(),
    withdraw: ["cat"],
  });
  const command = ["grades", out, "--gradebook", "in.csv", "--column", "Mancala", "--scale", "60,100", "--out"];
  if (hasPosixFiles()) {
    symlinkSync("in.csv", join(folder, "link.csv"));
    expect(abaxError([...command, "link.csv"], { cwd: folder })).toContain("give --out another file");
  }
  expect(abax([...command, "up.csv"], { cwd: folder }).stdout).toMatch(
    /cat was withdrawn[^]*Ddd, Dan[^]*up.csv has 2 grades/,
  );
  expect(existsSync(join(folder, "up.csv"))).toBe(true);
  rmSync(join(out, "games"), { recursive: true });
  await expect(fill(out, CANVAS)).rejects.toThrow("not finished");
});

test("an anonymous hand-in is not matched by the name that its author chose", async () => {
  const handIns = [handIn("canvas", "ann", "1001"), { ...handIn("canvas", "bob"), students: [] }];
  const { byId, withoutStudent } = await fill(await cup(["bob", "ann"], { handIns }), CANVAS);
  expect([byId, withoutStudent]).toMatchObject([{ 1001: 60 }, [{ entrant: "bob" }]]);
  expect(byId).not.toHaveProperty("1002");
});
