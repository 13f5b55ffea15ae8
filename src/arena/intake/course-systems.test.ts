import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/cli.js";
import { hasPosixFiles, hasProgram } from "../../../test/support/programs.js";
import { folderOf, randomRunner, SMALL_RULES, storedGames } from "../../../test/support/tournament.js";
import { checkClass } from "../check/check-class.js";
import { sourcesOf } from "../entrants/entrant.js";
import { runLeague } from "../league/run.js";
import { readStudents } from "../store/students.js";
import { runTournament } from "../cup/run.js";
import { readHandIns } from "./hand-ins.js";
import { readIntake } from "./read-intake.js";

const intakeOf = (options, context) => readIntake(options, { game: "mancala", ...context });

const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, data]) => [path, Buffer.from(data)])));
const zipped = (files) => join(folderOf({ "download.zip": zipOf(files) }), "download.zip");
const textsOf = (entrant) =>
  Object.fromEntries([...sourcesOf(entrant).files].map(([path, bytes]) => [path, Buffer.from(bytes).toString()]));
const namesOf = ({ entrants }) => entrants.map(({ name }) => name);

const ANN = { "ann-mancala.py": "import search", "search.py": "helper" };
const under = (prefix, files = ANN) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [prefix + path, text]));
const ATTEMPT = "Lab_2_a_nn_attempt_2026-01-23-11-51-00";
const canvas = { system: "canvas", students: [{ id: "1001", fullName: "åbergann" }] };
const brightspace = { system: "brightspace", key: "483920", students: [{ fullName: "Bo Kim" }] };
const moodle = { system: "moodle", students: [{ id: "7001", fullName: "Ann Åberg" }], late: null };

describe.each([
  ["a folder", folderOf],
  ["a zip", zipped],
])("in %s", (_, deliver) => {
  test.each([
    ["Canvas", under("åbergann_1001_5001_"), { ...canvas, late: false }],
    [
      "Canvas, late and resubmitted",
      {
        "åbergann_1001_5001_ann-mancala.py": "old",
        "åbergann_LATE_1001_5008_ann-mancala-1.py": "import search",
        "åbergann_LATE_1001_5009_search-0f8fad5b-d9cb-469f-a165-70867728950e.py": "helper",
      },
      { ...canvas, late: true },
    ],
    ["Canvas, in a zip", { "åbergann_1001_5001_Ann Åberg (1).zip": zipOf(under("Ann Åberg/")) }, canvas],
    ["Canvas, anonymous", under("LATE_anon_x7Kq2_5001_"), { system: "canvas", students: [], late: true }],
    ["Moodle", under("Ann Åberg_7001_assignsubmission_file/ann-mancala/"), moodle],
    ["an older Moodle", under("Ann Åberg_7001_assignsubmission_file_/"), moodle],
    [
      "Moodle without folders",
      { ...under("Ann Åberg_7001_assignsubmission_file_"), "Ann Åberg_7001_assignsubmission_onlinetext_a.html": "" },
      moodle,
    ],
    [
      "an older Moodle's group",
      { ...under("Red-Ann_7001_assignsubmission_file_/"), ...under("Red-Bo_7002_assignsubmission_file_/") },
      { group: "Red", students: [{ id: "7001" }, { id: "7002" }] },
    ],
    [
      "Blackboard",
      {
        "Lab_2_a_nn_attempt_2026-01-22-09-00-00_old-mancala.py": "old",
        [`${ATTEMPT}_ann-mancala.py`]: "import search",
        [`${ATTEMPT}_s3arch.py`]: "helper",
        [`${ATTEMPT}.txt`]: `Name: Ann Åberg (a_nn)\r\n\tOriginal filename: search.py\r\n\tFilename: ${ATTEMPT}_s3arch.py\r\n`,
      },
      { system: "blackboard", students: [{ id: "a_nn", fullName: "Ann Åberg" }] },
    ],
    ["Brightspace", under("483920-117734 - Bo Kim - Jan 5, 2026 1230 PM - "), brightspace],
    [
      "Brightspace, with a folder for each attempt",
      {
        "483920-117734 - Bo Kim - Dec 30, 2025 1100 PM/ann-mancala.py": "oldest",
        "483920-117734 - Bo Kim - Jan 5, 2026 1230 PM/old-mancala.py": "old",
        ...under("483920-117734 - Bo Kim - Jan 5, 2026 105 PM/"),
        "index.html": "",
      },
      brightspace,
    ],
    ["Brightspace, in French", { "483920-117734 - Bo Kim - 5 février 2026 1330 - a - b.zip": zipOf(ANN) }, brightspace],
    [
      "Gradescope",
      {
        ...under("export/submission_9001/"),
        "export/submission_metadata.yml":
          "---\nsubmission_9001:\n  :submitters:\n  - :name: Ann\n    :sid: 007\n  - :name: Bo\n    :sid:\n    :email: bo@example.edu\n",
      },
      { system: "gradescope", key: "9001", students: [{ id: "007" }, { fullName: "Bo", email: "bo@example.edu" }] },
    ],
    [
      "GitHub Classroom",
      {
        ...under("lab-submissions/lab-octo/", { ...ANN, "examples/base-mancala.ss": "", ".git/HEAD": "" }),
        "grades.csv": "github_username,roster_identifier,student_repository_name\nocto,s123,lab-octo\n",
      },
      { system: "classroom", students: [{ id: "s123" }] },
    ],
    ["a folder of any name", under("Ann Åberg/"), { system: "plain", students: [] }],
    ["a zip of any name", { "Ann Åberg.zip": zipOf(ANN) }, { system: "plain" }],
  ])("%s gives the student's own files as one entrant", async (_, files, record) => {
    const { entrants, students } = await intakeOf({ handIns: deliver(files), exclude: ["examples"] });
    expect(entrants.map(textsOf)).toEqual([ANN]);
    expect(entrants[0]).toMatchObject({ name: "ann", fileName: "ann-mancala.zip" });
    expect(students).toMatchObject([{ entrant: "ann", ...record }]);
  });

  test("teams.csv is read", async () => {
    const { teams } = await intakeOf({ handIns: deliver({ ...ANN, "teams.csv": "team,name\nRed,ann" }) });
    expect(teams.get("ann").team).toBe("Red");
  });
});

