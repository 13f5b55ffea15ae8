/** run.json: rewritten every second while a stage is played, so that others can tell that the run is alive. */
import { rm } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import type { GameRunner, WorkerStatus } from "../records/game-runner.js";
import { repeat } from "../../common/node/waiting.js";
import { readJson, store } from "./files.js";

const MILLISECONDS_BETWEEN_BEATS = 1000;
/** Generous, since the reader may be on another machine, with another clock. */
const STALE_MILLISECONDS = 60_000;

export interface Beat {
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

export class Pulse {
  readonly #ended = new AbortController();
  readonly #beating: Promise<void>;
  #writing: Promise<void> | undefined;

  constructor(
    private readonly folder: string,
    runner: GameRunner,
    jobs: number,
    durations: { games: number; seconds: number },
  ) {
    const beat = (): Beat => ({
      updated: new Date().toISOString(),
      host: hostname(),
      pid: process.pid,
      slots: Math.min(jobs, runner.workers?.reduce((sum, { usable, slots }) => sum + (usable ? slots : 0), 0) ?? jobs),
      workers: runner.workers ?? null,
      gameSeconds: durations.seconds / (durations.games || 1),
    });
    // The view is not worth a game, so a failure to write is passed over.
    const write = (): Promise<void> => (this.#writing = store(pathOf(folder), JSON.stringify(beat())).catch(() => {}));
    this.#beating = repeat(MILLISECONDS_BETWEEN_BEATS, this.#ended.signal, write);
  }

  async close(): Promise<void> {
    this.#ended.abort();
    await Promise.all([this.#beating, this.#writing]);
    await rm(pathOf(this.folder), { force: true });
  }
}

/** Undefined unless a run is alive. */
export async function readPulse(folder: string): Promise<Beat | undefined> {
  const beat = (await readJson(pathOf(folder))) as Beat | null | undefined;
  if (!beat || !(Date.now() - Date.parse(beat.updated) < STALE_MILLISECONDS)) return undefined;
  return beat.host === hostname() && hasEnded(beat.pid) ? undefined : beat;
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
