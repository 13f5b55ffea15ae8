import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { entrantOf, playGame, smallRules } from "../../../../test/support/arena.js";
import { scratchFolder } from "../../../../test/support/cli.js";
import { hasPython, hasSandbox } from "../../../../test/support/programs.js";
import { startPosition } from "../../../mancala/index.js";
import { folderEntrant } from "../../entrants/entrant.js";
import { starter } from "../../entrants/starter.js";
import { DEFAULT_LIMITS, Referee } from "../../index.js";
import { needsOf } from "../../queue/shared/needs.js";

const START = startPosition(smallRules);
const pat = (source) => entrantOf("pat-mancala.py", source);
const moving = (body) => `def getmove(board, player, context):\n  ${body}\n  return "a", "l"\n`;
const folder = (files) =>
  folderEntrant("pat-mancala", new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])));

async function loadOn(referee, entrant, { seconds = 2, seed = 1 } = {}) {
  const limits = { ...DEFAULT_LIMITS, seconds, finalSeconds: 2 };
  const seat = referee.seat(entrant, { game: "mancala", rules: smallRules, limits, seed });
  onTestFinished(() => seat.close());
  await seat.load();
  return seat;
}

function refereeWith(options) {
  let referee;
  beforeAll(async () => {
    referee = await Referee.open(options);
  });
  afterAll(() => referee.close());
  return (entrant, settings) => loadOn(referee, entrant, settings);
}

describe.runIf(hasPython())("a Python entrant", () => {
  const load = refereeWith({});

  test("starts as a program that plays a whole game, and needs a worker with Python", async () => {
    const entrant = pat(starter("pat", "python").source);
    expect((await playGame([entrant, "random"])).forfeits).toEqual([]);
    expect(needsOf([entrant], false, "mancala")).toEqual(["python"]);
  });

  test("gets its context both ways, prints to the log, and has no main block run", async () => {
    const facts = "board, player, context.quiet_moves, context['quietMoves'], context['rules'].extra_turn, 'é'";
    const source = `\ufeffimport sys\r\n${moving(`print(${facts}, end="!"); sys.stdout.close()`)}
if __name__ == "__main__": 1 / 0
assert sys.stdin.read() == ""
exit()`;
    const seat = await load(pat(source));
    expect(
      (
        await seat.move({
          board: [
            1,
            2,
            [
              [3, 4, 5],
              [6, 7, 8],
            ],
          ],
          player: 1,
          quietMoves: 4,
        })
      ).move,
    ).toBe("al");
    expect(seat.output).toContain("[1, 2, [[3, 4, 5], [6, 7, 8]]] 1 4 4 True é!");
    expect(seat.notes.warning).toEqual(["exit was called (pat-mancala.py, line 8), so loading ended there"]);
  });

  test("has random numbers that depend on the seed alone", async () => {
    const entrant = pat(`import random\nprint(random.random(), hash("a"))\n${moving("pass")}`);
    const outputs = [];
    for (const seed of [1, 1, 2]) outputs.push((await load(entrant, { seed })).output);
    expect(outputs[1]).toBe(outputs[0]);
    expect(outputs[2]).not.toBe(outputs[0]);
  });

  test("may have modules, packages and data, and its traceback names only those", async () => {
    const seat = await load(
      folder({
        "pat-mancala.py": `import queue\nfrom . import token\nfrom ai.search import score\n${moving("score(queue.N)")}`,
        "queue.py": "N = int(open('n.txt').read())",
        "token.py": "",
        "n.txt": "7",
        "ai/search.py": "def score(n):\n  raise KeyError(n)",
      }),
    );
    await expect(seat.move(START)).rejects.toThrow("getmove: KeyError: 7 (ai/search.py, line 2, in score)");
    expect(seat.output.match(/File ".*?"/g)).toEqual(['File "pat-mancala.py"', 'File "ai/search.py"']);
  });

  test.each([
    ["\ndef getmove(:", "error", /^SyntaxError: .* \(pat-mancala.py, line 2\)$/],
    ["def get_move(): pass", "error", /defines no function getmove/],
    ["import helpers", "error", /No module named 'helpers' .* in one folder/],
    [moving("input()"), "error", /EOFError.*line 2.*no keyboard/],
    [moving("exit(0)"), "error", /getmove: exit was called \(pat-mancala.py, line 2/],
    [moving("bytearray(2 ** 60)"), "memory", /MemoryError/],
    [moving("return 3"), "illegal-move", /returned 3, not a move/],
  ])("forfeits with %j", async (source, cause, message) => {
    const played = load(pat(source)).then((seat) => seat.move(START));
    await expect(played).rejects.toMatchObject({ cause, message: expect.stringMatching(message) });
  });
});

describe.runIf(hasPython()).each([
  ["with signals", {}, ""],
  ["as on Windows", { signals: false, sandbox: "off" }, "import signal; del signal.pthread_kill"],
])("the last chance, %s", (_name, options, prelude) => {
  const load = refereeWith(options);
  const retrying = (call, handler) => `while True:\n    try: ${call}\n    ${handler}`;

  test.each([
    ["a loop", "spin()"],
    ["a bare except in a loop", retrying("spin()", "except: pass")],
    ["bare excepts at every depth", "stubborn(20)"],
    ["an exception that is kept", retrying("spin()", "except BaseException as error: kept.append(error)")],
    ["another exception in its place", "try: spin()\n  except: raise ValueError()"],
  ])("comes after %s", async (_name, body) => {
    const source = `${prelude}
kept, moves = [], []
def spin():
  while True: kept[:0] = []
def stubborn(depth):
  ${retrying("stubborn(depth - 1) if depth else spin()", "except: continue")}
${moving(`moves.append("ab"[player])\n  ${body}`)}
def getfinalmove(board, player, context): return moves.pop(), "r"`;
    const seat = await load(pat(source), { seconds: 0.05 });
    expect(await seat.move(START)).toMatchObject({ move: "ar", lastChance: true });
    expect(await seat.move({ ...START, player: 1 })).toMatchObject({ move: "br", lastChance: true });
  });
});

test.each([
  ["/nowhere/python", "there is none at /nowhere/python"],
  [process.execPath, "is not a working Python"],
])("%s as Python stops the run before any game", async (python, message) => {
  await expect(Referee.open({ entrants: [pat("")], python })).rejects.toThrow(message);
});

test.runIf(hasPython() && hasSandbox())("the sandbox shows a virtual environment's packages, and no more", async () => {
  const home = scratchFolder();
  execFileSync("python3", ["-m", "venv", "--without-pip", home]);
  const script = "import site; print(site.getsitepackages()[0])";
  const packages = execFileSync(join(home, "bin/python"), ["-c", script], { encoding: "utf8" }).trim();
  mkdirSync(join(packages, "numpy/random"), { recursive: true });
  writeFileSync(join(packages, "numpy/random/__init__.py"), "def seed(n): print('seeded with', n)");
  writeFileSync(join(home, "grades.csv"), "");
  const referee = await Referee.open({ python: home, sandbox: "require" });
  onTestFinished(() => referee.close());
  const source = `import numpy.random, os\nprint(os.listdir(${JSON.stringify(home)}))\n${moving("pass")}`;
  const { output } = await loadOn(referee, pat(source), { seed: 5 });
  expect(output).toContain("seeded with 5");
  expect(output).not.toContain("grades.csv");
});