test("attempts whose dates cannot be read are not guessed at", async () => {
  const attempts = ["5 février", "9 janvier"].map((day) => [`1-2 - Bo Kim - ${day} 2026 1330 - bo-mancala.py`, day]);
  const { students } = await intakeOf({ handIns: folderOf(Object.fromEntries(attempts)) });
  expect(students).toMatchObject([{ entrant: null, leftOut: expect.stringContaining("cannot read their dates") }]);
});

describe.each([
  ["a plain folder", ""],
  ["a student's folder", "Dan Roe/"],
  ["Canvas", "roedan_1004_5004_"],
])("in %s", (_, prefix) => {
  test.each(["dan_mancala.py", "dan-mancala.py.txt", "dan mancala.py", "dan_Mancala.py-1.txt"])(
    "%s plays",
    async (name) => {
      for (const files of [{ [name]: "dan" }, { "hw.zip": zipOf({ [name]: "dan" }) }]) {
        const { entrants } = await intakeOf({ handIns: folderOf(under(prefix, files)) });
        expect(entrants.map(textsOf)).toEqual([{ "dan-mancala.py": "dan" }]);
      }
    },
  );

  test.runIf(prefix)("a misnamed file beside a main file stays a helper", async () => {
    const files = { ...ANN, "my_mancala.py": "rules" };
    expect((await intakeOf({ handIns: folderOf(under(prefix, files)) })).entrants.map(textsOf)).toEqual([files]);
  });
});

test("one student's zips share one limit", async () => {
  const large = zipSync(
    { "eve-mancala.py": new Uint8Array(), "table.bin": new Uint8Array(33 * 2 ** 20) },
    { level: 1 },
  );
  const files = { "a_1_501_ann-mancala.py": "", "e_2_601_v1.zip": large, "e_2_602_v2.zip": large };
  expect((await intakeOf({ handIns: zipped(files) })).students).toMatchObject([
    { entrant: "ann" },
    { leftOut: "it is over the limit of 64 MiB" },
  ]);
});

