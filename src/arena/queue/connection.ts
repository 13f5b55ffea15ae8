/** The link to Redis. While Redis is away commands wait, so nothing that must end may await one unguarded. */
import { once } from "node:events";
import { Redis } from "ioredis";
import { InputError } from "../../common/errors.js";
import { unlessAborted } from "../repeat.js";
import type { Address } from "./address.js";

/** Of every key of ours. */
export const PREFIX = "abax";

/** A cable pulled out closes no socket, so silence has to. */
const SILENCE_MILLISECONDS = 15_000;
const COURTESY_MILLISECONDS = 3000;
/** A failure is news again once it has stayed away this long. */
const REMEMBERED_MILLISECONDS = 60_000;

const RIGHTS = `~${PREFIX}:* +@all -@dangerous +info`;

export interface ConnectOptions {
  /** Waits for a Redis that is not up yet, until this is aborted. A wrong password or certificate is still an error. */
  waitUntil?: AbortSignal;
  onWarning: (message: string) => void;
}

export async function connect({ shown, options }: Address, { waitUntil, onWarning }: ConnectOptions): Promise<Redis> {
  const redis = new Redis({
    ...options,
    maxRetriesPerRequest: null,
    retryStrategy: (tries) => Math.min(100 * tries, 2000),
    socketTimeout: SILENCE_MILLISECONDS,
  });
  let away = false;
  const waitFor = (reason: string): void => {
    if (!away) onWarning(`cannot reach ${shown} (${reason}); trying again until it answers`);
    away = true;
  };
  redis.on("error", () => {});
  redis.on("ready", () => {
    if (away) onWarning(`${shown} answers now`);
    away = false;
  });

  while (redis.status !== "ready") {
    try {
      await once(redis, "ready", { signal: waitUntil });
    } catch (error) {
      if (isUnreachable(error as Error) && waitUntil?.aborted === false) {
        waitFor(reasonOf(error));
        continue;
      }
      redis.disconnect();
      waitUntil?.throwIfAborted();
      throw refusal(shown, error);
    }
  }
  await checkRights(redis).catch((error: unknown) => {
    redis.disconnect();
    throw refusal(shown, error);
  });
  redis.on("error", (error) => waitFor(reasonOf(error)));
  return redis;
}

function isUnreachable(error: Error): boolean {
  return "syscall" in error || error instanceof AggregateError || error.message.startsWith("Socket timeout");
}

/** Without them every step would fail, and be tried again for ever. BullMQ reads the version from INFO. */
async function checkRights(redis: Redis): Promise<void> {
  const write = redis.eval("return redis.call('del', KEYS[1])", 1, `${PREFIX}:probe`);
  await unlessAborted(AbortSignal.timeout(COURTESY_MILLISECONDS), Promise.all([redis.info("server"), write]));
}

function refusal(shown: string, error: unknown): InputError {
  let reason = reasonOf(error);
  if (reason.startsWith("NOAUTH")) reason = "it needs a password, and the URL has none";
  if (reason.startsWith("NOPERM")) reason += `. Give the user ${RIGHTS}`;
  return new InputError(`cannot use the queue at ${shown}: ${reason}`);
}

/** The message alone: an error of ioredis also carries the command that failed, which may hold the password. */
export function reasonOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return (message || code || String(error)).replace(/ script: \w{40}, on @user_script.*/, "").trim();
}

/** Tidying up is not worth waiting long for, nor failing for. */
export async function farewell(work: Promise<unknown>): Promise<void> {
  await unlessAborted(AbortSignal.timeout(COURTESY_MILLISECONDS), work).catch(() => {});
}

/** For a step that is repeated until `done`: its failure is a warning, given once while it keeps recurring. */
export function warningOnFailure(
  step: () => Promise<void>,
  done: AbortSignal,
  onWarning: (message: string) => void,
): () => Promise<void> {
  const lastSeen = new Map<string, number>();
  return async () => {
    const reason = await step().then(() => undefined, reasonOf);
    if (reason === undefined || done.aborted) return;
    const now = performance.now();
    for (const [old, seen] of lastSeen) if (now - seen > REMEMBERED_MILLISECONDS) lastSeen.delete(old);
    if (!lastSeen.has(reason)) onWarning(`the queue failed (${reason}); trying again`);
    lastSeen.set(reason, now);
  };
}
