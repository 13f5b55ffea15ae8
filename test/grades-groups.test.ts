import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseGradebook } from "../src/arena/grades/gradebook.js";
import { fillGradebook, runLeague, runTournament } from "../src/arena/index.js";
import { readIntake } from "../src/arena/intake/read-intake.js";
import { readRoster, readStudents } from "../src/arena/store/students.js";
import { abax, abaxError, root, scratchFolder } from "./support/cli.js";
import { folderOf, randomRunner, SMALL_RULES } from "./support/tournament.js";

const sample = (name) => readFileSync(join(root, "test/samples", name), "utf8");
const programs = (paths) => Object.fromEntries(paths.map((path) => [path, `; ${path}`]));
const fileOf = (text) => join(folderOf({ "file.csv": text }), "file.csv");

/** A cup gives each of two entrants another grade. */
async function play(paths, teams) {
  const handIns = folderOf({ ...programs(paths), ...(teams && { "teams.csv": `team,name\n${teams}` }) });
  const out = scratchFolder();
  await runTournament({ handIns, out, rules: SMALL_RULES, runner: randomRunner(), onWarning() {} });
  return out;
}

/** `whose` gives the entrant whose grade each student has. */
async function grade(results, text, options) {
  const out = join(scratchFolder(), "out.csv");
  const gradebook = fileOf(text);
  const report = await fillGradebook({ results, gradebook, out, column: "Grade", scale: [60, 100], ...options });
  const whose = Object.fromEntries(report.grades.map(({ id, entrant }) => [id, entrant]));
  return { ...report, whose, listed: report.withoutStudent.map(({ reason }) => reason) };
}

