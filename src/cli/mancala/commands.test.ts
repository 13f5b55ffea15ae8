import { expect, test } from "vitest";
import { abax, abaxError, abaxJson } from "../../../test/support/cli.js";

test("apply plays moves in turn, given apart or as one line", () => {
  const after = { board: "(1 0 ((9 9 0 10 10 10 10 1) (8 8 8 8 9 9 9 9)))", next: 1 };
  expect(abaxJson(["mancala", "apply", "hl", "cr"])).toMatchObject(after);
  expect(abaxJson(["mancala", "apply", "HL, cr"])).toMatchObject(after);
  expect(abaxJson(["mancala", "apply", "'((h l) (c r))"])).toMatchObject(after);
  const kalah = ["mancala", "apply", "--rules", "kalah"];
  expect(abaxJson([...kalah, "d a"])).toEqual(abaxJson([...kalah, "dl", "al"]));
});

test("apply ends a game at the quiet limit", () => {
  const position = ["--bowls", "2", "--board", "(0 0 ((1 1) (2 3)))", "--quiet-moves", "99"];
  expect(abaxJson(["mancala", "apply", "bl", ...position])).toEqual({
    board: "(2 5 ((0 0) (0 0)))",
    next: null,
    end: "stalled",
  });
});

test("rules come from a preset, a file or standard input, and flags override them", () => {
  expect(abaxJson(["mancala", "perft", "5", "--rules", "Kalah"]).nodes).toBe(4690);
  const input = '\ufeff{"preset": "kalah-empty-capture",\r\n"stones": 9}';
  expect(abaxJson(["mancala", "perft", "5", "--rules", "-", "--stones", "4"], { input }).nodes).toBe(4685);
  const lap = ["--bowls", "2", "--board", "(0 0 ((1 5) (1 1)))", "--rules", "examples/house-rules.json"];
  expect(abaxJson(["mancala", "apply", "bl", ...lap]).board).toBe("(1 0 ((3 0) (2 2)))");
});

test("move gives the best move with its score and line", () => {
  const result = abaxJson(["mancala", "move", "--rules", "kalah", "--bowls", "4", "--stones", "2", "--depth", "60"]);
  expect(result).toMatchObject({ score: 6, exact: true, move: result.line[0], nodes: expect.any(Number) });
});

test("move scores every legal move, best first, each with its line", () => {
  const { move, moves } = abaxJson(["mancala", "move", "--depth", "5"]);
  expect(new Set(moves.map((entry) => entry.move)).size).toBe(16);
  expect(moves.map(({ line }) => line[0])).toEqual(moves.map((entry) => entry.move));
  expect(moves.map(({ score }) => score)).toEqual(moves.map(({ score }) => score).sort((a, b) => b - a));
  expect(moves[0].move).toBe(move);
});

test("threads reach the exact value of Kalah", () => {
  const game = ["--rules", "kalah", "--bowls", "4", "--stones", "3"];
  const result = abaxJson(["mancala", "move", ...game, "--depth", "100", "--threads", "3"]);
  expect(result).toMatchObject({ score: 6, exact: true });
});

test("move --best-only scores no other move", () => {
  const result = abaxJson(["mancala", "move", "--depth", "3", "--best-only"]);
  expect([result.depth, result.moves]).toEqual([3, undefined]);
});

test("play survives mistakes, undoes, and reaches the end", () => {
  const args = ["mancala", "play", "--bowls", "2", "--board", "(3 0 ((1 1) (1 1)))", "--time", "0.05"];
  const { status, stdout } = abax(args, { input: "zz\nundo\nal\nal\nundo\nAL\nb l\n" });
  expect(status).toBe(0);
  expect(stdout).toContain('No: "zz" is not a move');
  expect(stdout).toContain("no move to take back");
  expect(stdout).toContain("bowl a is empty");
  expect(stdout).toContain("a win for you, 6 to 1");
});

test("play says how to go on under the same rules and seat", () => {
  const flags = ["--rules", "kalah", "--bowls", "3", "--seat", "second"];
  const { stdout } = abax(["mancala", "play", ...flags, "--player", "1"], { input: "quit\n" });
  expect(stdout).toContain('same command with:\n  --board "(0 0 ((4 4 4) (4 4 4)))" --player 1 --quiet-moves 0');
});

test.each([
  [["apply", "c l d", "--rules", "kalah", "--bowls", "12"], "is not a move"],
  [["play", "--rules", "-"], "reads your moves from standard input"],
  [["apply", "hl", "hl"], "move 2: player 0's bowl h is empty"],
  [["apply", "al", "--board", "(0 0 ((8 8) (8 8))"], "lacks 1 closing"],
  [["move", "--board", "(0 0 ((8 8) (8 8)))"], "add --bowls 2"],
  [["move", "--rules", "oware"], "neither a file nor one of"],
  [["move", "--rules", "package.json"], "package.json: unknown rule setting"],
  [["move", "--time", "1,5"], "Give seconds"],
  [["move", "--depth", "90"], "would take hours"],
  [["perft", "14"], "would take too long"],
])("%j is refused", (args, message) => expect(abaxError(["mancala", ...args])).toContain(message));
