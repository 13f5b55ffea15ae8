import { Script } from "node:vm";
import { expect, test, vi } from "vitest";
import { withTimeLimit } from "./time-limit.js";

/** Each attempt runs out of wall time after this much CPU time. The one after them returns. */
function runAfterTimeouts(...cpuSeconds) {
  const wallSeconds = [];
  vi.spyOn(process, "cpuUsage").mockImplementation(() => ({
    user: 1e6 * cpuSeconds.slice(0, wallSeconds.length).reduce((sum, seconds) => sum + seconds, 0),
    system: 0,
  }));
  vi.spyOn(Script.prototype, "runInContext").mockImplementation((context, { timeout }) => {
    if (wallSeconds.push(timeout / 1000) > cpuSeconds.length) return context.work();
    throw Object.assign(new Error("timed out"), { code: "ERR_SCRIPT_EXECUTION_TIMEOUT" });
  });
  const work = () => wallSeconds;
  return withTimeLimit(work, () => new Error("the module hangs"));
}

test("a module is blamed for its CPU time, and not for a busy machine", () => {
  expect(runAfterTimeouts(3)).toEqual([12, 48]);
  expect(() => runAfterTimeouts(3, 11)).toThrow("the module hangs");
  expect(() => runAfterTimeouts(0, 0)).toThrow("far too busy");
});