describe("Canvas", () => {
  const GRADEBOOK = [
    "Student,ID,SIS Login ID,Grade (9)",
    '"Lee, Ann",1001,alee,',
    '"Ray, Bob",1002,bray,',
    '"Fox, Cat",1003,cfox,',
    '"Fox, Cat",1004,cfox2,',
    '"Zed, Cy",2,czed,',
    '"Orr, Di",2026,dorr,',
  ].join("\n");
  const ANN = "red_1001_5001_ann-mancala.ss";
  const BOB = "blue_1002_5002_bob-mancala.ss";

  test.each([
    ["a group's number", ["team_1_1001_5001_ann-mancala.ss", "team_2_1002_5002_bob-mancala.ss"]],
    ["a late group's number", [ANN, "team_2_LATE_1002_5002_bob-mancala.ss"]],
    ["one number in two groups", ["red_2026_1001_5001_ann-mancala.ss", "blue_2026_1002_5002_bob-mancala.ss"]],
    ["a group with two files", [ANN, "blue_2026_1002_5002_bob-mancala.ss", "blue_2026_1002_5003_notes.txt"]],
    ["a number in a helper's name", [ANN, "blue_1002_5001_2026_notes.txt", "blue_1002_5002_bob-mancala.ss"]],
  ])("%s is not taken for an id", async (_, paths) => {
    expect((await grade(await play(paths), GRADEBOOK)).whose).toEqual({ 1001: "ann", 1002: "bob" });
  });

  test("the gradebook decides between two readings, or the hand-in is listed", async () => {
    const results = await play([
      "leeann_1001_1003_77_ann-mancala.ss",
      "blue_2026_1002_5002_bob-mancala.ss",
      "foxcat_1004_5003_2026_rob-mancala.ss",
      "team_2_1999_5004_gone-mancala.ss",
    ]);
    const { whose, listed } = await grade(results, GRADEBOOK);
    expect(whose).toEqual({ 1001: "77_ann", 1004: "2026_rob" });
    expect(listed.sort()).toEqual([expect.stringContaining("2 or 1999"), expect.stringContaining("2026 or 1002")]);
  });

  test("teams.csv settles a hand-in that is in doubt", async () => {
    const results = await play([ANN, "blue_2026_1002_5002_bob-mancala.ss"], "Blue,5002_bob\nBlue,1002");
    expect((await grade(results, GRADEBOOK)).whose).toEqual({ 1001: "ann", 1002: "5002_bob" });
  });

  test("an entrant keeps the name that it got when its id was read otherwise", async () => {
    const path = "team_1_1001_5001_ann-mancala.ss";
    const earlierStudents = [{ entrant: "5001_ann", system: "canvas", path, key: "1", students: [], late: false }];
    const { students } = await readIntake(
      { handIns: folderOf(programs([path])) },
      { game: "mancala", earlierStudents },
    );
    expect(students).toMatchObject([{ entrant: "5001_ann", students: [{ id: "1001" }] }]);
  });

  test("teams.csv names the other members by any id, and those that fit nobody or several are listed", async () => {
    const teams = 'Red,ann\nRed,1003\nRed,"Zed, Cy"\nRed,"Fox, Cat"\nBlue,bray\nBlue,CFOX2\nGreen,nobody\nGreen,dorr';
    const { whose, grades, listed, withoutHandIn } = await grade(await play([ANN, BOB], teams), GRADEBOOK);
    expect(whose).toEqual({ 1001: "ann", 1003: "ann", 2: "ann", 1002: "bob", 1004: "bob" });
    expect(new Set(grades.map(({ entrant, grade }) => `${entrant} ${grade}`)).size).toBe(2);
    expect(listed).toEqual([expect.stringMatching(/"Fox, Cat".* lines 4, 5/), expect.stringContaining('"nobody"')]);
    expect(withoutHandIn).toMatchObject([{ id: "2026" }]);
  });

  test("a member whose own hand-in was left out gets the team's grade", async () => {
    const results = await play([ANN, BOB, "foxcat_1003_5003_notes.txt"], "Red,ann\nRed,1003");
    expect((await grade(results, GRADEBOOK)).whose).toEqual({ 1001: "ann", 1002: "bob", 1003: "ann" });
  });

  test("a team with several programs gets its best one's grade, whether it names entrants or students", async () => {
    const byIds = await grade(await play([ANN, BOB], "Red,1001\nRed,1002\nRed,1003"), GRADEBOOK);
    expect(byIds.grades.map(({ grade }) => grade)).toEqual([100, 100, 100]);
    const { grades } = await grade(await play([ANN, BOB], "Red,ann\nRed,bob\nRed,1001\nRed,1003"), GRADEBOOK);
    expect(grades.map(({ grade }) => grade)).toEqual(Array(3).fill(grades[0].grade));
  });

  test("a team that shares a program with another gets no grade from it", async () => {
    const { whose, ungraded } = await grade(await play([ANN, BOB], "Red,1001\nRed,1002\nBlue,bob"), GRADEBOOK);
    expect(whose).toEqual({});
    expect(ungraded[0].reason).toContain("shares a program with another team");
  });

  test("an entrant with a classmate's login for a name does not bring that classmate in", async () => {
    const results = await play(["red_1001_5001_cfox-mancala.ss", BOB], "Red,cfox\nRed,1004");
    const { whose, listed } = await grade(results, GRADEBOOK);
    expect(whose).toEqual({ 1001: "cfox", 1002: "bob", 1004: "cfox" });
    expect(listed).toEqual([expect.stringContaining('not "Fox, Cat"')]);
  });
});

