/** What an earlier release began or drew from a seed comes out the same today. Each release wrote its own samples. */
import { parse } from "csv-parse/sync";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Referee, runTournament } from "../src/arena/index.js";
import { GameInProgress } from "../src/arena/internal.js";
import { abaxJson, root, scratchFolder } from "./support/cli.js";
import { SMALL_GAME, SMALL_RULES, storedGames } from "./support/tournament.js";

const SAMPLE = join(root, "test/samples/release-0.2.0");
const LEAGUES = join(root, "test/samples/release-0.3.0/leagues");

const readSample = (path) => readFileSync(join(SAMPLE, path), "utf8");
const rowsOf = (csv) => parse(csv, { bom: true, columns: true });

/** Starting 150 processes is slow, so only the final is really played. In the other games the release's moves are repeated. */
function runnerOf(referee, releasedGames) {
  return {
    async play(job) {
      const { stage, moves } = releasedGames.find(({ id }) => id === job.id);
      if (stage === "final") return referee.play(job);
      expect(moves.slice(0, job.opening.length)).toEqual(job.opening);
      const game = new GameInProgress(job);
      for (const move of moves) game.play(move, 0);
      return game.record(["", ""]);
    },
  };
}

test("a tournament that 0.2.0 paused after the groups resumes to the same games, brackets and ranking", async () => {
  const cwd = scratchFolder();
  cpSync(join(SAMPLE, "paused"), cwd, { recursive: true });
  const [handIns, out] = [join(cwd, "hand-ins"), join(cwd, "cup")];
  const groupGames = storedGames(out);
  const { added } = JSON.parse(readSample("paused/cup/tournament.json"));
  const expected = JSON.parse(readSample("resumed.json"));
  const referee = await Referee.open({ sandbox: "off" });
  onTestFinished(() => referee.close());

  const runner = runnerOf(referee, expected.games);
  const result = await runTournament({ handIns, out, add: added, rules: SMALL_RULES, runner });

  // Later releases may add fields and columns.
  expect(result).toMatchObject(expected);
  expect(rowsOf(readFileSync(join(out, "results.csv"), "utf8"))).toMatchObject(rowsOf(readSample("resumed.csv")));
  expect(storedGames(out)).toMatchObject(groupGames);
  // The sample is only useful while it reaches these cases.
  expect(result.brackets.map(({ name }) => name)).toContain("consolation");
  expect(readdirSync(join(out, "games")).filter((name) => name.endsWith("-g3.json"))).not.toEqual([]);
});

// Level openings are chosen by the engine, so they change when it grows stronger.
test("a seeded match draws the same random openings", () => {
  const { games } = abaxJson(["match", "greedy", "random", "--games", "8", "--seed", "7", "--openings", "random"]);
  const openings = games.map(({ moves, openingLength }) => moves.slice(0, openingLength).join(" "));
  expect(openings).toEqual(JSON.parse(readSample("openings.json")).random);
});

// These are the flags that the release was given. The round robin took its seed and its pairs from that release's defaults.
test.each([
  ["round-robin", []],
  ["against", ["--against", "greedy", "--against", "staff/tutor-mancala.mjs", "--pairs", "2", "--seed", "7"]],
])("the league %s of 0.3.0 resumes with no game replayed, to the same standings and students", (out, flags) => {
  const cwd = scratchFolder();
  cpSync(LEAGUES, cwd, { recursive: true });
  const standingsIn = (folder) => rowsOf(readFileSync(join(folder, out, "results.csv"), "utf8"));
  const games = storedGames(join(LEAGUES, out));
  const gradebook = join(root, "test/samples/gradebooks/canvas-gradebook.csv");
  const column = ["--column", "Mancala", "--scale", "60,100", "--out", "upload.csv"];

  // The grades come first, so that they are made from the release's own files.
  const { grades } = abaxJson(["grades", out, "--gradebook", gradebook, ...column], { cwd });
  expect(grades.toSorted((a, b) => a.id.localeCompare(b.id))).toMatchObject([
    { id: "1001", entrant: "ann", late: false },
    { id: "1002", entrant: "bob", late: true },
    { id: "1003", entrant: "cy", late: false },
  ]);

  rmSync(join(cwd, out, "results.csv"));
  const report = abaxJson(["league", "run", "hand-ins", "--out", out, ...SMALL_GAME, ...flags], { cwd });
  expect(report).toMatchObject({ status: "finished", played: 0, reused: Object.keys(games).length });
  expect(storedGames(join(cwd, out))).toEqual(games);
  // Later releases may add columns.
  expect(standingsIn(cwd)).toMatchObject(standingsIn(LEAGUES));
});
