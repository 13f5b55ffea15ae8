/** An endless loop in a game module would otherwise hang the referee, which could then not even hear Ctrl-C. */
import { createContext, Script } from "node:vm";

export const TIME_LIMIT_SECONDS = 10;

let caller: { script: Script; context: { work?: () => unknown } } | undefined;

/** Only `node:vm` can stop synchronous code. A call costs about 0.1 ms, so give it whole steps of work. */
export function withTimeLimit<T>(work: () => T, lateError: () => Error): T {
  caller ??= { script: new Script("work()"), context: createContext() };
  caller.context.work = work;
  try {
    return caller.script.runInContext(caller.context, {
      timeout: 1000 * TIME_LIMIT_SECONDS,
      displayErrors: false,
    }) as T;
  } catch (error) {
    throw (error as NodeJS.ErrnoException | null)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? lateError() : error;
  }
}
