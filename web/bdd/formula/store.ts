/** The formula and its running build. They live outside the components, so a build goes on while another view is open. */
import { useLayoutEffect, useState } from "preact/hooks";
import * as z from "zod/mini";
import { messageOf } from "../../common/hooks.js";
import { readStored, writeStored } from "../../common/stored-state.js";
import { WorkerClient } from "../../common/worker-client.js";
import type { Analysis, FormulaApi, Job } from "./formula.worker.js";
import { encodeFiles, fileNames, Source } from "./source.js";

export interface Shown {
  job: Job;
  analysis: Analysis;
  /** The last reordering, and the size before it. */
  change?: { what: string; before: number };
}

export interface FormulaState {
  /** The last that succeeded. It stays while the next is built, and if that fails. */
  shown?: Shown;
  pending?: Job;
  problem?: { message: string; ofOrder: boolean };
  /** Set if the browser's storage refused the source. */
  isLostOnReload?: boolean;
}

const STORAGE_KEY = "bdd job";
const StoredJob = z.object({ source: Source, order: z.optional(z.array(z.int())) });
type StoredJob = z.infer<typeof StoredJob>;

const background = new WorkerClient<FormulaApi>("formula");
const listeners = new Set<(state: FormulaState) => void>();
let state: FormulaState = {};
let running = new AbortController();
let sourcesOpened = 0;

/** At first it opens what was open before a reload, or else `example`. */
export function useFormula(example: Source): FormulaState {
  const [current, setCurrent] = useState(state);
  useLayoutEffect(() => {
    listeners.add(setCurrent);
    setCurrent(state);
    if (sourcesOpened === 0) {
      const stored = readStored(STORAGE_KEY, StoredJob);
      openSource(stored?.source ?? example, stored?.order);
    }
    return () => void listeners.delete(setCurrent);
  }, []);
  return current;
}

export function openSource(source: Source, order?: number[]): void {
  stop();
  void run({ id: ++sourcesOpened, source, order });
}

export async function openFiles(files: File[]): Promise<void> {
  if (files.length === 0) return;
  stop();
  const { signal } = running;
  const id = ++sourcesOpened;
  try {
    const source = { files: await encodeFiles(files) };
    if (!signal.aborted) await run({ id, source });
  } catch (error) {
    update({ problem: { message: `Cannot count ${fileNames(files)}: ${messageOf(error)}`, ofOrder: false } });
  }
}

/** Moves wait their turn, so that quick presses neither get lost nor restart the worker. */
export function reorder(what: string, how: Pick<Job, "order" | "sift">): void {
  const { shown } = state;
  if (shown) void run({ id: shown.job.id, source: shown.job.source, order: shown.analysis.order, ...how }, what);
}

export function stop(): void {
  running.abort();
  running = new AbortController();
  if (state.pending) update({ pending: undefined });
}

async function run(job: Job, what?: string): Promise<void> {
  const { signal } = running;
  update({ pending: job, problem: undefined });
  try {
    const analysis = await background.run((worker) => worker.analyse(job), signal);
    const change = what && state.shown ? { what, before: state.shown.analysis.size } : undefined;
    update({ shown: { job, analysis, change }, pending: state.pending === job ? undefined : state.pending });
  } catch (error) {
    if (signal.aborted) return;
    stop();
    const subject = "files" in job.source ? fileNames(job.source.files) : "this expression";
    const failure = what ? "The order is unchanged" : `Cannot count ${subject}`;
    update({ problem: { message: `${failure}: ${messageOf(error)}`, ofOrder: !!what } });
  }
}

function update(changes: FormulaState): void {
  state = { ...state, ...changes };
  const job = jobToRestore(state);
  if (job) state.isLostOnReload = !writeStored(STORAGE_KEY, job);
  for (const listener of listeners) listener(state);
}

function jobToRestore({ pending, shown }: FormulaState): StoredJob | undefined {
  if (pending) return { source: pending.source, order: pending.order };
  // After sifting, the order that was reached is not the job's own.
  return shown && { source: shown.job.source, order: shown.job.order && shown.analysis.order };
}
