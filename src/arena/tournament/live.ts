/** live/ID.jsonl, for a viewer to follow while that game runs: a line that names the game, then a line a move. */
import { appendFileSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { MoveEvent } from "../game.js";
import type { ScheduledGame } from "./plan.js";

export class LiveFile {
  readonly #path: string;
  #broken = false;

  constructor(folder: string, game: ScheduledGame) {
    this.#path = join(folder, "live", `${game.id}.jsonl`);
    this.#write(() => mkdirSync(dirname(this.#path), { recursive: true }));
    this.append(game);
  }

  append(line: ScheduledGame | MoveEvent): void {
    this.#write(() => appendFileSync(this.#path, `${JSON.stringify(line)}\n`));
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
