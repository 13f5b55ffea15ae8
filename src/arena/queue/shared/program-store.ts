/** A run's programs and its game's module in Redis, by SHA-256. Each is sent once, however many games it plays. */
import type { Redis } from "ioredis";
import { moduleOf } from "../../../games/internal.js";
import { storedFileOf } from "../../entrants/entrant.js";
import type { GameJob } from "../../records/game-runner.js";
import { PREFIX } from "./connection.js";

/**
 * Programs travel one chunk at a time. On a slow link a whole program in one command would hold up the renewal of
 * leases, and Redis would send nothing for so long that the connection would be taken for dead.
 */
const CHUNK_BYTES = 64 * 1024;

export class ProgramStore {
  readonly #key: string;

  /** `signal` ends a transfer between two chunks. */
  constructor(
    private readonly redis: Redis,
    run: string,
    private readonly signal?: AbortSignal,
  ) {
    this.#key = `${PREFIX}:programs:${run}`;
  }

  /** Sends what these jobs need and Redis lacks, or all of it with `overwrite`. */
  async upload(jobs: readonly Pick<GameJob, "game" | "entrants">[], overwrite = false): Promise<void> {
    const programs = new Map<string, Uint8Array>();
    for (const { game, entrants } of jobs) {
      const module = moduleOf(game);
      if (module) programs.set(module.hash, module.source);
      for (const file of entrants.map(storedFileOf)) if (file) programs.set(file.hash, file.contents);
    }
    for (const [hash, program] of programs) {
      if (overwrite || !(await this.redis.hexists(this.#key, `${hash}:chunks`))) await this.#send(hash, program);
    }
  }

  /** Null if any of it is missing. */
  async fetch(hash: string): Promise<Uint8Array | null> {
    const count = await this.redis.hget(this.#key, `${hash}:chunks`);
    if (count === null) return null;
    const chunks: Buffer[] = [];
    while (chunks.length < Number(count)) {
      this.signal?.throwIfAborted();
      const chunk = await this.redis.hgetBuffer(this.#key, `${hash}:${chunks.length}`);
      if (chunk === null) return null;
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  }

  async clear(): Promise<void> {
    await this.redis.del(this.#key);
  }

  /** The count is written last, so an upload that was cut short is made again. */
  async #send(hash: string, program: Uint8Array): Promise<void> {
    const count = Math.ceil(program.length / CHUNK_BYTES);
    for (let index = 0; index < count; index++) {
      const chunk = program.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES);
      await this.#write(`${hash}:${index}`, Buffer.from(chunk));
    }
    await this.#write(`${hash}:chunks`, count);
  }

  async #write(field: string, value: Buffer | number): Promise<void> {
    this.signal?.throwIfAborted();
    await this.redis.hset(this.#key, field, value);
  }
}
