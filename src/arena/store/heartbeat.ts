/** run.json: rewritten every second while a stage is played, so that others can tell that the run is alive. */
import { rm } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import type { GameRunner, WorkerStatus } from "../records/game-runner.js";
import { repeat } from "../../common/node/waiting.js";
import { readJson, storeFile } from "./files.js";

const MILLISECONDS_BETWEEN_BEATS = 1000;
/** Generous, since the reader may be on another machine, with another clock. */
const STALE_MILLISECONDS = 60_000;

export interface Heartbeat {
  /** In ISO 8601. */
  updated: string;
  host: string;
  pid: number;
  /** How many games can be played at once. */
  slots: number;
  /** Null without a queue. */
  workers: readonly WorkerStatus[] | null;
  /** The mean wall time of this run's games; 0 before the first. */
  gameSeconds: number;
}

function pathOf(folder: string): string {
  return join(folder, "run.json");
}

/** The games that a run has played, and the sum of their wall times. */
export interface PlayTime {
  games: number;
  seconds: number;
}

/** Writes the heartbeat until it is closed. */
export class HeartbeatWriter {
  readonly #ended = new AbortController();
  readonly #beating: Promise<void>;
  #writing: Promise<void> | undefined;

  constructor(
    private readonly folder: string,
    runner: GameRunner,
    jobs: number,
    playTime: Readonly<PlayTime>,
  ) {
    this.#beating = repeat(MILLISECONDS_BETWEEN_BEATS, this.#ended.signal, () => {
      const heartbeat: Heartbeat = {
        updated: new Date().toISOString(),
        host: hostname(),
        pid: process.pid,
        slots: runner.workers ? Math.min(jobs, usableSlots(runner.workers)) : jobs,
        workers: runner.workers ?? null,
        gameSeconds: playTime.seconds / (playTime.games || 1),
      };
      // Ignore failures to write the status file, so that they do not stop the games.
      this.#writing = storeFile(pathOf(folder), JSON.stringify(heartbeat)).catch(() => {});
      return this.#writing;
    });
  }

  async close(): Promise<void> {
    this.#ended.abort();
    await Promise.all([this.#beating, this.#writing]);
    await rm(pathOf(this.folder), { force: true });
  }
}

function usableSlots(workers: readonly WorkerStatus[]): number {
  return workers.reduce((sum, { usable, slots }) => sum + (usable ? slots : 0), 0);
}

/** Undefined unless a run is alive. */
export async function readHeartbeat(folder: string): Promise<Heartbeat | undefined> {
  const beat = (await readJson(pathOf(folder))) as Heartbeat | null | undefined;
  if (!beat || !(Date.now() - Date.parse(beat.updated) < STALE_MILLISECONDS)) return undefined;
  return beat.host === hostname() && hasEnded(beat.pid) ? undefined : beat;
}

function hasEnded(pid: number): boolean {
  try {
    // Signal 0 only tests whether the process exists.
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
