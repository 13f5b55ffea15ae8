/** live/ID.jsonl, for a viewer to follow while that game runs: a line that names the game, then a line a move. */
import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { makeFolder } from "../../common/node/make-folder.js";
import type { MoveEvent } from "../records/game-runner.js";
import type { ScheduledGame } from "../tournament/plan.js";
import { ifPresent } from "./files.js";

interface Heading extends ScheduledGame {
  /** In ISO 8601. */
  started: string;
  worker?: string;
}

export interface LiveGame extends Heading {
  events: MoveEvent[];
}

function pathOf(folder: string, id: string): string {
  return join(folder, "live", `${id}.jsonl`);
}

export class LiveFile {
  readonly #path: string;
  #broken = false;
  #started = performance.now();

  constructor(
    folder: string,
    private readonly game: ScheduledGame,
  ) {
    this.#path = pathOf(folder, game.id);
  }

  /** The wall time since the game last started. */
  get seconds(): number {
    return (performance.now() - this.#started) / 1e3;
  }

  start(worker?: string): void {
    this.#started = performance.now();
    const heading: Heading = { ...this.game, started: new Date().toISOString(), worker };
    this.#write(() => makeFolder(dirname(this.#path)));
    this.#write(() => writeFileSync(this.#path, `${JSON.stringify(heading)}\n`));
  }

  append(event: MoveEvent): void {
    this.#write(() => appendFileSync(this.#path, `${JSON.stringify(event)}\n`));
  }

  remove(): void {
    rmSync(this.#path, { force: true });
  }

  /** The view is not worth a game: after a failure, as on a full disk, the file just stops. */
  #write(action: () => void): void {
    try {
      if (!this.#broken) action();
    } catch {
      this.#broken = true;
    }
  }
}

/** Undefined unless the game is being played. */
export async function readLiveGame(folder: string, id: string): Promise<LiveGame | undefined> {
  const text = (await ifPresent(readFile(pathOf(folder, id), "utf8"))) ?? "";
  // What follows the last line break is still being written.
  const [heading, ...events] = text
    .split("\n")
    .slice(0, -1)
    .map((line): unknown => JSON.parse(line));
  return heading ? { ...(heading as Heading), events: events as MoveEvent[] } : undefined;
}