describe("Moodle", () => {
  const playAs = (ann, bob) =>
    play([`${ann}_assignsubmission_file/ann-mancala.ss`, `${bob}_assignsubmission_file/bob-mancala.ss`]);
  const worksheet = (...groups) =>
    ["Identifier,Full name,Group,Grade", ...groups.map((group, i) => `P ${i + 1},Student ${i},${group},`)].join("\n");

  test.each([
    ["Team_A", "Team A_2"],
    ["Ann & Bob", "Ann  Bob_2"],
    ["Ann & Bob", "Ann amp; Bob_2"],
    ["Lab 1: Tom's a/b", "Lab 1 Toms ab_2"],
    ["Default group", "Default group"],
  ])("the group %s is found from %s", async (group, folder) => {
    const { whose } = await grade(await playAs(folder, "Blue_1"), worksheet(group, "Blue", group));
    expect(whose).toEqual({ "P 1": "ann", "P 2": "bob", "P 3": "ann" });
  });

  test("a group that is renamed, or that has another's name in the download, gets no grade", async () => {
    const { whose, listed } = await grade(await playAs("A B_1", "Old_3"), worksheet("A_B", "A B", "New"));
    expect([whose, listed.length]).toEqual([{}, 2]);
  });

  test("a group's number is not a student's, even with the column of groups removed", async () => {
    const { whose, listed } = await grade(await playAs("Red_1", "Blue_2"), "Identifier,Grade\nP 1,\nP 2,");
    expect([whose, listed.length]).toEqual([{}, 2]);
  });

  test("in another language, nothing is written until the column of groups is named", async () => {
    const results = await playAs("Rot_12", "Blau_13");
    const rows = ["Rot", "Blau", "Rot", "Blau"].map((group, i) => `Teilnehmer/in${11 + i},${group},\n`);
    const gradebook = fileOf(`ID,Gruppe,Bewertung\n${rows.join("")}`);
    const out = join(scratchFolder(), "out.csv");
    const command = ["grades", results, "--gradebook", gradebook, "--scale", "60,100", "--out", out];
    command.push("--column", "Bewertung", "--id-column", "ID");
    expect(abaxError(command)).toMatch(/"Gruppe".*--group-column/);
    expect(existsSync(out)).toBe(false);
    const { grades } = JSON.parse(abax([...command, "--group-column", "Gruppe", "--json"]).stdout);
    expect(grades.map(({ entrant }) => entrant)).toEqual(["ann", "bob", "ann", "bob"]);
  });

  test.each([
    ["by name", "Ann Åberg_11", "Bob OHara_12"],
    ["anonymously", "Teilnehmerin_11", "Teilnehmerin_12"],
    ["with a group first", "Rot-Ann Åberg_11", "Rot-Bob OHara_12"],
  ])("students who hand in %s are found in another language", async (_, ann, bob) => {
    const text = "Kennung,Vollständiger Name,Grade\nTeilnehmer/in11,Ann Åberg,\nTeilnehmer/in12,Bob O'Hara,\n";
    const results = await playAs(ann, bob);
    for (const file of [text, Buffer.from(text, "latin1")]) {
      const { whose } = await grade(results, file, { idColumn: "Kennung" });
      expect(whose).toEqual({ "Teilnehmer/in11": "ann", "Teilnehmer/in12": "bob" });
    }
  });

  test("late hand-ins and drafts are marked", async () => {
    const text = sample("gradebooks/moodle-grading-worksheet.csv").replace(
      "Submitted for grading",
      "Draft (not submitted)",
    );
    const flags = ["--gradebook", fileOf(text), "--column", "Grade", "--scale", "60,100"];
    const results = await playAs("Ann Aaa_7001", "Bob Bbb_7002");
    const { stdout } = abax(["grades", results, ...flags, "--out", join(scratchFolder(), "out.csv")]);
    expect(stdout).toMatch(/Ann Aaa .*Draft \(not submitted\)\n.*Bob Bbb .*late\n/);
  });
});

describe("Brightspace", () => {
  const GRADEBOOK = [
    "OrgDefinedId,Username,Last Name,First Name,Grade Points Grade <Numeric MaxPoints:50>,End-of-Line Indicator",
    "#1,#bkim,Kim,Bo,,#",
    "#2,#aoneil,O'Neil,Ann,,#",
    "#3,#cfox,Fox,Cat,,#",
    "#4,#cfox2,Fox,Cat,,#",
  ].join("\n");
  const named = (label, i) => `${i + 1}-117734 - ${label} - Jan 5, 2026 1230 PM - p${i}-mancala.ss`;

  test("a hand-in goes by the name, and not by its id or to one of two namesakes", async () => {
    const { whose, listed, warnings } = await grade(
      await play(["Ann ONeil", "Bo Kim", "Cat Fox"].map(named)),
      GRADEBOOK,
    );
    expect(whose).toEqual({ "#aoneil": "p0", "#bkim": "p1" });
    expect(listed).toEqual(['lines 4, 5 each have the name "Cat Fox"']);
    expect(warnings).toContain("the grades go up to 100, but the column's maximum is 50");
  });

  test("a login or an id beside the name tells namesakes apart", async () => {
    const { whose } = await grade(await play(["cfox2 Cat Fox", "3 - Cat Fox"].map(named)), GRADEBOOK);
    expect(whose).toEqual({ "#cfox2": "p0", "#cfox": "p1" });
  });

  test("a plain folder goes by the login, and the list has each pseudonym", async () => {
    const out = await play(["bkim-mancala.ss", "cfox2-mancala.ss"]);
    const { whose, grades } = await grade(out, GRADEBOOK);
    expect(whose).toEqual({ "#bkim": "bkim", "#cfox2": "cfox2" });
    for (const { pseudonym } of grades)
      expect(readFileSync(join(out, "results.html"), "utf8")).toContain(`"${pseudonym}"`);
  });
});

