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
const FAREWELL_MILLISECONDS = 3000;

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
      const unreachable = "syscall" in (error as Error) || error instanceof AggregateError;
      if (unreachable && waitUntil?.aborted === false) {
        waitFor(reasonOf(error));
        continue;
      }
      redis.disconnect();
      waitUntil?.throwIfAborted();
      throw new InputError(`cannot use the queue at ${shown}: ${reasonOf(error)}`);
    }
  }
  redis.on("error", (error) => waitFor(reasonOf(error)));
  return redis;
}

/** The message alone: an error of ioredis also carries the command that failed, which may hold the password. */
export function reasonOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return (message || code || String(error)).trim();
}

/** Tidying up is not worth waiting long for, nor failing for. */
export async function farewell(work: Promise<unknown>): Promise<void> {
  await unlessAborted(AbortSignal.timeout(FAREWELL_MILLISECONDS), work).catch(() => {});
}

/** For a step that is repeated: its failure is a warning, and the same one is not given twice running. */
export function warningOnFailure(step: () => Promise<void>, onWarning: (message: string) => void): () => Promise<void> {
  let last: string | undefined;
  return async () => {
    const reason = await step().then(() => undefined, reasonOf);
    if (reason !== undefined && reason !== last) onWarning(`the queue failed (${reason}); trying again`);
    last = reason;
  };
}
