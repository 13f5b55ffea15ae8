import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkEntrant } from "../../arena/index.js";
import { abax, abaxError, abaxJson, scratchFolder } from "../../../test/support/cli.js";
import { hasChez, hasPython } from "../../../test/support/programs.js";

const CLEAN = { problems: [], warnings: [] };

function problemsOf(fileName, source) {
  const path = join(scratchFolder(), fileName);
  writeFileSync(path, source);
  const { status, stdout } = abax(["check", path, "--json"]);
  expect(status).toBe(2);
  return JSON.parse(stdout).problems;
}

function checkStarter(name, language) {
  const { files } = abaxJson(["new", name, "--language", language, "--out", scratchFolder()]);
  return abaxJson(["check", files[0]]);
}

describe.runIf(hasChez())("in Scheme", () => {
  test.each(["Zoë-A.B", "O'Neil (2) $& ;#"])("the starter for %s passes", (name) => {
    expect(checkStarter(name, "scheme")).toEqual(CLEAN);
  });

  test("the baseline passes", () => {
    expect(abaxJson(["check", "examples/baseline-mancala.ss", "--time", "0.02"])).toEqual(CLEAN);
  });

  test("every fault is listed at once", () => {
    const source = "(define (helper) 1)\n(define (kim-getmove b p) 1)\n(car 1)\n(define (later) 1)";
    expect(problemsOf("homework.scm", source)).toEqual([
      expect.stringMatching(/"homework.scm" .* call it kim-mancala.ss/),
      "the function helper does not start with kim-",
      "the function later does not start with kim-",
      expect.stringMatching(/line 3: .*not a pair; \*kim-firstPlayer\* is not defined; \*kim-secondPlayer\*/),
    ]);
  });
});

test("a tar file that would play in a class passes", () => {
  const cwd = scratchFolder();
  abaxJson(["new", "dan", "--language", "typescript", "--out", cwd]);
  execFileSync("tar", ["-czf", "hw.tar.gz", "dan-mancala.ts"], { cwd });
  expect(abaxJson(["check", join(cwd, "hw.tar.gz")])).toEqual(CLEAN);
});

test.runIf(hasPython())("the Python example passes, using the last chance", () => {
  const { status, stdout } = abax(["check", "examples/casey-mancala", "--time", "0.02", "--rules", "kalah"]);
  expect(stdout).toMatch(/no problems. It gave 10 legal moves, \d+ of them at the last chance/);
  expect(status).toBe(0);
});

test("the TypeScript starter passes", () => {
  expect(checkStarter("pat", "typescript")).toEqual(CLEAN);
});

test.each(["pat", "pat-mancala"])("%s, given for an entrant's file, is answered with the file's name", (name) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "pat-mancala.ts"), "");
  expect(abaxError(["check", join(folder, name)])).toContain(`did you mean ${join(folder, "pat-mancala.ts")}?`);
});

test.each(["rows[1]", "rows[0]", "rows[0].toReversed()"])("a second player that reads %s is caught", async (row) => {
  const source = `export const getmove = ([, , rows], p) => ["abcdefgh"[(p ? ${row} : rows[0]).findIndex(Boolean)], "l"];`;
  const path = join(scratchFolder(), "pat-mancala.js");
  writeFileSync(path, source);
  const { problems } = await checkEntrant(path);
  expect(problems).not.toEqual([]);
  for (const problem of problems) expect(problem).toMatch(/is empty \(as the second player/);
});

test("a fault in the last chance is found", () => {
  const source = "export function getmove() { for (;;); }\nexport function getfinalmove() { throw Error('late'); }";
  expect(problemsOf("pat-mancala.js", source)).toEqual([expect.stringContaining("late")]);
});

test("a missing file is refused", () => {
  expect(abaxError(["check", "nobody-mancala.ss"])).toMatch(/nobody-mancala.ss is neither/);
});

test("new keeps a file that exists, and writes nothing outside its folder", () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "pat-mancala.ss"), "mine");
  expect(abaxError(["new", "pat"], { cwd })).toMatch(/already exists/);
  for (const name of ["../pat", "a/b", "", "a\nb"]) expect(abaxError(["new", name], { cwd })).toMatch(/cannot be/);
  expect(readdirSync(cwd)).toEqual(["pat-mancala.ss"]);
  expect(readFileSync(join(cwd, "pat-mancala.ss"), "utf8")).toBe("mine");
});
