/**
 * How coordinators and workers find each other. Each writes notices that expire unless they are renewed, so a process
 * that has died disappears. A "lane" is one BullMQ queue: the games of one run that need the same things of a machine.
 */
import type { Redis } from "ioredis";
import { z } from "zod";
import { PREFIX } from "./connection.js";

export const NOTICE_TTL_SECONDS = 10;

class NoticeRegistry<Notice> {
  constructor(
    private readonly redis: Redis,
    private readonly name: string,
    private readonly schema: z.ZodType<Notice>,
  ) {}

  async post(id: string, notice: Notice): Promise<void> {
    await Promise.all([
      this.redis.set(this.#key(id), JSON.stringify(notice), "EX", NOTICE_TTL_SECONDS),
      this.redis.sadd(this.#index, id),
    ]);
  }

  async remove(id: string): Promise<void> {
    await Promise.all([this.redis.del(this.#key(id)), this.redis.srem(this.#index, id)]);
  }

  /** The notices by id. Values that cannot be parsed are skipped. */
  async read(): Promise<Map<string, Notice>> {
    const ids = (await this.redis.smembers(this.#index)).sort();
    const texts = ids.length > 0 ? await this.redis.mget(ids.map((id) => this.#key(id))) : [];
    const expired = ids.filter((_, i) => texts[i] === null);
    if (expired.length > 0) await this.redis.srem(this.#index, expired);
    const notices = new Map<string, Notice>();
    for (const [i, text] of texts.entries()) {
      try {
        notices.set(ids[i], this.schema.parse(JSON.parse(text ?? "")));
      } catch {
        continue;
      }
    }
    return notices;
  }

  get #index(): string {
    return `${PREFIX}:${this.name}`;
  }

  #key(id: string): string {
    return `${this.#index}:${id}`;
  }
}

// Every version of Abax must be able to read these two, so that it can say why it cannot work with another.

const laneSchema = z.object({
  version: z.string(),
  run: z.string(),
  needs: z.array(z.string()),
  leaseSeconds: z.number().positive(),
  hide: z.array(z.string()),
});

/** A coordinator posts one for each of its lanes. */
export type LaneNotice = z.infer<typeof laneSchema>;

const workerSchema = z.object({
  name: z.string(),
  slots: z.int().positive(),
  playing: z.int().nonnegative(),
  /** By lane: null if it takes those games, or else why not. */
  refusals: z.record(z.string(), z.string().nullable()),
});

export type WorkerNotice = z.infer<typeof workerSchema>;

export function laneRegistry(redis: Redis): NoticeRegistry<LaneNotice> {
  return new NoticeRegistry(redis, "lanes", laneSchema);
}

export function workerRegistry(redis: Redis): NoticeRegistry<WorkerNotice> {
  return new NoticeRegistry(redis, "workers", workerSchema);
}
