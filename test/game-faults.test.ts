/** A module whose own code fails, in a run on this machine and on a queue. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runMatch, runTournament } from "../src/arena/index.js";
import { abaxError, abaxJson, scratchFolder } from "./support/cli.js";
import { FIRST_MOVE, nimWith } from "./support/game-modules.js";
import { hasPython } from "./support/programs.js";
import { canRunQueue, startRedis, startWorker } from "./support/queue.js";
import { folderOf, storedGames } from "./support/tournament.js";

/** A heap of 30, where `atStreak` runs at the 20th move in a row that takes 1. Random games do not get there. */
function nimWithRareFault(atStreak = 'throw new Error("too many ones");') {
  return nimWith(`start: () => ({ left: 30, player: 0, ones: 0 }), play(rules, state, move) {
    const ones = move === "1" ? state.ones + 1 : 0;
    if (ones === 20) { ${atStreak} }
    return { ...nim.play(rules, state, move), ones };
  }`);
}

describe("a fault in the module", () => {
  test("is looked for before any game", async () => {
    const out = join(scratchFolder(), "cup");
    const game = nimWith("play(rules, state, move) { state.left -= move; return state; }");
    await expect(runTournament({ game, out, add: ["greedy", "random"] })).rejects.toMatchObject({ code: "game-fault" });
    expect(existsSync(out)).toBe(false);
  });

  test.each(["typescript", ...(hasPython() ? ["python"] : [])])(
    "is named if it shows only in the process of a %s entrant",
    (language) => {
      const game = nimWith("title: process.env.NIM_TITLE.trim()");
      const options = { cwd: scratchFolder(), env: { ...process.env, NIM_TITLE: "Nim" } };
      const { files } = abaxJson(["new", "ann", "--game", game, "--language", language], options);
      const message = abaxError(["match", files[0], files[0], "--game", game, "--games", "2"], options);
      expect(message).toMatch(/nim has a fault .* environment variables: loading it threw TypeError/);
    },
  );

  test("stops a cup with no forfeit, and the cup goes on once it is repaired", () => {
    const handIns = folderOf({ "ann-nim.mjs": FIRST_MOVE, "bob-nim.mjs": FIRST_MOVE });
    const out = scratchFolder();
    const run = ["tournament", "run", handIns, "--out", out, "--add", "random", "--stop-after", "groups"];
    run.push("--jobs", "1", "--sandbox", "off");
    expect(abaxError([...run, "--game", nimWithRareFault()])).toMatch(/too many ones.*--accept-repair/s);
    const kept = Object.values(storedGames(out)).map((text) => JSON.parse(text));
    expect(kept.length).toBeGreaterThan(0);

    const { games } = abaxJson([...run, "--game", nimWithRareFault(""), "--accept-repair"]);
    expect(games.map(({ end }) => end)).toEqual(Array(6).fill("finished"));
    for (const { id, times } of kept)
      expect(JSON.parse(readFileSync(join(out, `games/${id}.json`), "utf8")).times).toEqual(times);
  });
});

test.runIf(canRunQueue())("a worker gets the module from the queue, and its fault stops the run at once", async () => {
  const redis = await startRedis();
  await startWorker(redis.url, "one", { args: ["--sandbox", "off"] });
  const ann = join(folderOf({ "ann-nim.mjs": FIRST_MOVE }), "ann-nim.mjs");
  const warnings = [];
  const options = { players: [ann, ann], games: 2, queue: redis.url, onWarning: (message) => warnings.push(message) };
  const { games } = await runMatch({ ...options, game: nimWithRareFault("") });
  expect(games.map(({ worker, end }) => [worker, end])).toEqual(Array(2).fill(["one", "finished"]));
  await expect(runMatch({ ...options, game: nimWithRareFault() })).rejects.toMatchObject({
    code: "game-fault",
    message: expect.stringMatching(/too many ones.*on the worker one/),
  });
  expect(warnings.join()).not.toContain("played again");
});
