/** State that outlives its view and a reload. It is kept in sessionStorage, so each browser tab has its own. */
import { useState } from "preact/hooks";
import type { ZodMiniType } from "zod/mini";

/** Raise the version when a stored value changes its meaning but not its shape. */
const KEY_PREFIX = "abax/v1/";

/** The values of this visit, including any that the storage refused. */
const latest = new Map<string, unknown>();

/**
 * As `useState`, for a value that JSON can hold. `key` must not change while the component is shown.
 * A stored value is dropped unless it fits `schema`.
 */
export function useStoredState<T>(key: string, initial: T | (() => T), schema: ZodMiniType): [T, (value: T) => void] {
  const [value, setValue] = useState(() => {
    const stored = latest.has(key) ? latest.get(key) : readStored(key, schema);
    if (stored !== undefined) return stored as T;
    return initial instanceof Function ? initial() : initial;
  });
  const change = (changed: T): void => {
    latest.set(key, changed);
    writeStored(key, changed);
    setValue(changed);
  };
  return [value, change];
}

/** Undefined if the value is missing or damaged, or if the browser forbids storage. */
export function readStored<T>(key: string, schema: ZodMiniType<T>): T | undefined {
  try {
    const stored: unknown = JSON.parse(sessionStorage.getItem(KEY_PREFIX + key) ?? "");
    return schema.safeParse(stored).success ? (stored as T) : undefined;
  } catch {
    return undefined;
  }
}

/** Returns false if the storage is full or forbidden. */
export function writeStored(key: string, value: unknown): boolean {
  try {
    // If the new value does not fit, a reload must not bring back an older one.
    sessionStorage.removeItem(KEY_PREFIX + key);
    if (value !== undefined) sessionStorage.setItem(KEY_PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