describe.runIf(hasProgram("tar", "tar") && hasProgram("gzip", "gzip"))("an archive that tar made", () => {
  const files = { ...ANN, [`${"données/".repeat(14)}book.txt`]: "book" };
  const tarOf = (flags) => execFileSync("tar", [...flags, "-cf", "-", "-C", folderOf(under("hw/", files)), "."]);
  const read = (name, tar) => intakeOf({ handIns: folderOf({ [name]: tar }) });

  test.each([
    ["hw.tar.gz", ["-z"]],
    ["lee_1_501_hw.tar-1.gz", ["-z", "--format=pax"]],
    ["hw.tar", ["--format=ustar"]],
  ])("plays as %s", async (name, flags) => {
    expect((await read(name, tarOf(flags))).entrants.map(textsOf)).toEqual([files]);
  });

  test("is left out if it is cut short, damaged or too large", async () => {
    const tar = tarOf([]);
    const bad = [tar.subarray(0, 1024), Buffer.from(tar).fill(1, 520, 521), tarOf(["-z"]).subarray(0, 100)];
    for (const bytes of bad) expect((await read("hw.tgz", bytes)).leftOut[0].message).toContain("not a tar file");
    const large = gzipSync(Buffer.alloc(65 * 2 ** 20), { level: 1 });
    expect((await read("hw.tgz", large)).leftOut[0].message).toContain("64 MiB");
  });
});

test("a number in a helper's name stays where it is the student's own", async () => {
  const files = { "ann-mancala.py": "open('table-8.txt')", "table-8.txt": "", "book-1.txt": "", "book-2.txt": "" };
  const { entrants } = await intakeOf({ handIns: folderOf(under("ann_1001_5001_", files)) });
  expect(textsOf(entrants[0])).toEqual(files);
});

test.runIf(hasPosixFiles())("each bad hand-in is left out with its reason, and the rest play", async () => {
  const handIns = folderOf({
    "a_1_501_ann-mancala (1).ss": "",
    "b_2_502_big-mancala.ss": "",
    "c_3_503_cy.zip": "no zip",
    "d_4_text.html": "",
    "e_5_505_e.zip": zipOf({ "../e-mancala.ss": "" }),
    "f_6_506_f-mancala.ss": "",
    "f_6_507_g-mancala.ss": "",
    "submission_7/h-mancala.ss": "",
  });
  truncateSync(join(handIns, "b_2_502_big-mancala.ss"), 65 * 2 ** 20);
  symlinkSync("../f_6_506_f-mancala.ss", join(handIns, "submission_7/data"));
  const intake = await intakeOf({ handIns });
  expect(namesOf(intake)).toEqual(["ann"]);
  const reasons = ["64 MiB", "not a zip", "no main file", "leads out", "two main files", "a link"];
  const expected = reasons.map((reason) => expect.stringContaining(reason));
  expect(intake.skipped.filter(({ leftOut }) => leftOut).map(({ reason }) => reason)).toEqual(expected);
  expect(intake.students.filter(({ entrant }) => entrant === null).map(({ leftOut }) => leftOut)).toEqual(expected);
});

test("students who chose one name all play, and keep their names as others come and go", async () => {
  const handIns = folderOf({ "b_2_502_bot-mancala.ss": "b", "c_3_503_bot-mancala.ss": "c" });
  const first = await intakeOf({ handIns });
  expect(namesOf(first)).toEqual(["bot", "bot-2"]);
  rmSync(join(handIns, "b_2_502_bot-mancala.ss"));
  folderOf({ "a_1_501_bot-mancala.ss": "a" }, handIns);
  expect(namesOf(await intakeOf({ handIns }, { earlierStudents: first.students }))).toEqual(["bot-3", "bot-2"]);
});

test("a starter in every clone, and a glob that matches nothing, are warned of", async () => {
  const warnings = [];
  const starter = { "base-mancala.ss": "" };
  const handIns = folderOf({ ...under("submission_1/", starter), ...under("submission_2/", starter) });
  await intakeOf({ handIns, exclude: ["bsae*"] }, { onWarning: (message) => warnings.push(message) });
  expect(warnings.join("\n")).toMatch(/matches bsae\*\nbase, base-2 have the same base-mancala.ss/);
});

const CLASS = { "aaaann_1001_5001_ann-mancala.ss": "1", "bbbbob_LATE_1002_5002_bob-mancala.ss": "2" };
const play = (options) => runTournament({ rules: SMALL_RULES, runner: randomRunner(), ...options });

test("only students.json, which others cannot read, holds the ids", async () => {
  const out = scratchFolder();
  const { files } = await play({ handIns: zipped(CLASS), out });
  const published = [...files, join(out, "tournament.json"), join(out, "stages/groups.json")];
  const texts = [...published.map((file) => readFileSync(file, "utf8")), ...Object.values(storedGames(out))];
  for (const text of texts) expect(text).not.toMatch(/aaaann|bbbbob|_100[12]_/);
  expect((await readStudents(out)).map(({ students }) => students[0].id)).toEqual(["1001", "1002"]);
  if (hasPosixFiles()) expect(statSync(join(out, "students.json")).mode & 0o077).toBe(0);
  writeFileSync(join(out, "students.json"), '{"version": 3}');
  await expect(readStudents(out)).rejects.toThrow("newer Abax");
});

