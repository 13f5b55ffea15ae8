import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";

export interface Task<T> {
  /** Neither is set while it runs. */
  value?: T;
  problem?: string;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs `work` whenever `inputs` change, and cancels the previous run. It never returns a result for earlier inputs. */
export function useTask<T>(work: (signal: AbortSignal) => Promise<T> | undefined, inputs: unknown[]): Task<T> {
  const run = useMemo(() => new AbortController(), inputs);
  const [ended, setEnded] = useState<{ run: object; task: Task<T> }>();
  // An ordinary effect waits for the next paint, and the previous run could still act until then.
  useLayoutEffect(() => () => run.abort(), [run]);
  useEffect(() => {
    if (run.signal.aborted) return;
    const end = (task: Task<T>): void => {
      if (!run.signal.aborted) setEnded({ run, task });
    };
    work(run.signal)?.then(
      (value) => end({ value }),
      (error: unknown) => end({ problem: messageOf(error) }),
    );
  }, [run]);
  return ended?.run === run ? ended.task : {};
}

/** The address after its #, as in `/bdd/tictactoe?x=1`. */
export function useHash(): string {
  const [, setChanges] = useState(0);
  useLayoutEffect(() => {
    const onChange = (): void => setChanges((changes) => changes + 1);
    addEventListener("hashchange", onChange);
    return () => removeEventListener("hashchange", onChange);
  }, []);
  return location.hash.slice(1);
}

/** Copies `text`. `copied` is undefined until that is tried; a page that came by plain HTTP has no clipboard. */
export function useCopy(text: string): { copy: () => void; copied: boolean | undefined } {
  const [tried, setTried] = useState<{ text: string; copied: boolean }>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setTried({ text, copied: true });
    } catch {
      setTried({ text, copied: false });
    }
  };
  return { copy: () => void copy(), copied: tried?.text === text ? tried.copied : undefined };
}

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

const kept = new Map<string, unknown>();

/** As `useState`, but the value outlives the view, so that switching to another view loses no work. */
export function useStateAcrossViews<T>(key: string, initial: () => T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => (kept.has(key) ? (kept.get(key) as T) : initial()));
  kept.set(key, value);
  return [value, setValue];
}
