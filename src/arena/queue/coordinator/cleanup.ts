/** A killed coordinator leaves its games and programs in Redis for its successor. If none comes, a later run clears them. */
import type { Redis } from "ioredis";
import { PREFIX } from "../shared/connection.js";
import { openQueue } from "./lane-producer.js";
import { ProgramStore } from "../shared/program-store.js";

/** Each lane's name, scored by when its coordinator was last alive. */
const KEY = `${PREFIX}:last-seen`;
const KEPT_MILLISECONDS = 7 * 24 * 3600 * 1000;

export function laneName(run: string, kind: string): string {
  return `${run}-${kind}`;
}

/** In milliseconds. Redis's clock is used so that a coordinator whose own clock is ahead cannot clear an active run. */
async function serverTime(redis: Redis): Promise<number> {
  const [seconds] = await redis.time();
  return Number(seconds) * 1000;
}

export async function markAlive(redis: Redis, lane: string): Promise<void> {
  await redis.zadd(KEY, await serverTime(redis), lane);
}

/** Clears all that `run` has in Redis, and what any other run left a week ago. */
export async function clearRunKeys(redis: Redis, run: string): Promise<void> {
  const old = new Set(await redis.zrangebyscore(KEY, "-inf", (await serverTime(redis)) - KEPT_MILLISECONDS));
  for (const lane of await redis.zrangebyscore(KEY, "-inf", "+inf")) {
    const [owner] = lane.split("-");
    if (owner !== run && !old.has(lane)) continue;
    const queue = openQueue(redis, lane);
    // A worker that is still playing finds its job gone, and gives it up.
    await queue.obliterate({ force: true }).finally(() => queue.close());
    await new ProgramStore(redis, owner).clear();
    await redis.zrem(KEY, lane);
  }
}