describe("the gradebook", () => {
  test("Blackboard's cells that wait for a grade count as empty", async () => {
    const text = "Username,Grade\nann,Needs Grading(99.00)\nbob,Needs Grading\n";
    expect((await grade(await play(["ann-mancala.ss", "bob-mancala.ss"]), text)).whose).toEqual({
      ann: "ann",
      bob: "bob",
    });
  });

  test("a cell is found after cells with separators, quotes and line breaks in them", () => {
    const file = (a, b) => `ID,x,y,Grade,z\r\n1,"é,\r\n"",",5" a,${a},","\r\n2,",,",,"${b}"\r\n`;
    const { sheet, students, column } = parseGradebook(Buffer.from(file("", "1,5")), "Grade");
    const changed = sheet.withChanges(students.map((row) => ({ row, column, text: "7" })));
    expect(Buffer.from(changed).toString()).toBe(file("7", "7"));
  });

  test.each([
    ["rows", "1,\n".repeat(100_000)],
    ["columns", ",".repeat(16_384)],
  ])("too many %s are refused", (_, rest) => {
    expect(() => parseGradebook(Buffer.from(`ID,Grade\n${rest}`), "Grade")).toThrow("over the limit");
  });
});

describe.each([
  ["a cup", runTournament],
  ["a league", runLeague],
])("%s remembers its teams", (_, run) => {
  const setUp = (files) => {
    const handIns = folderOf({ ...programs(["ann-mancala.ss", "bob-mancala.ss"]), ...files });
    const out = scratchFolder();
    const teamsAfter = async (teams) => {
      await run({ handIns, out, teams, seed: 1, rules: SMALL_RULES, runner: randomRunner(), onWarning() {} });
      return readFileSync(join(out, "results.csv"), "utf8").match(/Red|Blue/g);
    };
    return { handIns, out, teamsAfter };
  };
  const both = (team) => `team,name\n${team},ann\n${team},bob\n${team},1003\n`;

  test("until it is given others, whatever is among the hand-ins", async () => {
    const { teamsAfter } = setUp({ "teams.csv": both("Blue") });
    expect(await teamsAfter(fileOf(both("Red")))).toEqual(["Red", "Red"]);
    expect(await teamsAfter()).toEqual(["Red", "Red"]);
    expect(await teamsAfter(fileOf("team,name\n"))).toBe(null);
    expect(await teamsAfter()).toBe(null);
  });

  test("when teams.csv is edited and then removed", async () => {
    const { handIns, out, teamsAfter } = setUp({ "teams.csv": both("Blue") });
    await teamsAfter();
    writeFileSync(join(handIns, "teams.csv"), both("Red"));
    expect(await teamsAfter()).toEqual(["Red", "Red"]);
    rmSync(join(handIns, "teams.csv"));
    expect(await teamsAfter()).toEqual(["Red", "Red"]);
    expect([...(await readRoster(out)).teams.keys()]).toEqual(["ann", "bob", "1003"]);
  });

  test("from the results of a release that stored none", async () => {
    const { out, teamsAfter } = setUp();
    await teamsAfter(fileOf(both("Red")));
    writeFileSync(join(out, "students.json"), JSON.stringify({ version: 1, handIns: await readStudents(out) }));
    expect(await teamsAfter()).toEqual(["Red", "Red"]);
  });
});

test.each([
  [1, undefined],
  [2, "Red"],
])("version %i of students.json opens", async (version, team) => {
  const folder = folderOf({ "students.json": sample(`students-v${version}.json`) });
  expect(await readStudents(folder)).toMatchObject([{ entrant: "ann", students: [{ id: "1001" }], late: true }]);
  expect((await readRoster(folder)).teams?.get("ann").team).toBe(team);
});
