/** Who used Abax's engine in a tournament, judged by the programs that its records name and not by today's hand-ins. */
import { readFile } from "node:fs/promises";
import type { EngineUse } from "../../games/node/internal.js";
import { type EngineUser, findEngineUse } from "../entrants/engine-users.js";
import { sha256 } from "../entrants/entrant.js";
import { readRecord } from "../store/stored-games.js";
import { ifPresent } from "../store/files.js";
import { programPath } from "../store/snapshots.js";

export class EngineUserFinder {
  /** By game id. A record does not change, so each is read once. */
  readonly #examinedGames = new Set<string>();
  /** Each is a hash and a name. */
  readonly #examinedPrograms = new Set<string>();
  readonly #uses = new Map<string, EngineUse>();

  constructor(
    private readonly folder: string,
    private readonly settings: { game?: string; names: readonly string[]; added: readonly string[] },
    private readonly onWarning: (message: string) => void,
  ) {}

  /** The hand-ins that used the engine in any of these finished games or of those given before, by name. */
  async find(games: Iterable<{ id: string }>): Promise<EngineUser[]> {
    for (const { id } of games) {
      if (this.#examinedGames.has(id)) continue;
      const { first, second, hashes } = await readRecord(this.folder, id);
      await this.#examine(first, hashes[0]);
      await this.#examine(second, hashes[1]);
      this.#examinedGames.add(id);
    }
    return this.settings.names.flatMap((name) => {
      const use = this.#uses.get(name);
      return use ? [{ name, use }] : [];
    });
  }

  async #examine(name: string, hash: string): Promise<void> {
    const key = `${hash} ${name}`;
    if (this.settings.added.includes(name) || this.#examinedPrograms.has(key)) return;
    this.#examinedPrograms.add(key);
    const isHash = /^[\da-f]{64}$/.test(hash);
    const program = isHash ? await ifPresent(readFile(programPath(this.folder, hash))) : undefined;
    if (!program || sha256(program) !== hash) {
      return this.onWarning(`the stored program of ${name} is missing or damaged, so its use of the engine is unknown`);
    }
    const use = await findEngineUse(name, program, this.settings.game);
    if (use) this.#uses.set(name, use);
  }
}
