/** What release 0.2.0 began or drew from a seed comes out the same today. That release wrote the samples. */
import { parse } from "csv-parse/sync";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { abaxJson, root, scratchFolder } from "./support/cli.js";
import { SMALL_GAME, storedGames } from "./support/tournament.js";

const SAMPLE = join(root, "test/samples/release-0.2.0");

const readSample = (path) => readFileSync(join(SAMPLE, path), "utf8");
const rowsOf = (csv) => parse(csv, { bom: true, columns: true });

test("a tournament that it paused after the groups resumes to the same games, brackets and ranking", () => {
  const cwd = scratchFolder();
  cpSync(join(SAMPLE, "paused"), cwd, { recursive: true });
  const out = join(cwd, "cup");
  const groupGames = storedGames(out);
  const added = JSON.parse(readSample("paused/cup/tournament.json")).added.flatMap((player) => ["--add", player]);

  const result = abaxJson(["tournament", "run", "hand-ins", "--out", "cup", ...SMALL_GAME, ...added], { cwd });

  // Later releases may add fields and columns.
  expect(result).toMatchObject(JSON.parse(readSample("resumed.json")));
  expect(rowsOf(readFileSync(join(out, "results.csv"), "utf8"))).toMatchObject(rowsOf(readSample("resumed.csv")));
  expect(storedGames(out)).toMatchObject(groupGames);
  // The sample is only useful while it reaches these cases.
  expect(result.brackets.map(({ name }) => name)).toContain("consolation");
  expect(readdirSync(join(out, "games")).filter((name) => name.endsWith("-g3.json"))).not.toEqual([]);
});

test.each(["level", "random"])("a seeded match draws the same %s openings", (kind) => {
  const { games } = abaxJson(["match", "greedy", "random", "--games", "8", "--seed", "7", "--openings", kind]);
  const openings = games.map(({ moves, openingLength }) => moves.slice(0, openingLength).join(" "));
  expect(openings).toEqual(JSON.parse(readSample("openings.json"))[kind]);
});
