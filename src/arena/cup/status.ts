/** `abax tournament status`: where a cup stands, and how long the rest may take. */
import { InputError } from "../../common/errors.js";
import { explainFileError } from "../../common/node/file-errors.js";
import { formatIn } from "../competition/folder.js";
import { readSettings } from "../competition/settings.js";
import { Watcher } from "../competition/watcher.js";
import type { WorkerStatus } from "../records/game-runner.js";
import { readLiveGames } from "../store/live-games.js";
import type { GameResult } from "../store/scheduled-game.js";
import { CUP } from "./format.js";
import { planTournament } from "./plan.js";
import type { Setup } from "./setup.js";

export interface RunningGame {
  id: string;
  first: string;
  second: string;
  worker: string | null;
  moves: number;
  seconds: number;
}

export interface TournamentStatus {
  status: "running" | "stopped" | "finished";
  stage: string | null;
  played: number;
  expected: number;
  secondsLeft: number | null;
  /** Null without a queue. */
  workers: readonly WorkerStatus[] | null;
  running: RunningGame[];
  champion: string | null;
}

/** What `abax tournament status --json` prints. It only reads the folder, so a run may be using it. */
export async function readTournamentStatus(folder: string): Promise<TournamentStatus> {
  try {
    return await statusOf(folder);
  } catch (error) {
    throw explainFileError(error, `read ${folder}`);
  }
}

async function statusOf(folder: string): Promise<TournamentStatus> {
  const settings = await readSettings(folder, CUP);
  if (!settings) {
    const other = formatIn(folder)?.kind;
    throw new InputError(`${folder} holds no tournament${other ? `, but a ${other}` : ""}`, { code: "no-tournament" });
  }
  const watcher = await Watcher.open(folder, CUP, settings);
  const { status, plan, games, run } = await watcher.read();
  const live = run ? await readLiveGames(folder, plan.pending) : [];
  const running = live.map(({ id, first, second, worker = null, events, started }) => {
    return { id, first, second, worker, moves: events.length, seconds: (Date.now() - Date.parse(started)) / 1e3 };
  });
  // A resumed run has timed no game yet, but the records hold the CPU time of the earlier ones.
  const gameSeconds = Math.max(run?.gameSeconds ?? 0, watcher.reader.cpuSeconds / (games.length || 1));
  const pace = { slots: run?.slots ?? 0, gameSeconds, elapsed: running.map(({ seconds }) => seconds) };
  const estimate = pace.slots && gameSeconds ? estimateSecondsLeft(settings, watcher.reader.results, pace) : null;
  return {
    status,
    stage: plan.pending[0]?.stage ?? null,
    played: games.length,
    expected: plan.expectedGames,
    secondsLeft: status === "finished" ? 0 : estimate,
    workers: run?.workers ?? null,
    running,
    champion: plan.ranking.find(({ stageReached }) => stageReached === "champion")?.name ?? null,
  };
}

export interface Pace {
  /** Games at once. */
  slots: number;
  gameSeconds: number;
  /** How long each running game has been played. */
  elapsed: readonly number[];
}

/**
 * Late rounds have fewer games than there are slots, so dividing the games left by the slots gives too short a time.
 * This plays the rest out with made-up results instead, and counts the batches of games that each round needs.
 */
export function estimateSecondsLeft(setup: Setup, known: ReadonlyMap<string, GameResult>, pace: Pace): number {
  const { slots, gameSeconds, elapsed } = pace;
  const results = new Map(known);
  let batches = 0;
  for (;;) {
    const { pending } = planTournament(setup, results);
    if (pending.length === 0) break;
    batches += Math.ceil(pending.length / slots);
    for (const { id, first, second } of pending) {
      results.set(id, { winner: first < second ? first : second, stores: [0, 0], forfeits: [] });
    }
  }
  const done = elapsed.reduce((sum, seconds) => sum + Math.min(seconds, gameSeconds), 0) / (elapsed.length || 1);
  return batches * gameSeconds - done;
}
