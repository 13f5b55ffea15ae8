/** live/ID.jsonl, for a viewer to follow while that game runs: a line that names the game, then a line a move. */
import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { makeFolder } from "../../common/node/make-folder.js";
import type { MoveEvent } from "../records/game-runner.js";
import type { ScheduledGame } from "./scheduled-game.js";
import { ifPresent } from "./files.js";

interface Header extends ScheduledGame {
  /** In ISO 8601. */
  started: string;
  worker?: string;
}

export interface LiveGame extends Header {
  events: MoveEvent[];
}

function pathOf(folder: string, id: string): string {
  return join(folder, "live", `${id}.jsonl`);
}

export class LiveGameWriter {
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
    const header: Header = { ...this.game, started: new Date().toISOString(), worker };
    this.#write(() => makeFolder(dirname(this.#path)));
    this.#write(() => writeFileSync(this.#path, `${JSON.stringify(header)}\n`));
  }

  append(event: MoveEvent): void {
    this.#write(() => appendFileSync(this.#path, `${JSON.stringify(event)}\n`));
  }

  remove(): void {
    rmSync(this.#path, { force: true });
  }

  /** A failure to write, as on a full disk, must not stop the game. Nothing more is written after one. */
  #write(action: () => void): void {
    try {
      if (!this.#broken) action();
    } catch {
      this.#broken = true;
    }
  }
}

/** Those of `games` that are being played. */
export async function readLiveGames(folder: string, games: readonly ScheduledGame[]): Promise<LiveGame[]> {
  const files = new Set(await ifPresent(readdir(join(folder, "live"))));
  const live: LiveGame[] = [];
  for (const { id } of games) {
    const game = files.has(`${id}.jsonl`) && (await readLiveGame(folder, id));
    if (game) live.push(game);
  }
  return live;
}

/** Undefined unless the game is being played. */
async function readLiveGame(folder: string, id: string): Promise<LiveGame | undefined> {
  const text = (await ifPresent(readFile(pathOf(folder, id), "utf8"))) ?? "";
  // What follows the last line break is still being written.
  const [header, ...events] = text
    .split("\n")
    .slice(0, -1)
    .map((line): unknown => JSON.parse(line));
  return header ? { ...(header as Header), events: events as MoveEvent[] } : undefined;
}
