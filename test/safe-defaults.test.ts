/** What must not run unless the user has asked for it. */
import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { abax, abaxError, abaxJson, scratchFolder } from "./support/cli.js";
import { FIRST_MOVE, nimWith } from "./support/game-modules.js";
import { hasPosixFiles } from "./support/programs.js";
import { canRunQueue, startRedis, startWorker } from "./support/queue.js";
import { folderOf, SMALL_GAME, startAbax } from "./support/tournament.js";

const GRADE = ["--gradebook", "book.csv", "--column", "Mark", "--scale", "0,10", "--out", "up.csv"];
const BOOK = { "book.csv": "login,Mark\nann,\nbob,\n" };

test.runIf(hasPosixFiles())(
  "without the sandbox, a class plays only with --sandbox off, which the grades repeat",
  () => {
    const trace = join(scratchFolder(), "ran");
    const program = `import { writeFileSync } from "node:fs";
import { legalMoves } from "abax/mancala";
writeFileSync(${JSON.stringify(trace)}, "");
export const getmove = (board, player, { rules }) => legalMoves(rules, { board, player, quietMoves: 0 })[0];`;
    const cwd = folderOf({ ...BOOK, "in/ann-mancala.mjs": program, "in/bob-mancala.mjs": program });
    const bare = scratchFolder();
    symlinkSync(process.execPath, join(bare, "node"));
    const options = { cwd, env: { ...process.env, PATH: bare } };
    const league = ["league", "run", "in", "--out", "league", "--pairs", "1", ...SMALL_GAME];
    for (const args of [league, ["tournament", "run", "in", "--out", "cup"], ["check", "in"]]) {
      expect(abaxError(args, options)).toMatch(/bubblewrap[^]*--sandbox off/);
    }
    expect(abaxError(["worker", "--queue", "redis://127.0.0.1:1"], options)).toMatch(/--sandbox off|needs Linux/);
    expect(existsSync(trace)).toBe(false);

    expect(abax(["check", "in/ann-mancala.mjs", ...SMALL_GAME], options).status).toBe(0);
    expect(abax(["match", "in/ann-mancala.mjs", "random", "--games", "2", ...SMALL_GAME], options).status).toBe(0);
    expect(abax([...league, "--sandbox", "off"], options).status).toBe(0);
    expect(abax(["grades", "league", ...GRADE], options).stdout).toContain("without the sandbox");
    expect(abaxJson(["grades", "league", ...GRADE], options).unconfined).toBe(true);
  },
);

test("a module in someone else's folder runs only once it has been named", async () => {
  const game = nimWith('title: (console.log("the module ran"), "Nim")');
  const cwd = folderOf({ ...BOOK, "in/ann-nim.mjs": FIRST_MOVE, "in/bob-nim.mjs": FIRST_MOVE });
  const userWith = (cache) => ({ cwd, env: { ...process.env, XDG_CACHE_HOME: cache }, timeout: 60_000 });
  const [author, reader] = [userWith(scratchFolder()), userWith(scratchFolder())];
  const run = ["tournament", "run", "in", "--out", "cup", "--sandbox", "off"];
  abaxJson([...run, "--game", game], author);
  const record = join("cup/games", readdirSync(join(cwd, "cup/games"))[0]);
  const readers = [
    ["replay", record],
    ["tournament", "status", "cup"],
    ["grades", "cup", ...GRADE],
  ];

  for (const args of [...readers, ["serve", "cup", "--port", "0"], run]) {
    const message = abaxError(args, reader);
    expect(message).toMatch(/cup.module-[0-9a-f]{64}.*--game/);
    expect(message).not.toContain("the module ran");
  }
  expect(abax(readers[0], author).stderr).toContain("the module ran");
  const [path] = /cup.module-[0-9a-f]{64}/.exec(abaxError(readers[0], reader));
  for (const args of readers) abaxJson([...args, "--game", path], userWith(scratchFolder()));
  abaxJson([...readers[1], "--game", path], reader);
  for (const args of readers) abaxJson(args, reader);
});

test.runIf(canRunQueue())("a worker leaves a module's games to those that have been given the module", async () => {
  const redis = await startRedis();
  const game = nimWith('title: "Nim for two workers"');
  await startWorker(redis.url, "wary", { env: { XDG_CACHE_HOME: scratchFolder() } });
  const match = startAbax([
    "match",
    "greedy",
    "random",
    "--games",
    "2",
    "--game",
    game,
    "--queue",
    redis.url,
    "--json",
  ]);
  await match.until((stderr) => stderr.includes("start this worker once with a copy of it"));
  await startWorker(redis.url, "told", { args: ["--game", game], env: { XDG_CACHE_HOME: scratchFolder() } });
  expect(JSON.parse((await match.ended).stdout).games.map(({ worker }) => worker)).toEqual(["told", "told"]);
});
