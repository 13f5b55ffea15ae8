import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { checkClass, checkEntrant, runLeague, runMatch, runRubricMatches } from "../src/arena/index.js";
import { hasChromium, openPage } from "./support/app.js";
import { abax, abaxError, abaxJson, root, scratchFolder } from "./support/cli.js";
import { hasChez, hasJava, hasProgram, hasPython, hasSandbox } from "./support/programs.js";
import { canRunQueue, startRedis, startWorkerHere } from "./support/queue.js";
import { folderOf, storedGames } from "./support/tournament.js";

function course(files = {}) {
  const folder = scratchFolder();
  cpSync(join(root, "examples/connect4-course"), folder, { recursive: true });
  return folderOf(files, folder);
}
const check = (folder, file) => checkEntrant(join(folder, file), { assignment: join(folder, "assignment.json") });
const LEAGUE = ["league", "run", "hand-ins", "--out", "out", "--assignment", "assignment.json", "--pairs", "1"];

describe.runIf(hasPython() && hasSandbox())("a made-up course", () => {
  test("is played and graded, and only the broken hand-ins forfeit", () => {
    const cwd = course({
      "hand-ins/aaron/agent.py": "def choose(board): pass",
      "hand-ins/ann/Board.py": "raise Exception()",
      "hand-ins/ann/board/__init__.py": "raise Exception()",
      "book.csv": "Student,ID,SIS Login ID,Section,Lab (9)\nA,1,ann,A,\nB,2,bob,A,\nC,3,cy,A,\nD,4,aaron,A,\n",
    });
    const { standings } = abaxJson([...LEAGUE, "--against", "random"], { cwd });
    const forfeits = Object.fromEntries(standings.map(({ name, games, forfeits }) => [name, [games, forfeits]]));
    expect(forfeits).toEqual({ aaron: [2, 2], ann: [2, 0], bob: [2, 0], cy: [2, 2] });
    expect(standings.every(({ pseudonym }) => pseudonym)).toBe(true);
    expect(readFileSync(join(cwd, "out/results.html"), "utf8")).not.toMatch(/aaron/);
    const grading = [
      "grades",
      "out",
      "--gradebook",
      "book.csv",
      "--column",
      "Lab",
      "--out",
      "filled.csv",
      "--scale",
      "0,9",
    ];
    const { stderr } = abax([...grading, "--fallback-grade", "0"], { cwd });
    expect(readFileSync(join(cwd, "filled.csv"), "utf8").match(/,A,\d/g), stderr).toHaveLength(4);
  });

  test.runIf(hasChromium)("is graded by its rubric, and its pages open", async () => {
    const cwd = course({ "book.csv": "Student,ID,SIS Login ID,Section,Lab (9)\nA,1,ann,A,\nB,2,bob,A,\nC,3,cy,A,\n" });
    const { standings } = abaxJson(LEAGUE, { cwd });
    const grading = "grades out --gradebook book.csv --column Lab --out up.csv --rubric rubric.json --feedback pages";
    const { grades, feedback } = abaxJson([...grading.split(" "), "--fallback-grade", "0"], { cwd });
    expect(grades.find(({ entrant }) => entrant === "ann").items).toMatchObject([{ games: 2 }, { games: 2 }]);

    const page = await openPage(pathToFileURL(join(cwd, "out/results.html")).href);
    for (const { pseudonym } of standings) await page.getByRole("link", { name: pseudonym }).first().waitFor();
    expect(await page.innerText("body")).not.toMatch(/\b(ann|bob|cy)\b/);
    await page.goto(pathToFileURL(resolve(cwd, feedback.find(({ name }) => name === "C").file)).href);
    await expect.poll(() => page.innerText("body")).toContain("agent.py, line 2");
  });

  test("plays a cup", () => {
    const cwd = course();
    const { stdout } = abax("tournament run hand-ins --out cup --assignment assignment.json".split(" "), { cwd });
    expect(stdout).toMatch(/(ann|bob) .*champion/);
    expect(readFileSync(join(cwd, "cup/results.html"), "utf8")).not.toMatch(/"(ann|bob)"/);
  });

  test.runIf(canRunQueue())("plays on a queue, where the adapter comes along with the hand-in", async () => {
    const folder = course({
      "class/pat/agent.py": "def choose_column(board): return board.open_columns()[0]",
      "class/pat/board.py": "raise Exception()",
    });
    const { url: queue } = await startRedis();
    await startWorkerHere(queue, "lab", { sandbox: undefined });
    const [assignment, out] = [join(folder, "assignment.json"), join(folder, "out")];
    const { standings } = await runLeague({
      handIns: join(folder, "class"),
      assignment,
      out,
      queue,
      against: ["random"],
      pairs: 1,
    });
    expect(standings).toMatchObject([{ name: "pat", games: 2, forfeits: 0 }]);
    expect(Object.values(storedGames(out)).map((text) => JSON.parse(text).worker)).toEqual(["lab", "lab"]);
  });

  test("scores on Gradescope against the assignment's own baselines", async () => {
    const settings = { version: 1, game: "connect4", main: "agent.py", adapter: "adapter", games: 2 };
    const cwd = course({
      "assignment.json": JSON.stringify({ ...settings, rubric: "rubric.json", against: ["greedy", "staff/easy.py"] }),
      "rubric.json": JSON.stringify({ version: 1, items: [{ against: "easy", points: 3, needs: 0 }] }),
      "staff/easy.py": "def choose_column(board): return board.open_columns()[0]",
    });
    abax("match hand-ins/ann --assignment assignment.json --gradescope results.json".split(" "), { cwd });
    const { tests } = JSON.parse(readFileSync(join(cwd, "results.json"), "utf8"));
    expect(tests).toMatchObject([{ name: "Score 0 against easy", score: 3 }]);
    const options = { assignment: join(cwd, "assignment.json"), players: [join(cwd, "hand-ins/ann")] };
    expect(await runRubricMatches(options)).toMatchObject({ points: 3, matches: { length: 1 } });
  });

  test("runs scripts of any name, and finds the copies among them", async () => {
    const script = (name, index) =>
      `if __name__ == "__main__":\n  ${name}_move = open("in").read()[${index}]\n  open("out", "w").write(${name}_move)`;
    const folder = folderOf({
      "assignment.json": JSON.stringify({ version: 1, game: "connect4", main: "*_ai.py", adapter: "a.py" }),
      "a.py": `import runpy
def getmove(board, player, context):
  with open("in", "w") as file: file.write("".join(context.legal_moves))
  runpy.run_module("hand_in", run_name="__main__")
  return open("out").read()`,
      "in/ann/first_ai.py": script("ann", 0),
      "in/bob/hw/other_ai.py": `# Mine.\n${script("bob", 0)}`,
      "in/cy/last_ai.py": script("cy", -1),
    });
    const { handIns, copies } = await checkClass(join(folder, "in"), { assignment: join(folder, "assignment.json") });
    expect(handIns.map(({ problems }) => problems)).toEqual([[], [], []]);
    expect(copies).toEqual([["ann", "bob"]]);
  });

  test.each([
    ["a syntax error", "def getmove(:"],
    ["no getmove", "import agent"],
    ["a wrong call", "import agent\ndef getmove(board, player, context): return agent.choose()"],
    [
      "a late fault",
      "def getmove(board, player, context): return typo if len(context.moves) > 4 else context.legal_moves[0]",
    ],
  ])("stops for %s in the adapter", (_, source) => {
    const cwd = course({ "adapter/course-connect4.py": source });
    expect(abaxError(LEAGUE, { cwd })).toContain("the assignment's adapter fails");
  });

  test.each([
    ["def choose_column(board):\n  return board.free()", "agent.py, line 2"],
    ["def choose_column(board):\n  return type(board)([], [])", "agent.py, line 2"],
    ["def other(): pass", "choose_column"],
    ["def choose_column(board): pass", "NoneType"],
  ])("tells a student of their own fault in %j", async (source, message) => {
    const { problems } = await check(course({ "me/agent.py": source }), "me/agent.py");
    expect(problems).toEqual([expect.stringContaining(message)]);
  });

  test("takes a notebook, and names the cell", async () => {
    const cells = [
      ["markdown", "# Notes"],
      ["code", ["%matplotlib inline\n", "if True:\n", "    !pip list\n", "x = (7\n", "% 4)\n", 's = """\n!a"""']],
      ["code", "%%bash\nls -l"],
      ["code", "def choose_column(board):\n    raise KeyError(x, len(s))"],
    ].map(([type, source]) => ({ cell_type: type, source }));
    const { problems } = await check(course({ "me/agent.ipynb": JSON.stringify({ cells }) }), "me/agent.ipynb");
    expect(problems).toEqual([expect.stringContaining("(3, 3) (agent.ipynb, cell 4, line 2, in choose_column)")]);
  });

  test("lets students choose the file's name", async () => {
    const folder = folderOf({
      "assignment.json": JSON.stringify({ version: 1, game: "connect4", main: "*_ai.py", adapter: "a.py", games: 4 }),
      "a.py": "from hand_in import pick\ndef getmove(board, player, context): return pick(context.legal_moves)",
      "me/pat_ai.py": "def pick(moves): return moves[0]",
    });
    const players = [join(folder, "me/pat_ai.py"), "random"];
    const { games } = await runMatch({ assignment: join(folder, "assignment.json"), players, games: 2 });
    expect(games.map(({ forfeits }) => forfeits)).toEqual([[], []]);
  });
});

