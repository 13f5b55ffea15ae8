/** The connection to Redis. Commands wait while Redis is unreachable, so code that must finish needs a timeout or a signal. */
import { once } from "node:events";
import type { QueueOptions } from "bullmq";
import { Redis } from "ioredis";
import { InputError } from "../../../common/errors.js";
import { unlessAborted } from "../../../common/node/waiting.js";
import type { Address } from "./address.js";

/** Every key that Abax writes starts with this. */
export const PREFIX = "abax";

/** A broken network link does not close the socket, so a connection that is silent for this long is closed. */
const SILENCE_MILLISECONDS = 15_000;
const BEST_EFFORT_MILLISECONDS = 3000;
/** A failure is reported again if it has not occurred for this long. */
const REPEAT_WARNING_MILLISECONDS = 60_000;

const OLDEST_REDIS = "6.2";
const RIGHTS = `~${PREFIX}:* +@all -@dangerous +info`;

export interface ConnectOptions {
  /** Waits for a Redis that is not up yet, until this is aborted. A wrong password or certificate is still an error. */
  waitUntil?: AbortSignal;
  /** How long Redis may leave a command unanswered before the connection is opened again. */
  silenceMilliseconds?: number;
  onWarning: (message: string) => void;
}

/** BullMQ's own check of the server prints a warning for each queue and worker, so `connect` checks it instead. */
export function bullOptions(redis: Redis): Pick<QueueOptions, "connection" | "prefix" | "skipVersionCheck"> {
  return { connection: redis, prefix: PREFIX, skipVersionCheck: true };
}

export async function connect({ shown, options }: Address, settings: ConnectOptions): Promise<Redis> {
  const { waitUntil, onWarning, silenceMilliseconds = SILENCE_MILLISECONDS } = settings;
  const redis = new Redis({
    ...options,
    maxRetriesPerRequest: null,
    retryStrategy: (tries) => Math.min(100 * tries, 2000),
    socketTimeout: silenceMilliseconds,
  });
  let unreachable = false;
  const warnUnreachable = (reason: string): void => {
    if (!unreachable) onWarning(`cannot reach ${shown} (${reason}); trying again until it answers`);
    unreachable = true;
  };
  redis.on("error", () => {});
  redis.on("ready", () => {
    if (unreachable) onWarning(`${shown} answers now`);
    unreachable = false;
  });

  while (redis.status !== "ready") {
    try {
      await once(redis, "ready", { signal: waitUntil });
    } catch (error) {
      if (isUnreachable(error as Error) && waitUntil?.aborted === false) {
        warnUnreachable(reasonOf(error));
        continue;
      }
      redis.disconnect();
      waitUntil?.throwIfAborted();
      throw connectionError(shown, error);
    }
  }
  await checkServer(redis, shown, onWarning).catch((error: unknown) => {
    redis.disconnect();
    throw connectionError(shown, error);
  });
  redis.on("error", (error) => warnUnreachable(reasonOf(error)));
  return redis;
}

function isUnreachable(error: Error): boolean {
  // ioredis gives its socket timeout neither a code nor a class, so only the message identifies it.
  return "syscall" in error || error instanceof AggregateError || error.message.startsWith("Socket timeout");
}

/** Without the rights or on an old server, every step would fail, and be tried again for ever. */
async function checkServer(redis: Redis, shown: string, onWarning: (message: string) => void): Promise<void> {
  const write = redis.eval("return redis.call('del', KEYS[1])", 1, `${PREFIX}:probe`);
  const answers = await unlessAborted(
    AbortSignal.timeout(BEST_EFFORT_MILLISECONDS),
    Promise.all([redis.info(), write]),
  );
  const info = answers?.[0] ?? "";
  const version = /^redis_version:(\S+)/m.exec(info)?.[1];
  if (version && version.localeCompare(OLDEST_REDIS, "en", { numeric: true }) < 0) {
    throw new Error(`it is Redis ${version}, and Abax needs ${OLDEST_REDIS} or later`);
  }
  const policy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1];
  if (policy && policy !== "noeviction") {
    onWarning(
      `${shown} may drop games when its memory is full, since its maxmemory-policy is ${policy}. Set it to noeviction`,
    );
  }
}

function connectionError(shown: string, error: unknown): InputError {
  let reason = reasonOf(error);
  // In the Redis protocol, the first word of an error is its code.
  const [code] = reason.split(" ");
  if (code === "NOAUTH") reason = "it needs a password, and the URL has none";
  if (code === "NOPERM") reason += `. Give the user ${RIGHTS}`;
  return new InputError(`cannot use the queue at ${shown}: ${reason}`);
}

/** The message alone: an error of ioredis also carries the command that failed, which may hold the password. */
export function reasonOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return (message || code || String(error)).replace(/ script: \w{40}, on @user_script.*/, "").trim();
}

/** For cleanup: waits a few seconds at most, and ignores a failure. */
export async function bestEffort(work: Promise<unknown>): Promise<void> {
  await unlessAborted(AbortSignal.timeout(BEST_EFFORT_MILLISECONDS), work).catch(() => {});
}

/** For a step that is repeated until `done`: its failure is a warning, given once while it keeps recurring. */
export function withFailureWarning(
  step: () => Promise<void>,
  done: AbortSignal,
  onWarning: (message: string) => void,
): () => Promise<void> {
  const lastSeen = new Map<string, number>();
  return async () => {
    const reason = await step().then(() => undefined, reasonOf);
    if (reason === undefined || done.aborted) return;
    const now = performance.now();
    for (const [old, seen] of lastSeen) if (now - seen > REPEAT_WARNING_MILLISECONDS) lastSeen.delete(old);
    if (!lastSeen.has(reason)) onWarning(`the queue failed (${reason}); trying again`);
    lastSeen.set(reason, now);
  };
}