test("a tournament of Abax 0.2 keeps its entrants and their names", async () => {
  const files = { ...CLASS, "pat-mancala/pat-mancala.ss": "3" };
  const handIns = folderOf({ ...files, "pat-mancala/notes": "", "cy-mancala.py": "", "di.zip": zipOf(ANN) });
  // Added files play under their whole names, as that release's hand-ins did.
  const add = Object.keys(files).map((path) => join(handIns, path));
  const whole = await play({ add, out: scratchFolder(), showNames: true });
  const out = scratchFolder();
  await play({ add, out, showNames: true, stopAfter: "groups" });
  const settings = join(out, "tournament.json");
  writeFileSync(settings, JSON.stringify({ ...JSON.parse(readFileSync(settings, "utf8")), added: [] }));
  rmSync(join(out, "students.json"));

  for (let run = 0; run < 2; run++) {
    const warnings = [];
    const resumed = await play({ handIns, out, onWarning: (message) => warnings.push(message) });
    expect(resumed.ranking).toContain("aaaann_1001_5001_ann");
    expect(resumed.results).toMatchObject(whole.results);
    expect(warnings).toEqual([expect.stringContaining("drawn before it had pseudonyms")]);
  }
});

test("a fault that most of the class shares stops a tournament before any game, and shows in a check", async () => {
  const broken = Object.fromEntries(["a", "b", "c"].map((name) => [`${name}-mancala`, `no program ${name}`]));
  const handIns = folderOf({ ...broken, "d-mancala": "#!/bin/no-such-interpreter\n" });
  const options = { handIns, out: scratchFolder(), rules: SMALL_RULES, sandbox: "off" };
  await expect(runTournament(options)).rejects.toMatchObject({ code: "most-entrants-fail" });
  await expect(runLeague(options)).rejects.toMatchObject({ code: "most-entrants-fail" });
  expect(storedGames(options.out)).toEqual({});
  const { ranking, skipped } = await runTournament({ ...options, playAnyway: true });
  expect(ranking.sort()).toEqual(["a", "b", "c"]);
  expect(skipped).toEqual([{ path: "d-mancala", reason: expect.stringContaining("no-such-inter"), leftOut: true }]);

  const report = await checkClass(handIns, { sandbox: "off" });
  expect(report.handIns.map(({ entrant, problems }) => [entrant, problems.length])).toEqual([
    ["a", 1],
    ["b", 1],
    ["c", 1],
    [null, 1],
  ]);
  expect(report.sharedProblem).toMatch(/^3 of 4 hand-ins .* neither a program/);
});

describe("no program is dropped or replaced in silence", () => {
  const read = async (files, options) => {
    const warnings = [];
    const found = await readHandIns(folderOf(files), [], {
      game: "mancala",
      ...options,
      onWarning: (message) => warnings.push(message),
    });
    return { ...found, warnings, skippedPaths: found.skipped.map(({ path }) => path) };
  };

  test.each([
    [5001, 6001, "zipped", "lee_1_5001_ann-mancala.py"],
    [6001, 5001, "loose", "lee_1_5001_work.zip"],
  ])("of a main file (%i) and a zip (%i), the later upload counts", async (loose, zip, text, skipped) => {
    const { entrants, skippedPaths } = await read({
      [`lee_1_${loose}_ann-mancala.py`]: "loose",
      [`lee_1_${zip}_work.zip`]: zipOf({ "ann-mancala.py": "zipped" }),
    });
    expect([textsOf(entrants[0]), skippedPaths]).toEqual([{ "ann-mancala.py": text }, [skipped]]);
  });

  test("a name in any script is Canvas's prefix", async () => {
    expect(namesOf(await read({ "佐々木ユーリ_1003_5003_cat-mancala.py": "" }))).toEqual(["cat"]);
  });

  test("a helper that looks like another student's program is listed", async () => {
    const { skippedPaths } = await read({ ...under("sec1/"), "sec1/bob_mancala.py": "" });
    expect(skippedPaths).toEqual(["sec1/bob_mancala.py"]);
  });

  test("a glob that hits a surname gets a warning", async () => {
    const { warnings } = await read({ "testabob_1002_5002_bob-mancala.py": "" }, { exclude: ["test*"] });
    expect(warnings).toEqual([expect.stringContaining("matches the student's prefix")]);
  });
});
