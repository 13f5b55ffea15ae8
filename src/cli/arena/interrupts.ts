import { setMaxListeners } from "node:events";
import { withEntrantsPaused } from "../../arena/internal.js";

export interface Interrupts {
  /** Start no more games. */
  stop: AbortSignal;
  /** Abandon the running games too. */
  signal: AbortSignal;
}

/** The first Ctrl-C lets running games finish; the second, or a SIGTERM, abandons them. Ctrl-Z pauses them. */
export async function withInterrupts<T>(work: (interrupts: Interrupts) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  const abandon = new AbortController();
  const onTerminate = (): void => {
    stop.abort();
    abandon.abort();
  };
  const onInterrupt = (): void => {
    if (stop.signal.aborted) return onTerminate();
    console.error("\nStopping once the running games have finished. Press Ctrl-C again to abandon them.");
    stop.abort();
  };
  setMaxListeners(0, stop.signal, abandon.signal);
  process.on("SIGINT", onInterrupt).on("SIGTERM", onTerminate).on("SIGTSTP", suspend);
  try {
    return await work({ stop: stop.signal, signal: abandon.signal });
  } finally {
    process.off("SIGINT", onInterrupt).off("SIGTERM", onTerminate).off("SIGTSTP", suspend);
  }
}

/** Without our handler the signal has its usual effect, and `kill` returns only once we have been continued. */
function suspend(): void {
  process.off("SIGTSTP", suspend);
  withEntrantsPaused(() => process.kill(process.pid, "SIGTSTP"));
  process.on("SIGTSTP", suspend);
}