test.runIf(hasJava())("a Java adapter reaches a class that the student named", async () => {
  const folder = folderOf({
    "assignment.json": JSON.stringify({ version: 1, game: "connect4", main: "Ai*.java", adapter: "Course.java" }),
    "Course.java":
      "class Course { public String getmove(abax.AbaxPosition p) throws Exception { return HandIn.create().pick(p.legalMoves); } }",
    "me/AiPat.java":
      "/* package old; */ package hw; public class AiPat { public String pick(java.util.List<String> m) { return m.get(0); } }",
  });
  expect((await check(folder, "me/AiPat.java")).problems).toEqual([]);
});

describe.each([
  ["python", "agent.py", hasPython()],
  ["typescript", "agent.ts", true],
  ["scheme", "agent.ss", hasChez()],
  ["c", "agent.c", hasProgram("gcc", "gcc")],
  ["cpp", "agent.cpp", hasProgram("g++", "g++")],
  ["java", "Agent.java", hasJava()],
])("a new assignment in %s", (language, main, isInstalled) => {
  test.runIf(isInstalled).each(["mancala", "connect4"])("works for %s", async (game) => {
    const out = scratchFolder();
    abaxJson(["new", "hw", "--assignment", "--language", language, "--game", game, "--out", out]);
    expect((await check(join(out, "hw"), main)).problems).toEqual([]);
    if (game === "mancala") return;
    writeFileSync(join(out, "hw", main), "\n\n) (");
    const { problems } = await check(join(out, "hw"), main);
    expect(problems[0]).toMatch(new RegExp(`${main}(, line |:)3|line 3.* ${main}`));
    writeFileSync(join(out, "hw", main), "");
    expect((await check(join(out, "hw"), main)).problems).toHaveLength(1);
  });
});
