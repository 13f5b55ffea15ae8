/** A small cup in each game besides Mancala, from `abax new` to a replay. */
import { join } from "node:path";
import { expect, test } from "vitest";
import { abax, abaxJson, scratchFolder } from "./support/cli.js";
import { hasPython } from "./support/programs.js";

const GAMES = ["oware", "connect4", "othello", "examples/isolation.ts"];

test.each(GAMES)("starters in two languages play a cup of %s", (game) => {
  const handIns = scratchFolder();
  const out = scratchFolder();
  const inGame = (...args) => abaxJson([...args, "--game", game]);
  inGame("new", "ann", "--language", "typescript", "--out", handIns);
  inGame("new", "bob", "--language", hasPython() ? "python" : "typescript", "--out", handIns);

  const { status, ranking, games } = inGame("tournament", "run", handIns, "--out", out, "--game-time", "20");
  expect(status).toBe("finished");
  expect(ranking.toSorted()).toEqual(["ann", "bob"]);
  expect(games.length).toBeGreaterThanOrEqual(4);
  expect(games.flatMap(({ forfeits }) => forfeits)).toEqual([]);

  // These two find the game in the folder.
  expect(abaxJson(["tournament", "status", out]).champion).toBe(ranking[0]);
  const replay = abax(["replay", join(out, "games", `${games[0].id}.json`)]).stdout;
  expect(replay).toContain("The moves and the result follow the rules.");
  expect(replay).not.toMatch(/stone|store|mancala/i);
});
