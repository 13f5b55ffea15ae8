import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { GameInProgress } from "../../src/arena/records/game-in-progress.js";
import { Random } from "../../src/common/random.js";
import { findGame } from "../../src/games/internal.js";
import { main, scratchFolder } from "./cli.js";

/** Writes `files`, given by path, into a new folder. */
export function folderOf(files, folder = scratchFolder()) {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

export { shellEntrant } from "./shell-entrant.js";

export const SMALL_GAME = ["--bowls", "3", "--stones", "2"];

export const SMALL_RULES = { bowls: 3, stones: 2 };

/** A game runner that plays seeded random moves for both entrants, and starts no process. */
export function randomRunner() {
  const played = [];
  async function play(job, { onStart, onMove } = {}) {
    played.push(job.id);
    onStart?.();
    const random = new Random(job.seed);
    const game = new GameInProgress(job, onMove);
    for (const move of job.opening) game.play(move, 0);
    while (!game.over) game.play(random.pick(findGame(job.game).legalMoves(job.rules, game.state)), 0);
    return game.record(["", ""]);
  }
  return { play, played };
}

/**
 * A game runner in which `winnerOf(job)` wins: both move at random, and then the other forfeits. An entrant whose
 * name starts with "crash" forfeits before its first move.
 */
export function scriptedRunner(winnerOf) {
  async function play(job) {
    const random = new Random(job.seed);
    const game = new GameInProgress(job);
    for (const move of job.opening) game.play(move, 0);
    const names = job.entrants.map(({ name }) => name);
    const winner = winnerOf({ ...job, names });
    const moved = new Set();
    while (!game.over) {
      const player = game.toMove;
      if (names[player].startsWith("crash") || (moved.size === 2 && names[player] !== winner)) {
        game.forfeits.push({ player, cause: "error", message: "it broke" });
      } else {
        game.play(random.pick(findGame(job.game).legalMoves(job.rules, game.state)), 0);
        moved.add(player);
      }
    }
    return game.record(["", ""]);
  }
  return { play };
}

/** In each game, the entrant that comes first in `ranking` wins. */
export const rankedRunner = (ranking) => scriptedRunner(({ names }) => ranking.find((name) => names.includes(name)));

/**
 * The entrant that comes later in `ranking` forfeits at once, so that not even the shortest game can end otherwise. One
 * named "broken" always fails to load.
 */
export function walkoverRunner(ranking) {
  async function play(job) {
    const game = new GameInProgress(job);
    for (const move of job.opening) game.play(move, 0);
    const names = job.entrants.map(({ name }) => name);
    const isBroken = names.includes("broken");
    const player = names.indexOf(isBroken ? "broken" : ranking.findLast((name) => names.includes(name)));
    game.forfeits.push({ player, cause: "error", message: "it broke", ...(isBroken && { phase: "loading" }) });
    return game.record(["", ""]);
  }
  return { play };
}

/** The text of each stored record, by file name. */
export function storedGames(out) {
  const games = join(out, "games");
  const names = existsSync(games) ? readdirSync(games).filter((name) => name.endsWith(".json")) : [];
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(games, name), "utf8")]));
}

/** Starts the command in a process group of its own, as a shell does. */
export function startAbax(args, env = {}) {
  const child = spawn(process.execPath, [main, ...args], {
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, ...env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  let [stdout, stderr] = ["", ""];
  child.stdout.on("data", (chunk) => (stdout += chunk));
  child.stderr.on("data", (chunk) => (stderr += chunk));
  const ended = once(child, "close").then(([status]) => ({ status, stdout, stderr }));
  const until = async (condition) => {
    while (!(await condition(stderr))) {
      if (child.exitCode !== null) throw new Error(`it ended too soon: ${stderr}`);
      await sleep(10);
    }
  };
  return { child, ended, until };
}
