import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { openEntrant, runMatch } from "../src/arena/index.js";
import { packGame } from "../src/arena/queue/shared/messages.js";
import { abax } from "./support/cli.js";
import { hasShell } from "./support/programs.js";
import { folderOf, randomRunner, shellEntrant, SMALL_GAME, SMALL_RULES as rules } from "./support/tournament.js";

const BOARD = "(2 1 ((1 0 3) (2 2 1)))";
const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const entrantFile = (source) => join(folderOf({ "pat-mancala": source }), "pat-mancala");

test("a job on a queue keeps its start and its output limit", async () => {
  const { play } = randomRunner();
  const packed = [];
  const runner = { play: (job) => (packed.push(packGame(job)), play(job)) };
  const start = { board: BOARD, player: 1 };
  await runMatch({ players: ["greedy", "random"], rules, start, outputLimit: 5000, runner });
  expect(packed).toMatchObject([0, 1].map(() => ({ start, opening: [], outputLimit: 5000 })));
});

describe.runIf(hasShell())("a student's program", () => {
  const chatty = shellEntrant("al bl cl", 'echo "out $board"; echo "err $board" >&2');

  test("has both streams kept by move, and shown under the board that it was given", async () => {
    const out = folderOf({});
    const start = { board: "(0 0 ((3 3 3) (3 3 3)))", player: 0 };
    await runMatch({ players: [entrantFile(chatty), entrantFile(chatty)], rules, start, games: 1, out });
    const path = join(out, "game-0001.json");
    const { version, moves, outputByMove } = readJson(path);
    expect([version, outputByMove.map(({ move }) => move)]).toEqual([3, moves.map((_, index) => index)]);
    const { stdout } = abax(["replay", path, "--nodes", "100"]);
    const shown = [
      ...stdout.matchAll(/--board "(.*)" --player \d.*\n {2}\| (?:out \1\n {2}\| err|err \1\n {2}\| out) \1\n/g),
    ];
    expect(shown).toHaveLength(moves.length);
  });

  test("answers for a given board, and starts afresh after a forfeit", async () => {
    const source = shellEntrant("al bl cl", 'echo "question $id" >&2; [ $quiet = 0 ] || exit 3');
    const entrant = await openEntrant(entrantFile(source), { rules });
    const ask = (quietMoves) => entrant.move({ board: "(0 0 ((0 2 1) (1 1 1)))", player: 0, quietMoves });
    try {
      expect(await ask(0)).toMatchObject({ move: "bl", output: "question 1\n", forfeit: null });
      expect(await ask(1)).toMatchObject({ move: null, output: "question 2\n", forfeit: { cause: "error" } });
      expect(await ask(0)).toMatchObject({ move: "bl", output: "question 1\n" });
      await expect(entrant.move({ board: "(0 0 ((1) (1)))", player: 0 })).rejects.toThrow("the rules have 3");
    } finally {
      await entrant.close();
    }
  });

  test("can be played against", () => {
    const args = [
      "mancala",
      "play",
      "--opponent",
      entrantFile(chatty),
      ...SMALL_GAME,
      "--board",
      BOARD,
      "--player",
      "1",
    ];
    const { stdout } = abax(args, { input: "quit\n" });
    expect(stdout).toContain(`  | err ${BOARD}`);
    expect(stdout).toMatch(/pat plays al, after .* of CPU time/);
  });
});

describe("results.json for Gradescope", () => {
  async function grade(files, options = {}) {
    const file = join(folderOf({}), "results", "results.json");
    const players = [folderOf(files), "greedy"];
    const gradescope = { file, maxScore: 30 };
    const result = await runMatch({ players, rules, games: 2, gradescope, ...options }).catch((error) => error);
    return { result, written: readJson(file) };
  }

  test("scores a win as 1 and a draw as half, with the hand-in's helper files", async () => {
    const winners = ["pat", null, "greedy", "pat"];
    const { play } = randomRunner();
    const runner = { play: async (job) => ({ ...(await play(job)), winner: winners.shift() }) };
    const files = { "pat-mancala.mjs": "", "helper.mjs": "" };
    const { written } = await grade(files, { games: 4, runner });
    const output = "4 games against greedy: 2 won, 1 drawn, 1 lost.";
    expect(written).toEqual({ score: 18.75, tests: [{ name: "Match", score: 18.75, max_score: 30, output }] });
  });

  test.each(["hw1/ann-mancala.mjs", "ann_mancala.mjs"])("plays %s", async (path) => {
    const { written } = await grade({ [path]: "", "notes.txt": "" }, { runner: randomRunner() });
    expect(written.tests[0].output).toMatch(/^2 games against greedy/);
  });

  test.each([
    [{}, "it is empty"],
    [{ "main.mjs": "" }, 'it has "main.mjs"'],
    [{ "a-mancala.ss": "", "b-mancala.ss": "" }, "two main files"],
    [{ "pat-mancala.zip": "not a zip" }, "could not be played"],
    [{ "pat-mancala": "#!/no/such/interpreter\n" }, "interpreter"],
    [{ "pat-mancala.mjs": "(" }, "Forfeited 2 games (error)"],
  ])("gives %j a score of 0, and the reason", async (files, reason) => {
    const { written } = await grade(files, { sandbox: "off" });
    expect(written).toMatchObject({ score: 0, tests: [{ output: expect.stringContaining(reason) }] });
  });
});
