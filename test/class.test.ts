/** The instructor's whole path, by the command: from a Canvas download in five languages to a filled gradebook. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { starter } from "../src/arena/index.js";
import { abaxJson, scratchFolder } from "./support/cli.js";
import { hasChez, hasJava, hasProgram, hasPython } from "./support/programs.js";
import { SMALL_GAME } from "./support/tournament.js";

const LANGUAGES = { ann: "python", bob: "java", cat: "c", dan: "typescript", eve: "python" };
const CLASS = "ann bob cat dan eve fay gus hal ida jon kim lou".split(" ").map((name, i) => ({
  name,
  id: String(7101 + i),
  ...starter(name, LANGUAGES[name] ?? "scheme"),
}));
const GRADEBOOK = [
  "Student,ID,SIS Login ID,Section,Warm-up (9000),Mancala (9001)",
  "    Points Possible,,,,10.00,100.00",
  ...CLASS.map(({ name, id }) => `"Surname, ${name}",${id},${name},Section 1,8.50,`),
  '"Absent, Zoe",7199,zoe,Section 1,9.00,',
  "",
].join("\r\n");

/** Eve zips her files, Fay has uploaded twice, and Lou is late. */
function canvasDownload(students) {
  const files = students.map(({ name, id, fileName, source }) => {
    const prefix = `surname${name}${name === "lou" ? "_LATE" : ""}_${id}_5${id}_`;
    if (name === "fay") return [`${prefix}fay-mancala-1.ss`, Buffer.from(source)];
    if (name !== "eve") return [prefix + fileName, Buffer.from(source)];
    const project = {
      [`project/${fileName}`]: Buffer.from("from search import *"),
      "project/search.py": Buffer.from(source),
    };
    return [`${prefix}Project 3.zip`, zipSync(project)];
  });
  return zipSync(Object.fromEntries(files));
}

const hasLanguages = hasChez() && hasPython() && hasJava() && hasProgram("gcc", "gcc");

test.runIf(hasLanguages)("a class of 12 is ranked and graded, with a late hand-in and a withdrawal", () => {
  const cwd = scratchFolder();
  const run = (line) => abaxJson(line.split(" "), { cwd });
  const game = SMALL_GAME.join(" ");
  const gradesOf = (results) => {
    run(`grades ${results} --gradebook export.csv --column Mancala --scale 50,100 --out ${results}.csv`);
    const filled = readFileSync(join(cwd, `${results}.csv`), "utf8");
    expect(filled.replace(/(?<=,8\.50,)[\d.]+/g, "")).toBe(GRADEBOOK);
    return Object.fromEntries(
      parse(filled, { columns: true }).map((row) => [row["SIS Login ID"], row["Mancala (9001)"]]),
    );
  };
  writeFileSync(join(cwd, "export.csv"), GRADEBOOK);

  const league = `league run submissions.zip --out league --against random --pairs 1 ${game}`;
  writeFileSync(join(cwd, "submissions.zip"), canvasDownload(CLASS.slice(0, -1)));
  expect(run(league).played).toBe(22);
  writeFileSync(join(cwd, "submissions.zip"), canvasDownload(CLASS));
  expect(run(league).played).toBe(2);
  const leagueGrades = gradesOf("league");
  expect(CLASS.filter(({ name }) => leagueGrades[name] === "")).toEqual([]);

  const cup = `tournament run submissions.zip --out cup --losers none ${game}`;
  run(`${cup} --stop-after groups`);
  const { ranking, games } = run(`${cup} --withdraw gus`);
  expect(ranking.toSorted()).toEqual(CLASS.map(({ name }) => name));
  expect(ranking.at(-1)).toBe("gus");
  expect(games.flatMap(({ forfeits }) => forfeits)).toEqual([]);
  const grades = gradesOf("cup");
  expect(ranking.slice(0, -1).map((name) => Number(grades[name]))).toEqual([
    100, 95, 90, 85, 80, 75, 70, 65, 60, 55, 50,
  ]);
  expect([grades.gus, grades.zoe]).toEqual(["", ""]);

  const published = ["results.html", "results.csv"].map((file) => readFileSync(join(cwd, "cup", file), "utf8")).join();
  expect(published).not.toMatch(/surname|_7101/i);
});
