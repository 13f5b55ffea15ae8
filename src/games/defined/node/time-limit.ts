/** An endless loop in a game module would otherwise hang the referee, which could then not even hear Ctrl-C. */
import { createContext, Script } from "node:vm";
import { cpuSeconds } from "../../../common/cpu-clock.js";
import { MachineFault } from "../../../common/errors.js";

/** In CPU time. */
export const TIME_LIMIT_SECONDS = 10;
/** `node:vm` counts wall time, which is a little longer even on an idle machine. */
const WALL_MARGIN = 1.2;
const MAX_WALL_SECONDS = 300;

let caller: { script: Script; context: { work?: () => unknown } } | undefined;

/**
 * Only `node:vm` can stop synchronous code. A call costs about 0.1 ms, so give it whole steps of work. If a busy
 * machine gives `work` less than its CPU time, it is started again with more wall time, so it must be safe to repeat.
 */
export function withTimeLimit<T>(work: () => T, lateError: () => Error): T {
  caller ??= { script: new Script("work()"), context: createContext() };
  let wallSeconds = WALL_MARGIN * TIME_LIMIT_SECONDS;
  for (;;) {
    const before = cpuSeconds();
    try {
      caller.context.work = work;
      const options = { timeout: Math.ceil(1000 * wallSeconds), displayErrors: false };
      return caller.script.runInContext(caller.context, options) as T;
    } catch (error) {
      if ((error as NodeJS.ErrnoException | null)?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    }
    const usedSeconds = cpuSeconds() - before;
    if (usedSeconds >= TIME_LIMIT_SECONDS) throw lateError();
    if (wallSeconds === MAX_WALL_SECONDS) {
      throw new MachineFault(
        `a game's module got ${usedSeconds.toFixed(1)} s of CPU time in ${wallSeconds} s: either this machine is far too busy, or the module waits for something`,
      );
    }
    wallSeconds = Math.min((wallSeconds * WALL_MARGIN * TIME_LIMIT_SECONDS) / usedSeconds, MAX_WALL_SECONDS);
  }
}
