/** A run's programs in Redis, by SHA-256. Each is sent once, however many games it plays. */
import type { Redis } from "ioredis";
import type { Entrant } from "../entrant.js";
import { PREFIX } from "./connection.js";

export class ProgramStore {
  readonly #key: string;

  constructor(
    private readonly redis: Redis,
    run: string,
  ) {
    this.#key = `${PREFIX}:programs:${run}`;
  }

  /** Sends those that Redis lacks, or with `afresh` all. */
  async offer(entrants: readonly Entrant[], afresh = false): Promise<void> {
    const programs = new Map(entrants.flatMap((one) => (one.kind === "built-in" ? [] : [[one.hash, one.program]])));
    await Promise.all(
      [...programs].map(async ([hash, program]) => {
        if (!afresh && (await this.redis.hexists(this.#key, hash))) return;
        await this.redis.hset(this.#key, hash, Buffer.from(program.buffer, program.byteOffset, program.length));
      }),
    );
  }

  fetch(hash: string): Promise<Uint8Array | null> {
    return this.redis.hgetBuffer(this.#key, hash);
  }

  async clear(): Promise<void> {
    await this.redis.del(this.#key);
  }
}
