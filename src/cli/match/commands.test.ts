import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { abax, abaxError, abaxJson, main, scratchFolder } from "../../../test/support/cli.js";

const SMALL = ["--bowls", "3", "--stones", "3"];
const SAMPLE = "test/samples/game-v1.json";
const sample = JSON.parse(readFileSync(SAMPLE, "utf8"));

function entrantFile(source, name = "pat-mancala.mjs") {
  const path = join(scratchFolder(), name);
  writeFileSync(path, source);
  return path;
}

describe("abax match", () => {
  test("plays a player against itself, and keeps records that replay", () => {
    const out = scratchFolder();
    const args = ["match", "minimax:depth=2", "minimax:depth=2", "--games", "2", "--out", out, ...SMALL];
    const { players, games, pentanomial, elo } = abaxJson(args);
    expect(players.map(({ name }) => name)).toEqual(["minimax:depth=2#1", "minimax:depth=2#2"]);
    expect(games[1]).toMatchObject({ first: games[0].second, moves: games[0].moves });
    expect([pentanomial, elo.difference]).toEqual([[0, 0, 1, 0, 0], 0]);
    expect(abaxJson(["replay", join(out, "game-0002.json")])).toMatchObject(games[1]);
    expect(abaxError(args)).toContain("already holds a match's records");
  });

  test("counts a double forfeit as a loss for both, and warns of an unpaired game", () => {
    const broken = entrantFile('throw new Error("\\x1b[2Jboom")');
    const { stdout, stderr } = abax(["match", broken, broken, "--games", "1"]);
    expect(stdout).toMatch(/pat#1 +0 +0 +1 +0.0%.*\npat#2 +0 +0 +1 +0.0%/);
    expect(stdout).toMatch(/pat#2 forfeited 1 game: error\n {2}game-0001: .*boom/);
    expect(stdout).not.toContain("\x1b");
    expect(stderr).toContain("game 1 has no return game");
  });

  test("counts last chances for the player that took them", () => {
    const slow = entrantFile(`export function getmove() { for (;;); }
      export const getfinalmove = ([, , rows], player) =>
        ["abc"[(player ? rows[1].toReversed() : rows[0]).findIndex(Boolean)], "l"];`);
    const { players } = abaxJson(["match", "greedy", slow, "--games", "2", "--time", "0.05", ...SMALL]);
    expect(players).toMatchObject([{ lastChances: 0 }, { lastChances: expect.toSatisfy((count) => count > 1) }]);
  });

  test("stops once the sequential test is decided", () => {
    const { stdout } = abax(["match", "greedy", entrantFile("("), "--sprt=-400,400"]);
    expect(stdout).toMatch(/^4 games[^]*Elo of greedy over pat: at least -83 [^]*H1 accepted/);
  });

  test("reports what finished before Ctrl-C", async () => {
    const out = scratchFolder();
    const child = spawn(process.execPath, [main, "match", "greedy", "random", "--games=999", "--json", "--out", out]);
    onTestFinished(() => child.kill());
    const [stdout, exit] = [text(child.stdout), once(child, "exit")];
    await vi.waitUntil(() => existsSync(join(out, "game-0001.json")), 60_000);
    child.kill("SIGINT");
    const { interrupted, games } = JSON.parse(await stdout);
    expect([interrupted, (await exit)[0]]).toEqual([true, 1]);
    expect(readdirSync(out)).toEqual(games.map(({ id }) => `${id}.json`));
  });

  test.each([
    [["greedy", "random", "--sprt", "-10,0"], "--sprt=-10,0"],
    [["greedy", "nobody"], "nobody is neither"],
    [["greedy", "random", "--sprt", "10,0"], "the lower first"],
    [["greedy", "random", "--out", SAMPLE], "cannot keep records"],
  ])("refuses %j", (args, message) => expect(abaxError(["match", ...args])).toContain(message));
});

describe("abax replay", () => {
  test("draws the last board, or every board", () => {
    const boards = (...flags) => abax(["replay", SAMPLE, ...flags]).stdout.match(/store on the left/g).length;
    expect([boards(), boards("--boards")]).toEqual([1, sample.moves.length + 1]);
  });

  test("spells out control characters", () => {
    const input = JSON.stringify({ ...sample, id: "\x9b2J", output: ["a\r\n\x1b]0;b\x07\rc\u202e", ""] });
    const { stdout } = abax(["replay", "-"], { input });
    expect(stdout).toContain("\\u009b2J");
    expect(stdout).toContain("  | a\n  | \\u001b]0;b\\u0007\\u000dc\\u202e\n");
  });

  test.each([
    [JSON.stringify({ ...sample, id: "\x1b", winner: "somebody" }), "game \\u001b does not follow the rules"],
    ["{", "standard input: not a game record"],
  ])("refuses a tampered or broken record, case %#", (input, message) => {
    expect(abaxError(["replay", "-"], { input })).toContain(message);
  });
});
