import { useEffect, useRef, useState } from "preact/hooks";
import { WorkerClient } from "../../common/worker-client.js";
import { messageOf, useStateAcrossViews } from "../../common/hooks.js";
import type { Source } from "./build.js";
import type { Analysis, FormulaApi, Job } from "./formula.worker.js";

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
  open: (source: Source) => void;
  reorder: (what: string, how: Pick<Job, "order" | "sift">) => void;
  stop: () => void;
}

const background = new WorkerClient<FormulaApi>("formula");
let sourcesOpened = 0;

export function useFormula(first: Source): FormulaState {
  const [shown, setShown] = useStateAcrossViews<Shown | undefined>("bdd.shown", () => undefined);
  const [pending, setPending] = useState<Job>();
  const [problem, setProblem] = useState<FormulaState["problem"]>();
  const running = useRef(new AbortController());
  const size = useRef(shown?.analysis.size ?? 0);

  const stop = (): void => {
    running.current.abort();
    running.current = new AbortController();
    setPending(undefined);
  };

  const run = async (job: Job, what?: string): Promise<void> => {
    const { signal } = running.current;
    setPending(job);
    setProblem(undefined);
    try {
      const analysis = await background.run((worker) => worker.analyse(job), signal);
      setShown({ job, analysis, change: what ? { what, before: size.current } : undefined });
      size.current = analysis.size;
      setPending((last) => (last === job ? undefined : last));
    } catch (error) {
      if (signal.aborted) return;
      stop();
      const subject = "file" in job.source ? `Cannot count ${job.source.file.name}` : "Cannot count this expression";
      setProblem({ message: `${what ? "The order is unchanged" : subject}: ${messageOf(error)}`, ofOrder: !!what });
    }
  };

  const open = (source: Source): void => {
    stop();
    void run({ id: ++sourcesOpened, source });
  };

  // Moves wait their turn, so that quick presses neither get lost nor restart the worker.
  const reorder: FormulaState["reorder"] = (what, how) => {
    if (shown) void run({ id: shown.job.id, source: shown.job.source, order: shown.analysis.order, ...how }, what);
  };

  useEffect(() => {
    if (!shown) open(first);
    return () => running.current.abort();
  }, []);
  return { shown, pending, problem, open, reorder, stop };
}
