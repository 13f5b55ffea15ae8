import { useEffect, useMemo, useState } from "preact/hooks";

export interface Task<T> {
  /** Neither is set while it runs. */
  value?: T;
  problem?: string;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs `work` whenever `inputs` change, and calls off the run before. It never shows a result of other inputs. */
export function useTask<T>(work: (signal: AbortSignal) => Promise<T> | undefined, inputs: unknown[]): Task<T> {
  const run = useMemo(() => ({}), inputs);
  const [ended, setEnded] = useState<{ run: object; task: Task<T> }>();
  useEffect(() => {
    const calledOff = new AbortController();
    const end = (task: Task<T>): unknown => calledOff.signal.aborted || setEnded({ run, task });
    work(calledOff.signal)?.then(
      (value) => end({ value }),
      (error: unknown) => end({ problem: messageOf(error) }),
    );
    return () => calledOff.abort();
  }, [run]);
  return ended?.run === run ? ended.task : {};
}

/** The address after its #, as in `/bdd/tictactoe?x=1`. */
export function useHash(): string {
  const [, setChanges] = useState(0);
  useEffect(() => {
    const onChange = (): void => setChanges((changes) => changes + 1);
    addEventListener("hashchange", onChange);
    return () => removeEventListener("hashchange", onChange);
  }, []);
  return location.hash.slice(1);
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** As `useState`, but the value outlives the view, so that a look at another view loses no work. */
const kept = new Map<string, unknown>();
export function useKept<T>(key: string, initial: () => T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => (kept.has(key) ? (kept.get(key) as T) : initial()));
  kept.set(key, value);
  return [value, setValue];
}
