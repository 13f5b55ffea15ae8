import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkEntrant, runMatch } from "../src/arena/index.js";
import { abax, abaxError, abaxJson, root, scratchFolder } from "./support/cli.js";
import { hasChez, hasJava, hasProgram, hasPython, hasSandbox } from "./support/programs.js";
import { folderOf } from "./support/tournament.js";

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
